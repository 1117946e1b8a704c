package miner

import (
	"slices"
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
var segmentShards = rounds.Transform[shard, segmentPlan]{
	Name: "segment",
	Open: func(plan *segmentPlan) (func(*shard), func(), error) {
		segmenter, err := segment.New(segment.Options{UserDicts: plan.UserDicts})
		if err != nil {
			return nil, nil, err
		}
		return func(s *shard) {
			plan.Repeats.remove(s)
			s.segment(segmenter)
		}, segmenter.Close, nil
	},
}

func (s *shard) segment(segmenter *segment.Segmenter) {
	var letters strings.Builder
	var ends []uint32
	ids := rounds.NewIndex(1 << 16)
	add := func(text string) {
		folded := script.Fold(text)
		ends = segmenter.Cut(folded, ends[:0])
		start := uint32(0)
		for _, end := range ends {
			token := folded[start:end]
			id := ids.At(hashText(token))
			if *id == 0 {
				w := s.newWord(token, segmenter)
				w.Start = uint32(letters.Len())
				letters.WriteString(token)
				w.End = uint32(letters.Len())
				s.Words = append(s.Words, w)
				*id = uint32(len(s.Words))
			}
			s.Tokens = append(s.Tokens, *id-1)
			start = end
		}
	}
	s.Tokens = make([]uint32, 0, s.size()/4)
	for i := range s.Articles {
		a := &s.Articles[i]
		a.First = uint32(len(s.Tokens))
		add(a.Text[:a.TitleLength])
		a.Body = uint32(len(s.Tokens)) - a.First
		add(a.Text[a.TitleLength:])
		a.End = uint32(len(s.Tokens))
	}
	s.Letters, s.Words, s.Tokens = strings.Clone(letters.String()), slices.Clone(s.Words), slices.Clone(s.Tokens)
}
