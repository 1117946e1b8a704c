// Package rounds is the one mechanism behind threads, bounded memory and a cluster.
//
// A [Round] maps each shard of a corpus to rows keyed by a 64-bit hash, and merges rows with
// equal keys. Merging is commutative and associative and the merged [Table] is sorted, so the
// outcome depends neither on the order of the shards nor on their number.
//
// [Local] runs rounds on this machine's cores and spills to disk past a memory budget.
// [Remote] hands them to a scheduler, whose workers call [Step.MapLines] and [Step.MergeLines].
package rounds
