#!/usr/bin/env bash
# Scores the embedded Polish model on the test sets in ../shared/data/polish,
# and checks that the command builds without cgo and reads the longest
# permitted passages in under 100 MB. Nothing is retrained.
set -euo pipefail

CGO_ENABLED=0 go build -o /dev/null ./cmd/suoxie-pl
go test -count=1 -tags integration -run '^TestTheEmbedded|^TestTheLongest' -v ./polish ./cmd/suoxie-pl
