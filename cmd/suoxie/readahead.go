package main

import (
	"iter"

	"github.com/suoxie/suoxie/corpus"
)

// readAhead decodes documents on another core while the caller works on earlier ones.
// The reader has ended by the time the loop does.
func readAhead(docs iter.Seq2[corpus.Document, error]) iter.Seq2[corpus.Document, error] {
	type item struct {
		doc corpus.Document
		err error
	}
	return func(yield func(corpus.Document, error) bool) {
		items, stop := make(chan item, 256), make(chan struct{})
		go func() {
			defer close(items)
			for doc, err := range docs {
				select {
				case items <- item{doc, err}:
				case <-stop:
					return
				}
			}
		}()
		for next := range items {
			if !yield(next.doc, next.err) {
				close(stop)
				break
			}
		}
		for range items { //nolint:revive // waits for the reader
		}
	}
}
