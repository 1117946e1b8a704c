#!/usr/bin/env bash
# Measures expand on the news and marked sentences under ../shared/data, and fails below its thresholds.
# SUOXIE_LISTS names a folder of lists (sina.db, ...); those that it lacks are mined. Arguments go to `go test`.
set -euo pipefail

go test -tags integration -count 1 -run 'Restored|Marked' -v ./expand "$@"
