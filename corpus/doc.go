// Package corpus reads Chinese articles from files, folders and streams, in
// the formats and encodings that people keep them in.
//
// [Open] finds the inputs and [Corpus.Documents] streams them as clean UTF-8.
// Nothing is dropped in silence: the [Report] counts whatever was passed over
// or skipped, and any other fault is an [*Error] that names the file and line.
//
// [ReadTable] and [DecodeText] read a small table or one text file as tolerantly.
package corpus
