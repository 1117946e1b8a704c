// Package released checks that programs written for the first release still compile.
// Its testdata holds that release's Example tests, which are never edited.
package released
