#!/usr/bin/env bash
# Tests the review page in Chromium. Arguments go to `go test`.
set -euo pipefail

if ! command -v chromium >/dev/null; then
	apt-get update -qq
	apt-get install -y -qq --no-install-recommends chromium
fi
go test -tags integration -count 1 -run '^TestBrowser' "$@" ./cmd/suoxie
