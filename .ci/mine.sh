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
for judged in chinanews-week:250 taiwan-leads:750; do
	corpus=${judged%:*} sample=${judged#*:}
	suoxie mine "$news/unlabelled/$corpus.jsonl.zst" --db "$work/$corpus.db" --keep-articles=false >/dev/null
	atLeast precision 0.92 --db "$work/$corpus.db" --labels labels/held-out.tsv --sample "$sample"
done

# It never saw the marks either, but it did learn from pairs of these corpora, so this only
# catches a loss. docs/figures.md has the cross-validated coverage.
for corpus in sina taiwan cctv rthk mainland-2023; do
	suoxie mine "$news/$corpus" --db "$lists/$corpus.db" --replace >/dev/null
	atLeast coverage 0.68 --db "$lists/$corpus.db" --mentions "../shared/data/mentions/$corpus.jsonl" --labels labels/pairs.tsv
done

# No dictionary is at work: invented names are mined in place of real ones.
cat >"$work/names" <<NAMES
中央選舉委員會 星河測繪委員會 中選會 星測會
金融監督管理委員會 雲岫勘察管理委員會 金管會 雲管會
衛生福利部 霽嵐農漁部 衛福部 霽農部
中央研究院 澄江研究院 中研院 澄研院
台灣大學 嵐浦大學 台大 嵐大
農業委員會 潮汐委員會 農委會 潮委會
NAMES
zstd -dc "$news"/taiwan/*.zst | sed "$(awk '{ print "s/" $1 "/" $2 "/g; s/" $3 "/" $4 "/g" }' "$work/names")" |
	suoxie mine - --db "$work/invented.db" --keep-articles=false >/dev/null
awk '{ print "{\"mentions\": [{\"abbreviation\": \"" $4 "\", \"full_forms\": [\"" $2 "\"]}]}" }' "$work/names" >"$work/invented.jsonl"
atLeast coverage 1 --db "$work/invented.db" --mentions "$work/invented.jsonl"
