package term

import (
	"iter"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A rareFinder finds full forms that are too rare to be terms. A writer often spells a name out
// once and then repeats its abbreviation, so it starts from the short words that an article repeats.
type rareFinder struct {
	shard    *text.Shard
	initials []rune // by the shard's word

	// Of the current article:
	shorts []string
	last   rounds.Index // by character, the last token that starts with it, counting from 1
	before []uint32     // by token, the previous one that starts with the same character
}

const (
	// maxRareCommonness leaves out the words that the dictionary has seen a thousand times.
	maxRareCommonness = 10
	// maxRareStarts bounds the work on a text that repeats one character.
	maxRareStarts = 32
)

func (f *rareFinder) open(s *text.Shard) {
	f.shard, f.initials = s, f.initials[:0]
	for i := range s.Words {
		f.initials = append(f.initials, han.First(s.Text(&s.Words[i])))
	}
}

// propose offers a run that the article repeats, or has in its title, as an abbreviation.
func (f *rareFinder) propose(tokens []uint32, length int32) {
	if len(tokens) > maxShortTokens || length > 5 || len(tokens) > 1 && length > 3 {
		return
	}
	w := &f.shard.Words[tokens[0]]
	if len(tokens) == 1 && w.Commonness > maxRareCommonness || w.Tag == text.TagLatin || w.Tag == text.TagDigits {
		return
	}
	f.shorts = append(f.shorts, f.shard.Spell(tokens))
}

// fullForms yields the start and end of the runs that a proposed abbreviation follows closely.
func (f *rareFinder) fullForms(tokens []uint32) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		f.last.Clear()
		f.before = f.before[:0]
		for i, t := range tokens {
			previous := uint32(0)
			if f.shard.Words[t].Role == text.Content {
				last := f.last.At(uint64(f.initials[t]))
				previous, *last = *last, uint32(i+1)
			}
			f.before = append(f.before, previous)
		}
		for _, short := range f.shorts {
			at := f.last.Get(uint64(han.First(short)))
			for tried := 0; at != 0 && tried < maxRareStarts; at, tried = f.before[at-1], tried+1 {
				start := int(at - 1)
				if n := f.follow(short, tokens[start:]); n > 0 && !yield(start, start+n) {
					return
				}
			}
		}
	}
}

// follow returns how many tokens spell the abbreviation out, skipping few words, or 0.
func (f *rareFinder) follow(short string, tokens []uint32) int {
	rest, length := short, int32(0)
	skips := han.Length(short) - 2
	for n, t := range tokens[:min(len(tokens), MaxTermTokens)] {
		w := &f.shard.Words[t]
		if length += w.Length; w.Role == text.Stop || length > MaxFullLength {
			return 0
		}
		before := len(rest)
		rest = han.Consume(rest, f.shard.Text(w))
		if rest == "" {
			if w.Role == text.Link || strings.Contains(f.shard.Spell(tokens[:n+1]), short) {
				return 0
			}
			return n + 1
		}
		if len(rest) == before {
			if skips--; skips < 0 {
				return 0
			}
		}
	}
	return 0
}
