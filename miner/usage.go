package miner

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/segment/script"
)

const (
	// senseSamples is how many articles of a full form its context model learns from.
	senseSamples = 200
	// exampleMargin is how many characters an example keeps on each side of its form.
	exampleMargin = 50
)

// usage is how a corpus uses a form of the result. For a pair, only Docs is set.
type usage struct {
	Docs, TextDocs      uint32
	Spellings           []Spelling
	FirstDate, LastDate string
	Want                usageWant
	Examples            []drawn[Example]
	Contexts            []drawn[sense.Context]
}

// drawn is a value with its lot. Keeping the lowest lots samples evenly, in any order of shards.
type drawn[T any] struct {
	Lot   uint64
	Value T
}

// draw adds a value to a sample of the given size, if its lot is low enough.
func draw[T any](sample []drawn[T], size int, lot uint64, value func() T) []drawn[T] {
	at, _ := slices.BinarySearchFunc(sample, lot, func(d drawn[T], lot uint64) int { return cmp.Compare(d.Lot, lot) })
	if at >= size {
		return sample
	}
	return slices.Insert(sample[:min(len(sample), size-1)], at, drawn[T]{lot, value()})
}

func (u *usage) merge(from *usage) {
	u.Docs, u.TextDocs = u.Docs+from.Docs, u.TextDocs+from.TextDocs
	for _, s := range from.Spellings {
		u.spelled(s.Text, s.Count)
	}
	u.dated(from.FirstDate)
	u.dated(from.LastDate)
	for _, d := range from.Examples {
		u.Examples = draw(u.Examples, u.Want.Examples, d.Lot, func() Example { return d.Value })
	}
	for _, d := range from.Contexts {
		u.Contexts = draw(u.Contexts, senseSamples, d.Lot, func() sense.Context { return d.Value })
	}
}

func (u *usage) spelled(text string, times int) {
	for i := range u.Spellings {
		if u.Spellings[i].Text == text {
			u.Spellings[i].Count += times
			return
		}
	}
	u.Spellings = append(u.Spellings, Spelling{strings.Clone(text), times})
}

func (u *usage) dated(date string) {
	if date != "" {
		u.FirstDate, u.LastDate = min(cmp.Or(u.FirstDate, date), date), max(u.LastDate, date)
	}
}

type usageWant struct {
	Examples int
	Contexts bool
	// Defined says that a text defines the form, so it is a word wherever the segmenter cut.
	Defined bool
}

type usagePlan struct {
	Forms formIndex
	// Acronyms numbers the Latin abbreviations, from 1, by their lower case.
	Acronyms rounds.Index
	// By form: what to collect, and the pairs in which it is the full form.
	Wants []usageWant
	Pairs [][]usagePair
	Count uint32
}

type usagePair struct {
	Number, Short uint32
	Listed        bool
}

func formKey(form uint32) uint64 { return mix(uint64(form)) }
func pairKey(pair uint32) uint64 { return mix(1<<32 | uint64(pair)) }

func (p *usagePlan) add(pair *Pair, examples int) {
	short, full := p.Forms.add(pair.Short), p.Forms.add(pair.Full)
	for len(p.Wants) < p.Forms.Numbers.Used {
		p.Wants, p.Pairs = append(p.Wants, usageWant{}), append(p.Pairs, nil)
	}
	p.Wants[short].Examples, p.Wants[full].Examples = max(p.Wants[short].Examples, examples), max(p.Wants[full].Examples, examples)
	p.Wants[full].Defined = p.Wants[full].Defined || pair.Source == Defined
	p.Pairs[full] = append(p.Pairs[full], usagePair{Number: p.Count, Short: short, Listed: pair.StoppedBy == ""})
	p.Count++
	if !strings.ContainsFunc(pair.Short, isHan) {
		*p.Acronyms.At(hashText(strings.ToLower(pair.Short))) = short + 1
	}
}

// describeUsage reads the text character by character, to see the forms inside other words too.
var describeUsage = rounds.Round[shard, usagePlan, usage]{
	Name: "examples",
	Counter: func(plan *usagePlan) func(*shard, *rounds.Tally[usage]) {
		c := &usageCounter{plan: plan, seen: make([]sighting, len(plan.Wants))}
		return func(s *shard, into *rounds.Tally[usage]) {
			c.open(s, into)
			for i := range s.Articles {
				c.count(&s.Articles[i])
			}
		}
	},
	Merge: (*usage).merge,
	Referenced: func(u *usage) int {
		return 32*len(u.Spellings) + 300*len(u.Examples) + 500*len(u.Contexts)
	},
}

type usageCounter struct {
	plan     *usagePlan
	shard    *shard
	into     *rounds.Tally[usage]
	seen     []sighting // by form
	acronyms []uint32   // by the shard's word, as in plan.Acronyms
	number   uint32     // of the current article

	// Of the current article:
	article *article
	chars   []character
	matches []mention // by character, not by token
	words   []uint32  // the forms that stand as words
	tokens  []segment.Token
}

// A sighting holds the last article that had a form in its text, and as a word.
type sighting struct{ text, word uint32 }

type character struct {
	folded rune
	offset int32 // in the article's text
	token  int32 // that starts here, counting from 1
}

func (c *usageCounter) open(s *shard, into *rounds.Tally[usage]) {
	c.shard, c.into, c.acronyms = s, into, make([]uint32, len(s.Words))
	for i := range s.Words {
		if w := &s.Words[i]; w.Tag == tagLatin {
			c.acronyms[i] = c.plan.Acronyms.Get(hashText(strings.ToLower(s.text(w))))
		}
	}
}

func (c *usageCounter) count(a *article) {
	c.article, c.number, c.words, c.tokens = a, c.number+1, c.words[:0], nil
	c.match()
	for i, m := range c.matches {
		if !c.isInsideFullForm(i) {
			c.record(m)
		}
	}
	// Search engines ignore case, so "who" is a hit for WHO.
	for _, t := range c.shard.tokens(a) {
		if number := c.acronyms[t]; number != 0 {
			c.sight(number - 1)
		}
	}
	for _, full := range c.words {
		for _, pair := range c.plan.Pairs[full] {
			if c.seen[pair.Short].word == c.number {
				row, _ := c.into.At(pairKey(pair.Number))
				row.Docs++
			}
		}
	}
}

func (c *usageCounter) match() {
	chars := c.chars[:0]
	for offset, r := range c.article.Text {
		chars = append(chars, character{folded: script.FoldRune(r), offset: int32(offset)})
	}
	c.chars = chars
	c.chars = append(c.chars, character{offset: int32(len(c.article.Text))}) // where the last match ends
	at, tokens := int32(0), c.shard.tokens(c.article)
	for i, t := range tokens {
		c.chars[at].token = int32(i + 1)
		at += c.shard.Words[t].Length
	}
	c.chars[at].token = int32(len(tokens) + 1)

	c.matches = c.matches[:0]
	for start := range len(chars) - 1 {
		hash := hashRune(0, chars[start].folded)
		for end := start + 1; end < len(chars); end++ {
			if hash = hashRune(hash, chars[end].folded); !c.plan.Forms.mayBegin(hash) {
				break
			}
			if number := c.plan.Forms.Numbers.Get(hash); number != 0 {
				c.matches = append(c.matches, mention{number - 1, int32(start), int32(end + 1)})
			}
		}
	}
}

// isInsideFullForm reports whether the ith match is a part of its own listed full form: 清华 in 清华大学.
func (c *usageCounter) isInsideFullForm(i int) bool {
	m := c.matches[i]
	for i+1 < len(c.matches) && c.matches[i+1].start == m.start {
		i++
	}
	for ; i >= 0 && c.matches[i].start > m.start-maxFullLength; i-- {
		if other := c.matches[i]; other.end >= m.end && other != m {
			for _, pair := range c.plan.Pairs[other.form] {
				if pair.Short == m.form && pair.Listed {
					return true
				}
			}
		}
	}
	return false
}

// sight notes that a search for the form would find the article.
func (c *usageCounter) sight(form uint32) {
	if seen := &c.seen[form]; seen.text != c.number {
		row, _ := c.into.At(formKey(form))
		row.Want, seen.text = c.plan.Wants[form], c.number
		row.TextDocs++
	}
}

func (c *usageCounter) record(m mention) {
	start, end := c.chars[m.start], c.chars[m.end]
	seen, want := &c.seen[m.form], c.plan.Wants[m.form]
	isWord := end.token != 0 && (start.token != 0 || want.Defined && m.end-m.start > 3)
	insideLatin := end.token == 0 && isAlphanumeric(end.folded) || start.token == 0 && isAlphanumeric(start.folded)
	if isWord || !insideLatin {
		c.sight(m.form)
	}
	if !isWord {
		return
	}
	row, _ := c.into.At(formKey(m.form))
	row.spelled(c.article.Text[start.offset:end.offset], 1)
	if seen.word == c.number {
		return
	}
	seen.word, c.words = c.number, append(c.words, m.form)
	row.Docs++
	row.dated(c.article.Date)
	lot := mix(c.article.Fingerprint + uint64(m.end-m.start)<<32 + uint64(m.start))
	row.Examples = draw(row.Examples, want.Examples, lot, func() Example { return c.example(m) })
	if want.Contexts && start.token != 0 {
		row.Contexts = draw(row.Contexts, senseSamples, lot, func() sense.Context {
			if c.tokens == nil {
				c.tokens = c.shard.taggedTokens(c.article)
			}
			return sense.ContextAt(c.tokens, int(start.token-1), int(end.token-1))
		})
	}
}

// example returns the sentence around a match.
func (c *usageCounter) example(m mention) Example {
	from, to := m.start, m.end
	for from > max(0, m.start-exampleMargin) && !endsSentence(c.chars[from-1].folded) {
		from--
	}
	for to < min(int32(len(c.chars)-1), m.end+exampleMargin) && !endsSentence(c.chars[to-1].folded) {
		to++
	}
	a := c.article
	start, end := c.chars[m.start].offset, c.chars[m.end].offset
	before := strings.TrimLeftFunc(a.Text[c.chars[from].offset:start], unicode.IsSpace)
	after := strings.TrimRightFunc(a.Text[end:c.chars[to].offset], unicode.IsSpace)
	return Example{
		Sentence: strings.Clone(before + a.Text[start:end] + after), Start: len(before), End: len(before) + int(end-start),
		ArticleID: a.ID, Date: a.Date, Category: a.Category,
	}
}

// taggedTokens returns an article's tokens as the segmenter gave them.
func (s *shard) taggedTokens(a *article) []segment.Token {
	tokens := make([]segment.Token, a.End-a.First)
	offset := 0
	for i, t := range s.tokens(a) {
		w := &s.Words[t]
		tokens[i] = segment.Token{Text: s.text(w), Tag: s.Tags[w.FineTag], Start: offset}
		for range w.Length {
			_, size := utf8.DecodeRuneInString(a.Text[offset:])
			offset += size
		}
		tokens[i].End = offset
	}
	return tokens
}
