package text

import (
	"cmp"
	"hash/crc32"
	"strings"
	"unsafe"

	"github.com/suoxie/suoxie/internal/rounds"
)

// minRepeatLength is the length from which a repeated sentence is a reprint, not a coincidence.
const minRepeatLength = 12

// An owner is the article that keeps a repeated article's or sentence's one copy.
type owner struct {
	// Rank orders articles by content: by fingerprint, then by spelling and metadata.
	Rank uint64
	// Place breaks the tie between copies that are the same in every way.
	Place    uint64
	Repeated bool
}

func (o *owner) merge(from *owner) {
	if cmp.Or(cmp.Compare(from.Rank, o.Rank), cmp.Compare(from.Place, o.Place)) < 0 {
		*o = *from
	}
	o.Repeated = true
}

// place numbers the shard's ith article across the corpus.
func (s *Shard) place(i int) uint64 { return s.Number<<20 | uint64(i) }

// longSentences appends the article's sentences that could be reprints, and returns its fingerprint.
func (a *Article) longSentences(long []sentence) ([]sentence, uint64) {
	var fingerprint uint64
	for s := range sentences(a.Text) {
		fingerprint = s.addTo(fingerprint)
		if s.length >= minRepeatLength {
			long = append(long, s)
		}
	}
	return long, fingerprint
}

func (a *Article) rank(fingerprint uint64) uint64 {
	const spelling = 1<<24 - 1
	var sum uint32
	for _, text := range []string{a.Text, a.ID, a.Date, a.Category} {
		sum = crc32.Update(sum, crc32.IEEETable, unsafe.Slice(unsafe.StringData(text), len(text)))
	}
	return fingerprint&^spelling | uint64(sum)&spelling
}

// NoPlan is the plan of a round that needs none. Gob cannot encode an empty struct.
type NoPlan bool

// findRepeats gives each repeated article and long sentence an owner. Reprints and boilerplate
// would otherwise look like evidence.
var findRepeats = rounds.Round[Shard, NoPlan, owner]{
	Name: "repeats",
	Counter: func(*NoPlan) func(*Shard, *rounds.Tally[owner]) {
		var long []sentence
		return func(s *Shard, into *rounds.Tally[owner]) {
			for i := range s.Articles {
				var fingerprint uint64
				long, fingerprint = s.Articles[i].longSentences(long[:0])
				claimant := owner{Rank: s.Articles[i].rank(fingerprint), Place: s.place(i)}
				claim := func(key uint64) {
					if o, added := into.At(key); added {
						*o = claimant
					} else {
						o.merge(&claimant)
					}
				}
				claim(fingerprint)
				for _, sentence := range long {
					claim(sentence.hash)
				}
			}
		}
	},
	Merge: (*owner).merge,
	Keep:  func(_ *NoPlan, o *owner) bool { return o.Repeated },
}

// repeats says who owns each repeated article and sentence.
type repeats struct {
	Rows   rounds.Index
	Places []uint64
}

func newRepeats(owners rounds.Table[owner]) repeats {
	r := repeats{Rows: rounds.NewIndex(owners.Len()), Places: make([]uint64, owners.Len())}
	for i, key := range owners.Keys {
		*r.Rows.At(key) = uint32(i + 1)
		r.Places[i] = owners.Values[i].Place
	}
	return r
}

// remove drops the shard's copies of what other articles own.
func (r *repeats) remove(s *Shard) {
	kept := s.Articles[:0]
	var long []sentence
	for i, a := range s.Articles {
		long, a.Fingerprint = a.longSentences(long[:0])
		if row := r.Rows.Get(a.Fingerprint); row != 0 && r.Places[row-1] != s.place(i) {
			s.Dropped++
			continue
		}
		r.removeSentences(&a, long, s.place(i))
		kept = append(kept, a)
	}
	clear(s.Articles[len(kept):])
	s.Articles = kept
}

func (r *repeats) removeSentences(a *Article, long []sentence, place uint64) {
	var text strings.Builder
	var seen map[uint32]bool
	copied, title := 0, a.TitleLength
	for _, s := range long {
		row := r.Rows.Get(s.hash)
		if row == 0 {
			continue
		}
		if r.Places[row-1] == place && !seen[row] {
			if seen == nil {
				seen = map[uint32]bool{}
			}
			seen[row] = true
			continue
		}
		if a.Text[s.end-1] == '\n' {
			s.end-- // the line break still parts what is left
		}
		text.WriteString(a.Text[copied:s.start])
		if copied = s.end; s.start < title {
			a.TitleLength -= s.end - s.start
		}
	}
	if copied > 0 {
		a.Text = text.String() + a.Text[copied:]
	}
}
