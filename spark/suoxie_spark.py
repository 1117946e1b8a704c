"""Mine a corpus on Spark, with the paths and flags of `suoxie round drive`.

`suoxie round drive` runs beside Spark's driver and asks for one step after another. This program
runs each step on the executors by piping lines through the same binary. See docs/scale.md.
"""

import argparse
import contextlib
import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypedDict

from pyspark import RDD, SparkConf, SparkContext, SparkFiles, StorageLevel

REQUEST = b'{"do":'
RECEIPT = "receipt\t"


class Request(TypedDict):
    """What drive asks for. A load has only parts, the others only a step and a plan."""

    do: str
    parts: list[str]
    step: str
    plan: str


class Scheduler:
    """Holds the shards, one a line, and runs steps over them."""

    def __init__(self, spark: SparkContext, binary: str, partitions: int) -> None:
        self.spark = spark
        self.partitions = partitions
        self.binary = self.ship(binary)
        self.shards: RDD[str] = spark.emptyRDD()

    def ship(self, path: str) -> str:
        """Send a file to the executors, and return the path at which they find it."""
        self.spark.addFile(Path(path).absolute().as_uri())
        name = Path(path).name
        # An executor gets the file in its working folder, unless it is a thread of the driver.
        is_local = str(self.spark.master).partition("[")[0] == "local"
        return SparkFiles.get(name) if is_local else f"./{name}"

    def pipe(self, lines: RDD[str], *args: str) -> RDD[str]:
        # Without checkCode, the output of a command that fails counts as complete.
        return lines.pipe(shlex.join([self.binary, "round", *args]), checkCode=True)

    def reply(self, request: Request) -> Iterable[str]:
        self.spark.setJobDescription(request.get("step", "load"))
        if request["do"] == "load":
            return self.load(request["parts"])
        step = (request["step"], "--plan", self.ship(request["plan"]))
        mapped = self.pipe(self.shards, "map", *step)
        if request["do"] == "rewrite":
            self.shards = keep(mapped)
            return []
        # PySpark's annotations do not know that an int can be ordered.
        by_bucket = mapped.keyBy(bucket).repartitionAndSortWithinPartitions(self.partitions)  # type: ignore[call-overload]
        return fetch(self.pipe(by_bucket.values(), "merge", *step))

    def load(self, parts: list[str]) -> Iterable[str]:
        # The shuffle spreads a large file's shards, and its files spare later steps the reading.
        packed = self.pipe(self.spark.parallelize(parts, len(parts)), "pack")
        lines = packed.repartition(self.partitions)
        self.shards = lines.filter(lambda line: not line.startswith(RECEIPT))
        return fetch(lines.filter(lambda line: line.startswith(RECEIPT)))


def bucket(line: str) -> int:
    return int(line[: line.index("\t")])


def keep(lines: RDD[str]) -> RDD[str]:
    """Compute the lines now, and keep them on the executors' disks.

    This also parts one pipe from the next: PySpark's pipe hangs if the pipe that feeds it fails.
    """
    lines.persist(StorageLevel.DISK_ONLY).count()
    return lines


def fetch(lines: RDD[str]) -> Iterator[str]:
    """Compute all partitions at once, and bring them to the driver one at a time."""
    yield from keep(lines).toLocalIterator()
    lines.unpersist()


def drive(command: list[str], scheduler: Scheduler) -> int:
    """Answer the command's requests, copy the rest of its output, and return its exit code."""
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert child.stdin and child.stdout
    try:
        # A child that stops reading has failed, and says why itself.
        with contextlib.suppress(BrokenPipeError), child.stdin as replies:
            for line in child.stdout:
                if not line.startswith(REQUEST):
                    sys.stdout.buffer.write(line)
                    continue
                for reply in scheduler.reply(json.loads(line)):
                    replies.write(f"{reply}\n".encode())
                replies.write(b"\n")
                replies.flush()
    finally:
        child.wait()
    return child.returncode


def main() -> int:
    parser = argparse.ArgumentParser(
        usage="%(prog)s [--binary FILE] [--partitions N] PATH... [flags of suoxie round drive]",
        description=__doc__,
        allow_abbrev=False,
    )
    parser.add_argument("--binary", metavar="FILE", default="suoxie", help="the program to ship")
    parser.add_argument("--partitions", metavar="N", type=int, help="default: one for each core")
    options, rest = parser.parse_known_args()
    binary = shutil.which(options.binary)
    if binary is None:
        parser.error(f"cannot run {options.binary}; name the suoxie program with --binary")
    if options.partitions is not None and options.partitions < 1:
        parser.error("--partitions must be 1 or more")

    # A line holds megabytes, so it travels alone, not in a batch.
    conf = SparkConf().setAppName("suoxie")
    with SparkContext(conf=conf, batchSize=1) as spark:
        partitions = options.partitions or spark.defaultParallelism
        command = [binary, "round", "drive", f"--parts={partitions}", *rest]
        return drive(command, Scheduler(spark, binary, partitions))


if __name__ == "__main__":
    sys.exit(main())
