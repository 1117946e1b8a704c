#!/usr/bin/env bash
# Installs suoxie as a user would, mines real news with it, and checks the lists.
# SUOXIE_SINA_DB names where to leave the list of sina.
set -euo pipefail

if ! command -v zstd >/dev/null; then
	apt-get update -qq
	apt-get install -y -qq --no-install-recommends zstd
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
news=$(realpath ../shared/data/news)
labels=$PWD/labels/pairs.tsv

# The binary must need neither its source, nor the module cache, nor a home.
git clone -q . "$work/clone"
(cd "$work/clone" && GOBIN=$work go install -trimpath ./cmd/suoxie)
rm -rf "$work/clone"
if grep -qaF "$(go env GOMODCACHE)" "$work/suoxie"; then
	echo "the binary names the module cache"
	exit 1
fi
suoxie() { env -i HOME=/nonexistent "$work/suoxie" "$@"; }

# check CORPUS LIST YIELD. The model was trained on these labels, so this catches a broken
# miner; docs/quality.md has the cross-validated figures.
check() {
	suoxie mine "$news/$1" --db "$2" --replace >/dev/null
	suoxie eval --db "$2" --labels "$labels" --format tsv | awk -F '\t' -v corpus="$1" -v least="$3" '
		$2 == "precision" { precision = $3 } $2 == "yield" { yield = $3 }
		END { print corpus, "precision", precision, "yield", yield; exit !(precision >= 0.92 && yield >= least) }'
}
check taiwan "$work/taiwan.db" 650
check cctv "$work/cctv.db" 420
check sina "${SUOXIE_SINA_DB:-$work/sina.db}" 1500

# No dictionary is at work: an invented pair is mined in place of a real one.
suoxie lookup 中選會 --db "$work/taiwan.db" | grep 中央選舉委員會
zstd -dc "$news"/taiwan/*.zst | sed 's/中央選舉委員會/星河測繪委員會/g; s/中選會/星測會/g' |
	suoxie mine - --db "$work/invented.db" >/dev/null
suoxie lookup 星測會 --db "$work/invented.db" | grep 星河測繪委員會
