#!/usr/bin/env bash
# Tests exports against Lucene, Meilisearch and OpenSearch, and runs the search benchmark.
# Arguments go to `go test`. SUOXIE_LISTS names a folder with a list CORPUS.db of each news corpus;
# one that is missing is mined there.
set -euo pipefail

cache=${SUOXIE_CACHE:-${TMPDIR:-/tmp}/suoxie-ci}
engines=$cache/engines
opensearch=$engines/libexec/opensearch
mkdir -p "$cache"
run=$(mktemp -d)
servers=()
trap 'kill "${servers[@]}" 2>/dev/null || true; wait; rm -rf "$run"' EXIT

if ! dpkg -s liblucene8-java opencc >/dev/null 2>&1 || ! command -v javac >/dev/null; then
	apt-get update -qq
	apt-get install -y -qq liblucene8-java opencc default-jdk-headless
fi
if [[ ! -d $opensearch/plugins ]]; then
	micromamba create -y -q -p "$engines" -c conda-forge meilisearch=1.5.1 opensearch=3.5
	mkdir "$opensearch/plugins"
fi

SUOXIE_LISTS=$(realpath -m "${SUOXIE_LISTS:-$run/lists}")
export SUOXIE_LISTS
mkdir -p "$SUOXIE_LISTS"
for corpus in sina rthk taiwan cctv mainland-2023; do
	if [[ ! -f $SUOXIE_LISTS/$corpus.db ]]; then
		go run ./cmd/suoxie mine --db "$SUOXIE_LISTS/$corpus.db" "../shared/data/news/$corpus" >/dev/null
	fi
done

export MEILISEARCH=http://127.0.0.1:17700
"$engines/bin/meilisearch" --no-analytics --http-addr "${MEILISEARCH#http://}" \
	--db-path "$run/meilisearch" --dump-dir "$run/dumps" --max-indexing-memory 2GiB >"$run/meilisearch.log" 2>&1 &
servers+=($!)

export OPENSEARCH=http://127.0.0.1:19200 OPENSEARCH_PATH_CONF=$run/opensearch/config
mkdir -p "$run"/opensearch/{data,logs}
cp -r "$opensearch/config" "$OPENSEARCH_PATH_CONF"
sed -i -E "s#=(logs|data)#=$run/opensearch/\1#; s#:agent/#:$opensearch/agent/#" "$OPENSEARCH_PATH_CONF/jvm.options"
cat >"$OPENSEARCH_PATH_CONF/opensearch.yml" <<YAML
network.host: 127.0.0.1
http.port: ${OPENSEARCH##*:}
transport.port: 19300
discovery.type: single-node
cluster.routing.allocation.disk.threshold_enabled: false
path.data: $run/opensearch/data
path.logs: $run/opensearch/logs
YAML
unprivileged=()
if ((EUID == 0)); then # OpenSearch refuses to run as root.
	chmod a+x "$run"
	chown -R nobody "$run/opensearch"
	unprivileged=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
fi
OPENSEARCH_JAVA_HOME=$engines/lib/jvm OPENSEARCH_JAVA_OPTS="-Xms2g -Xmx2g -XX:TieredStopAtLevel=1" \
	"${unprivileged[@]}" "$opensearch/bin/opensearch" >"$run/opensearch.log" 2>&1 &
servers+=($!)

for url in "$MEILISEARCH/health" "$OPENSEARCH/_cluster/health?wait_for_status=yellow"; do
	if ! curl -fs --noproxy '*' --retry 240 --retry-delay 1 --retry-all-errors -o /dev/null "$url"; then
		tail -n 30 "$run"/*.log
		exit 1
	fi
done

go test -tags integration -count 1 -timeout 60m -v ./export/enginetest "$@"
