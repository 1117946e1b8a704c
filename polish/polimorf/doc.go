// Package polimorf analyses Polish words with the embedded PoliMorf
// dictionary, whose licence is in the NOTICE file. The dictionary is searched
// in place, so there is nothing to load. All functions are safe for concurrent
// use.
package polimorf
