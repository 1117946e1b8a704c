// Package store keeps an abbreviation list in one SQLite file: the mined pairs with their
// evidence, and the decisions that people made about them.
//
// [Save] writes what a miner found. [Open] opens a list to read its [Row]s and to record
// [Decision]s. Every write is one transaction on the file in place, so a crash leaves the old
// list or the new one, and a decision made while a run is mining is kept.
//
// Other programs read the file through its views, which docs/database.md describes.
package store
