// Package suoxie builds, updates and explains lists of Chinese abbreviations as the suoxie command does.
//
// [Build] mines articles into a new list, and keeps them beside it. [Update] mines the kept articles
// again together with new ones, and [Replace] starts over. All three keep every review decision.
// [Explain] says why a pair is listed or where it was lost, and [Concordance] shows a form's uses.
//
// A list is read and reviewed through package store, and turned into search synonyms by package
// export. Package miner finds pairs without any list.
package suoxie
