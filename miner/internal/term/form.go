package term

import (
	"cmp"
	"math/bits"

	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Form is a term that could be an abbreviation or a full form, with how the corpus uses it.
type Form struct {
	Text string
	Use
}

// Use is all that is known of a form but its text.
type Use struct {
	Shape
	// Count is how often the text stands as a run of tokens. The other counts leave out
	// the uses in which a longer term swallows it.
	Count, Uses, Docs, Titles uint32
	// OpenLeft and OpenRight count the uses next to a function word or a mark.
	OpenLeft, OpenRight uint32
	// MaxLeft and MaxRight are the highest counts of the form with one more word on that side.
	MaxLeft, MaxRight uint32
	// Head and Tail are the counts of the form without its last and its first token.
	Head, Tail uint32
	// Followed says that an article repeats a short word that follows the form closely.
	Followed bool
	// Named says that a user gave it as a full form.
	Named bool
}

// Shape is how a form is segmented.
type Shape struct {
	// Tokens and Parts have a bit for each character that starts a token, and a part of one.
	Tokens, Parts     uint32
	Length            uint8
	FirstTag, LastTag text.Tag
	// Commonness is that of its rarest token. Links counts its function words.
	Commonness, Links uint8
	// LinkAtEdge says that it starts or ends with a function word.
	LinkAtEdge bool
}

// TokenCount returns the number of words that the segmenter cut it into.
func (f *Use) TokenCount() int { return bits.OnesCount32(f.Tokens) }

// Support is Docs for the rules, which take a form that a user named as well attested.
func (f *Use) Support() uint32 { return max(f.Docs, 10*measure.Count(f.Named)) }

// IsOneOff reports whether the corpus has the form only once, and no user vouches for it.
func (f *Use) IsOneOff() bool { return f.Count < 2 && !f.Named }

// CanBeShort wants one token, or a few that hold together like a word that the segmenter split.
func (f *Use) CanBeShort() bool {
	tokens, cohesion := f.TokenCount(), measure.Ratio(f.Count, min(f.Head, f.Tail))
	switch {
	case f.Count < 2 || f.Length > MaxShortLength || tokens > maxShortTokens:
		return false
	case tokens == 1:
		return true
	case f.Length <= 3:
		return cohesion >= 0.004
	}
	return cohesion >= 0.02*float64(tokens*tokens-3) && f.FirstTag != text.TagAdverb && f.LastTag != text.TagAdverb
}

// CanBeFull wants some sign that a long and rare run of words is a phrase.
func (f *Use) CanBeFull() bool {
	if f.Length < 3 || f.LinkAtEdge || f.LastTag == text.TagAdverb && f.Length > 4 {
		return false
	}
	return f.Followed || f.Named || f.TokenCount() < 3 || f.Docs > 2 || f.LastTag.IsNominal() && (f.OpenLeft > 0 || f.FirstTag.IsProper())
}

func (f *Use) merge(from *Use) {
	// One text may be segmented in several ways. The coarsest stands for all.
	if cmp.Or(cmp.Compare(from.TokenCount(), f.TokenCount()), cmp.Compare(from.Tokens, f.Tokens)) < 0 {
		f.Shape = from.Shape
	}
	f.Uses, f.Docs, f.Titles = text.AddCapped(f.Uses, from.Uses), f.Docs+from.Docs, f.Titles+from.Titles
	f.OpenLeft, f.OpenRight = text.AddCapped(f.OpenLeft, from.OpenLeft), text.AddCapped(f.OpenRight, from.OpenRight)
	f.Count, f.Head, f.Tail = max(f.Count, from.Count), max(f.Head, from.Head), max(f.Tail, from.Tail)
	f.Followed = f.Followed || from.Followed
	f.MaxLeft, f.MaxRight = max(f.MaxLeft, from.MaxLeft), max(f.MaxRight, from.MaxRight)
}

// ShapeOf returns the shape of a run of tokens.
func ShapeOf(s *text.Shard, tokens []uint32) Shape {
	first, last := &s.Words[tokens[0]], &s.Words[tokens[len(tokens)-1]]
	shape := Shape{FirstTag: first.Tag, LastTag: last.Tag, Commonness: first.Commonness}
	shape.LinkAtEdge = first.Role == text.Link || last.Role == text.Link
	for _, t := range tokens {
		w := &s.Words[t]
		shape.Tokens |= 1 << shape.Length
		shape.Parts |= w.Parts << shape.Length
		shape.Length += uint8(w.Length)
		shape.Commonness = min(shape.Commonness, w.Commonness)
		if w.Role == text.Link {
			shape.Links++
		}
	}
	return shape
}

// Words yields the parts of a form, with the index of each one's first character.
func (f *Form) Words(yield func(int, string) bool) {
	first, start, n := 0, 0, 0
	for i := range f.Text {
		if n > 0 && f.Parts>>n&1 != 0 {
			if !yield(first, f.Text[start:i]) {
				return
			}
			first, start = n, i
		}
		n++
	}
	yield(first, f.Text[start:])
}

// Split returns the form's tokens.
func (f *Form) Split() (tokens []string) {
	whole := Form{Text: f.Text, Use: Use{Shape: Shape{Parts: f.Tokens}}}
	for _, token := range whole.Words {
		tokens = append(tokens, token)
	}
	return tokens
}
