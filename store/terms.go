package store

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"sync"
)

// A large corpus has a million terms, of which the list needs to know only whether it met them.
// So it keeps their hashes, sorted, in one blob.

func termHash(key string) uint32 { return crc32.ChecksumIEEE([]byte(key)) }

// MissingTerms returns those of forms that no run found as a term that could be paired. It returns
// none if the runs did not record their terms, and overlooks one in several thousand.
func (s *Store) MissingTerms(ctx context.Context, forms ...string) (missing []string, err error) {
	err = s.read(ctx, func(q querier) error {
		hashes, err := selectTerms(q)
		for _, form := range forms {
			if _, found := slices.BinarySearch(hashes, termHash(Key(form))); !found && len(hashes) > 0 {
				missing = append(missing, form)
			}
		}
		return err
	})
	return missing, err
}

func selectTerms(q querier) ([]uint32, error) {
	blobs, err := collect(q, only[[]byte], `SELECT hashes FROM term`)
	if len(blobs) == 0 {
		return nil, err
	}
	hashes := make([]uint32, len(blobs[0])/4)
	_, err = binary.Decode(blobs[0], binary.BigEndian, hashes)
	return hashes, err
}

// hashTerms starts hashing and sorting on another core, and returns a function that waits for it.
func hashTerms(terms []string) func() []uint32 {
	hashed := sync.OnceValue(func() []uint32 {
		hashes := make([]uint32, len(terms))
		for i, term := range terms {
			hashes[i] = termHash(term)
		}
		slices.Sort(hashes)
		return hashes
	})
	go hashed()
	return hashed
}

// addTerms adds sorted hashes to those stored.
func addTerms(q querier, hashes []uint32) error {
	stored, err := selectTerms(q)
	if err != nil || len(hashes) == 0 {
		return err
	}
	if len(stored) > 0 {
		hashes = append(hashes, stored...)
		slices.Sort(hashes)
	}
	blob, err := binary.Append(nil, binary.BigEndian, slices.Compact(hashes))
	if err != nil {
		return err
	}
	return q.exec(`DELETE FROM term; INSERT INTO term VALUES (?)`, blob)
}
