package text

import (
	"math"
	"strings"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/segment/script"
)

type segmentPlan struct {
	Repeats   repeats
	UserDicts []string
}

// segmentShards drops repeats and turns what is left into tokens, once for all later rounds.
var segmentShards = rounds.Transform[Shard, segmentPlan]{
	Name: "segment",
	Open: func(plan *segmentPlan) (func(*Shard), func(), error) {
		segmenter, err := segment.New(segment.Options{UserDicts: plan.UserDicts})
		if err != nil {
			return nil, nil, err
		}
		return func(s *Shard) {
			plan.Repeats.remove(s)
			s.segment(segmenter)
		}, segmenter.Close, nil
	},
}

// segment cuts all articles before it looks any word up, since the segmenter's
// dictionary and the shard's vocabulary would push each other out of the processor's cache.
func (s *Shard) segment(segmenter *segment.Segmenter) {
	folded := make([]string, len(s.Articles))
	ends := make([]uint32, 0, s.Size()/4)
	for i := range s.Articles {
		a := &s.Articles[i]
		folded[i] = script.Fold(a.Text)
		title := script.Fold(a.Text[:a.TitleLength])
		a.First = uint32(len(ends))
		ends = segmenter.Cut(title, ends)
		a.Body = uint32(len(ends)) - a.First
		ends = segmenter.Cut(folded[i][len(title):], ends)
		a.End = uint32(len(ends))
		for j := a.First + a.Body; j < a.End; j++ {
			ends[j] += uint32(len(title))
		}
	}

	var entries []entry
	ids := rounds.NewIndex(1 << 16)
	s.Tokens = make([]uint32, 0, len(ends))
	for i, a := range s.Articles {
		start := uint32(0)
		for _, end := range ends[a.First:a.End] {
			token := folded[i][start:end]
			id := ids.At(Hash(token))
			if *id == 0 {
				entries = append(entries, entry{text: token})
				*id = uint32(len(entries))
			}
			entries[*id-1].count++
			s.Tokens = append(s.Tokens, *id-1)
			start = end
		}
	}
	s.setWords(entries, segmenter)
}

// An entry is a word as a shard's tokens first number it.
type entry struct {
	text  string
	count uint32
}

// setWords numbers the common words first, so that those which every round reads share few cache lines.
func (s *Shard) setWords(entries []entry, segmenter *segment.Segmenter) {
	var letters strings.Builder
	s.Words = make([]Word, 0, len(entries))
	numbers := make([]uint32, len(entries))
	most := uint32(math.MaxUint32)
	for _, least := range []uint32{256, 64, 16, 4, 1} {
		for i, e := range entries {
			if e.count < least || e.count > most {
				continue
			}
			w := s.newWord(e.text, segmenter)
			w.Start = uint32(letters.Len())
			letters.WriteString(e.text)
			w.End = uint32(letters.Len())
			numbers[i], s.Words = uint32(len(s.Words)), append(s.Words, w)
		}
		most = least - 1
	}
	s.Letters = strings.Clone(letters.String())
	for i, t := range s.Tokens {
		s.Tokens[i] = numbers[t]
	}
}
