#!/usr/bin/env bash
# Lints the Spark driver. Checks that one worker, eight workers, a spilled run and Spark give the
# same list, and that a cut-off file or shard fails the job. SPARK_MASTER names another master.
set -euo pipefail

tools=${SUOXIE_CACHE:-${TMPDIR:-/tmp}/suoxie-ci}/spark
if [[ ! -x $tools/bin/spark-submit ]]; then
	micromamba create -y -q -p "$tools" -c conda-forge python=3.12 pyspark=4.1 openjdk=17 ruff=0.16 mypy=1.20
fi
export PATH=$tools/bin:$PATH JAVA_HOME=$tools/lib/jvm SPARK_LOCAL_IP=127.0.0.1
(cd spark && ruff check && ruff format --check && mypy .)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/suoxie" ./cmd/suoxie
driver=$PWD/spark/suoxie_spark.py
taiwan=$(realpath ../shared/data/news/taiwan)
sample=$PWD/testdata/sample
cd "$work"

# The copy repeats articles across partitions, and the folder's name is one that a shell would split.
news="it's 新闻 \$HOME"
mkdir "$news"
ln -s "$taiwan/referendum.jsonl.zst" "$sample"/* "$news"
cp "$taiwan/referendum.jsonl.zst" "$news/copy.jsonl.zst"
echo 行政院長 >"my words.txt"
printf '%s\n' '中選會,中央選舉委員會' '台電,台灣電力公司' 國家發展委員會 >known.txt
input=("$news" --user-dict "my words.txt" --known known.txt)

spark() {
	spark-submit --master "${SPARK_MASTER:-local[2]}" --conf spark.ui.enabled=false --conf spark.log.level=WARN \
		--conf spark.driver.host=127.0.0.1 "$driver" --partitions 2 "$@"
}

# A cluster keeps no articles.
mine() { ./suoxie mine "${input[@]}" --keep-articles=false "$@" >/dev/null; }

# dump prints every table but the log of runs, with scores to the last bit.
dump() {
	python - "$1" <<'PYTHON'
import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
assert db.execute("SELECT count(*) FROM abbreviations").fetchone()[0] > 100
for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'run' ORDER BY 1"):
    for row in db.execute(f"SELECT * FROM {table}"):
        print(table, row)
print(db.execute("SELECT articles, duplicates, user_dict FROM run").fetchall())
PYTHON
}

mine --db one.db --workers 1
mine --db eight.db --workers 8 --memory 4GB
mine --db spilled.db --memory 400MB
spark --binary ./suoxie "${input[@]}" --db spark.db
dump one.db >one.txt
for run in eight spilled spark; do
	dump $run.db >$run.txt
	diff one.txt $run.txt | cut -c -200 | head
	echo "$run: the same $(wc -l <one.txt) rows as one worker"
done

# fails MESSAGE ARG... checks that the job fails with the message, and leaves no list.
fails() {
	if spark "${@:2}" --db failed.db >failed.log 2>&1 || [[ -e failed.db ]] || ! grep -m 1 "$1" failed.log; then
		cat failed.log
		echo "the job did not fail with: $1"
		exit 1
	fi
}
head -c 100000 "$taiwan/general.jsonl.zst" >cut.jsonl.zst
fails 'the file is cut off' --binary ./suoxie cut.jsonl.zst

cat >cutting <<SH
#!/bin/sh
if [ "\$2" = map ]; then /usr/bin/head -c 1000 | "$work/suoxie" "\$@"; else exec "$work/suoxie" "\$@"; fi
SH
chmod +x cutting
fails 'line 1 is cut off or damaged' --binary ./cutting "$sample"
