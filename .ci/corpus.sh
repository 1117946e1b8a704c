#!/usr/bin/env bash
# Reads the files in ../shared/data/raw and news that is cut into words, and checks
# that a corpus joined into one text file keeps 80% of its yield.
set -euo pipefail

if ! command -v jq >/dev/null || ! command -v zstd >/dev/null; then
	apt-get update -qq
	apt-get install -y -qq --no-install-recommends jq zstd
fi
go test -tags integration -count 1 -run '^Test(FilesFromTheWild|NewsCutIntoWords)' ./corpus

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/suoxie" ./cmd/suoxie

# yield counts the abbreviations with a row that is labelled right.
yield() {
	"$work/suoxie" mine --replace --examples 0 --db "$work/list.db" "$1" >/dev/null
	"$work/suoxie" eval --db "$work/list.db" --labels labels/pairs.tsv --format tsv 2>/dev/null |
		awk -F '\t' '$2 == "yield" { print $3 }'
}
news=../shared/data/news/taiwan
zstd -dc "$news"/*.zst | jq -r '.title, .text' >"$work/joined.txt"
apart=$(yield "$news")
joined=$(yield "$work/joined.txt")
echo "yield: $apart as articles, $joined as one file"
((apart > 0 && joined * 100 >= apart * 80))
