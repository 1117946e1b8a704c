package suoxie

import (
	"os"

	"github.com/suoxie/suoxie/internal/decisionfile"
	"github.com/suoxie/suoxie/miner"
)

// ReadKnown reads files for [Options.Known]: Solr synonyms, tables of pairs or plain lists of full
// names. A table's rows that are labelled wrong, edge or rejected are Wrong. Given files, it never
// returns nil, so that empty ones drop what the last run knew.
func ReadKnown(paths ...string) (known []miner.KnownPair, _ error) {
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		pairs, err := decisionfile.ReadKnown(file, path)
		file.Close()
		if err != nil {
			return nil, err
		}
		if known = append(known, pairs...); known == nil {
			known = []miner.KnownPair{}
		}
	}
	return known, nil
}
