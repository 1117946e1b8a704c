// Package store keeps an abbreviation list in one SQLite file: the mined pairs with their
// evidence, and the decisions that people made about them. A second file holds the articles.
//
// [Open] opens a list to read its [Row]s and [Store.Articles], and to record [Decision]s. [Save]
// writes what a miner found; package suoxie does the mining, keeping and saving in one call.
// Every write is one transaction in place, so a crash leaves the old state or the new one, and a
// decision made while a run is mining is kept.
//
// Other programs read the file through its views, which docs/database.md describes.
package store
