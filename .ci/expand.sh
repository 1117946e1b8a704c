#!/usr/bin/env bash
# Measures how well expand chooses senses in the news under ../shared/data. Arguments go to `go test`.
set -euo pipefail

go test -tags integration -count 1 -run Restored -v "$@" ./expand
