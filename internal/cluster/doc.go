// Package cluster mines a corpus under an outside scheduler, such as Spark.
//
// [Mine] runs on one machine and asks the scheduler for each step through a [Parent].
// The scheduler's workers run [Pack], miner.MapStep and miner.MergeStep as filters from lines
// to lines. docs/scale.md describes the protocol, and spark/suoxie_spark.py speaks it.
package cluster
