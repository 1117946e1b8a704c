package term

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Record is a form as rounds count it. It holds no pointer, since a round makes many millions.
type Record struct {
	Use
	// Units is the text in UTF-16, filled up with zeros. It is all zeros if the text does not fit.
	Units [MaxFullLength]uint16
}

func (r *Record) merge(from *Record) { r.Use.merge(&from.Use) }

func (r *Record) spell(s *text.Shard, tokens []uint32) {
	units := r.Units[:0]
	for _, t := range tokens {
		for _, character := range s.Text(&s.Words[t]) {
			units = utf16.AppendRune(units, character)
		}
	}
	if len(units) > len(r.Units) {
		clear(r.Units[:])
	}
}

func (r *Record) appendText(into []byte) []byte {
	for i := 0; i < len(r.Units) && r.Units[i] != 0; i++ {
		character := rune(r.Units[i])
		if utf16.IsSurrogate(character) {
			character, i = utf16.DecodeRune(character, rune(r.Units[i+1])), i+1
		}
		into = utf8.AppendRune(into, character)
	}
	return into
}

// hasHan reports whether the text has a Chinese character.
func (r *Record) hasHan() bool {
	var buffer [3 * MaxFullLength]byte
	return han.In(string(r.appendText(buffer[:0])))
}

// A recorder counts the uses of forms in a shard.
type recorder struct {
	shard *text.Shard
	into  *rounds.Tally[Record]

	// Of the current article:
	article *text.Article
	tokens  []uint32
	uses    rounds.Index // by form
}

func (c *recorder) start(a *text.Article) {
	c.article, c.tokens = a, c.shard.TokensOf(a)
	c.uses.Clear()
}

func (c *recorder) role(token int) text.Role {
	if token < 0 || token >= len(c.tokens) {
		return text.Stop
	}
	return c.shard.Words[c.tokens[token]].Role
}

// add records one use of a form and returns how many the article now has.
func (c *recorder) add(hash uint64, start, end int, use *Use) uint32 {
	uses := c.uses.At(hash)
	*uses++
	use.Uses, use.Docs = 1, measure.Count(*uses == 1)
	use.Titles = measure.Count(*uses == 1 && start < int(c.article.Body))
	use.OpenLeft, use.OpenRight = measure.Count(c.role(start-1) != text.Content), measure.Count(c.role(end) != text.Content)
	use.Shape = ShapeOf(c.shard, c.tokens[start:end])
	if f, added := c.into.At(hash); added {
		f.Use = *use
		f.spell(c.shard, c.tokens[start:end])
	} else {
		f.Use.merge(use)
	}
	return *uses
}
