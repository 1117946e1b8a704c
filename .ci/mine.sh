#!/usr/bin/env bash
# Installs suoxie as a user would, mines real news with it, and checks the lists.
# SUOXIE_LISTS names a folder in which to leave them.
set -euo pipefail

if ! command -v zstd >/dev/null; then
	apt-get update -qq
	apt-get install -y -qq --no-install-recommends zstd
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
news=$(realpath ../shared/data/news)
lists=${SUOXIE_LISTS:-$work}

# The binary must need neither its source, nor the module cache, nor a home.
git clone -q . "$work/clone"
(cd "$work/clone" && GOBIN=$work go install -trimpath ./cmd/suoxie)
rm -rf "$work/clone"
if grep -qaF "$(go env GOMODCACHE)" "$work/suoxie"; then
	echo "the binary names the module cache"
	exit 1
fi
suoxie() { env -i HOME=/nonexistent "$work/suoxie" "$@"; }

# atLeast MEASURE VALUE ARG... fails if eval gives less.
atLeast() {
	suoxie eval --format tsv "${@:3}" | awk -F '	' -v measure="$1" -v least="$2" '
		$2 == measure { value = $3; print $1, measure, value } END { exit !(value >= least) }'
}

# The model saw neither these corpora nor these labels. A row without a label counts as wrong.
for corpus in chinanews-week taiwan-leads; do
	suoxie mine "$news/unlabelled/$corpus.jsonl.zst" --db "$work/$corpus.db" --keep-articles=false >/dev/null
	atLeast precision 0.90 --db "$work/$corpus.db" --labels labels/held-out.tsv --sample 250
done

# It never saw the marks either, but it did learn from pairs of these corpora, so this only
# catches a loss. docs/figures.md has the cross-validated coverage.
for corpus in sina taiwan cctv rthk mainland-2023; do
	suoxie mine "$news/$corpus" --db "$lists/$corpus.db" --replace >/dev/null
	atLeast coverage 0.60 --db "$lists/$corpus.db" --mentions "../shared/data/mentions/$corpus.jsonl" --labels labels/pairs.tsv
done

# No dictionary is at work: an invented pair is mined in place of a real one.
suoxie lookup 中選會 --db "$lists/taiwan.db" | grep 中央選舉委員會
zstd -dc "$news"/taiwan/*.zst | sed 's/中央選舉委員會/星河測繪委員會/g; s/中選會/星測會/g' |
	suoxie mine - --db "$work/invented.db" >/dev/null
suoxie lookup 星測會 --db "$work/invented.db" | grep 星河測繪委員會
