#!/usr/bin/env bash
# Checks that no row of the published method, on real news, breaks one of its rules.
set -euo pipefail

go test -tags integration -count 1 -run '^TestNoRowFromRealNews' ./miner/paper
