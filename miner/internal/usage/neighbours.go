package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
	"github.com/suoxie/suoxie/segment/script"
)

// A side says where a neighbour stands.
type side uint8

const (
	modifier side = iota // a name before a form
	next                 // the word after a form
	title                // the title that holds an abbreviation
)

func neighbourKey(s side, hash uint64) uint64 { return text.Mix(hash) + uint64(s) }

// A neighbour is some text beside a form, and the number of articles that have it there.
type neighbour struct {
	// Text is kept of a title, and of a next word that could be part of a name.
	Text string
	Docs uint32
	// WithShort counts the articles of a modifier that use an abbreviation of the form too.
	WithShort uint32
	Side      side
	Tag       text.Tag
}

func (u *Usage) meet(key uint64, n neighbour) {
	if u.Neighbours == nil {
		u.Neighbours = map[uint64]neighbour{}
	}
	known, ok := u.Neighbours[key]
	if !ok {
		known = neighbour{Text: strings.Clone(n.Text), Side: n.Side, Tag: n.Tag}
	}
	known.Docs, known.WithShort = known.Docs+n.Docs, known.WithShort+n.WithShort
	u.Neighbours[key] = known
}

// A meeting is a neighbour of a form in the present article.
type meeting struct {
	form uint32
	key  uint64
}

// meetOnce counts a neighbour unless the article has had it.
func (c *usageCounter) meetOnce(form uint32, hash uint64, n neighbour) {
	m := meeting{form, neighbourKey(n.Side, hash)}
	if !c.met[m] {
		c.met[m], n.Docs = true, 1
		row, _ := c.into.At(formKey(form))
		row.meet(m.key, n)
	}
}

// noteNext counts the word after a form. Only a name's abbreviation needs its common words counted.
func (c *usageCounter) noteNext(m term.Mention, want formWant) {
	// uncommon is the most Commonness of the distinctive part of a name: 青鸟 has less, 教授 more.
	const uncommon = 9
	tokens, i := c.shard.TokensOf(c.article), int(c.chars[m.End].token-1)
	if i == len(tokens) {
		return
	}
	w := &c.shard.Words[tokens[i]]
	if w.Length < 2 || w.Tag == text.TagLatin || w.Tag == text.TagDigits {
		return
	}
	n := neighbour{Side: next, Tag: w.Tag}
	// A dictionary takes many brands for people (方正). After a term, such a word does name one.
	isBrand := w.Length == 2 && (w.Tag == text.TagNoun || w.Tag == text.TagPerson && (want.Titles || want.Name))
	if w.Commonness <= uncommon && (isBrand || w.Tag == text.TagProper || w.Tag == text.TagUnknown) {
		n.Text = c.shard.Text(w)
	}
	if n.Text != "" || want.Titles {
		c.meetOnce(m.Form, w.Hash, n)
	}
}

// noteTitle counts the short title that holds an abbreviation, if there is one.
func (c *usageCounter) noteTitle(m term.Mention) {
	if c.chars[m.Start].token == 0 || c.chars[m.End].token == 0 {
		return
	}
	const reach, leastAdded = 8, 2
	inTitle := func(i int32) bool { return han.Is(c.chars[i].folded) || han.IsAlphanumeric(c.chars[i].folded) }
	from, to := m.Start, m.End
	for from > max(0, m.Start-reach) && inTitle(from-1) {
		from--
	}
	if from == 0 || c.chars[from-1].folded != '《' {
		return
	}
	for to < m.End+reach && inTitle(to) {
		to++
	}
	if c.chars[to].folded == '》' && to-from >= m.End-m.Start+leastAdded {
		name := script.Fold(c.article.Text[c.chars[from].offset:c.chars[to].offset])
		c.meetOnce(m.Form, text.Hash(name), neighbour{Side: title, Text: name})
	}
}

// modifierOf returns the name that a form follows or ends, counting the shard's words from 1, or else 0.
func (c *usageCounter) modifierOf(m term.Mention) uint32 {
	i := c.tokenAt(m.Start)
	if c.chars[m.Start].token != 0 {
		if i--; i < 0 {
			return 0
		}
	}
	t := c.shard.TokensOf(c.article)[i]
	w := &c.shard.Words[t]
	isName := w.Tag.IsProper() || w.Tag == text.TagLocative && isDirection(c.shard.Text(w))
	if w.Tag == text.TagPerson || w.Tag == text.TagUnknown { // before a term, such a word is mostly the subject
		isName = c.plan.Wants[m.Form].Name
	}
	if w.Length < 2 || !isName {
		return 0
	}
	return t + 1
}

// isDirection reports whether a word of place starts with a point of the compass, as those in names do: 南方, 东北.
func isDirection(word string) bool { return strings.ContainsRune("东南西北", han.First(word)) }

// noteModifier keeps the article's first modifier of a form, unless the form also stands alone.
func (c *usageCounter) noteModifier(m term.Mention) {
	seen, word := &c.seen[m.Form], c.modifierOf(m)
	if seen.modified != c.number {
		seen.modified, seen.modifier, c.modified = c.number, word, append(c.modified, m.Form)
	} else if word == 0 {
		seen.modifier = 0
	}
}

// countModifiers ends an article.
func (c *usageCounter) countModifiers() {
	for _, full := range c.modified {
		if word := c.seen[full].modifier; word != 0 {
			w := &c.shard.Words[word-1]
			n := neighbour{Side: modifier}
			if slices.ContainsFunc(c.plan.Pairs[full], func(p usagePair) bool { return p.Listed && c.seen[p.Short].word == c.number }) {
				n.WithShort = 1
			}
			c.meetOnce(full, w.Hash, n)
		}
	}
}

// TailDocs counts the articles in which a sense's full form is only the tail of other names. A longer
// name is no other if its articles often use the abbreviation, if the abbreviation takes the same
// modifier (美国/防长), or if it adds what most of them add (香港/恒生指数). One other name alone counts as none.
func (r Report) TailDocs(full string) (docs int) {
	const often = 4 // one in so many
	pairs, neighbours := r.plan.Pairs[r.plan.number(full)], r.Form(full).Neighbours
	if !slices.ContainsFunc(pairs, func(p usagePair) bool { return p.Sense }) {
		return 0
	}
	modified, names := uint32(0), 0
	for _, n := range neighbours {
		if n.Side == modifier {
			modified += n.Docs
		}
	}
	for key, n := range neighbours {
		isHome := 3*n.Docs > 2*modified
		isShared := func(p usagePair) bool {
			return p.Listed && often*r.row(formKey(p.Short)).Neighbours[key].Docs >= n.Docs
		}
		if n.Side == modifier && !isHome && often*n.WithShort < n.Docs && !slices.ContainsFunc(pairs, isShared) {
			docs, names = docs+int(n.Docs-n.WithShort), names+1
		}
	}
	if names < 2 {
		return 0
	}
	return docs
}

// LongerNames returns, sorted, the commonest names and titles that hold an abbreviation.
//
// The next word makes a name with it if the word is seldom met elsewhere, and next to never after
// the full form: texts have 北京大学/教授 beside 北大/教授, but no 北京大学/青鸟.
func (r Report) LongerNames(short string, fullForms []string) []string {
	const most = 50
	u := r.Form(short)
	var found []neighbour
	for key, n := range u.Neighbours {
		if n.Side == title {
			// Some titles are everyday phrases.
			if rest := strings.TrimPrefix(n.Text, short); u.Neighbours[neighbourKey(next, text.Hash(rest))].Docs <= 3*n.Docs {
				found = append(found, n)
			}
		} else if n.Text != "" && r.makesAName(key, n, fullForms) {
			n.Text = short + n.Text
			found = append(found, n)
		}
	}
	slices.SortFunc(found, func(a, b neighbour) int { return cmp.Or(cmp.Compare(b.Docs, a.Docs), cmp.Compare(a.Text, b.Text)) })
	var names []string
	for _, n := range found[:min(len(found), most)] {
		if !slices.Contains(fullForms, n.Text) {
			names = append(names, n.Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (r Report) makesAName(key uint64, n neighbour, fullForms []string) bool {
	// Of the word's articles, one in so many must have it after the abbreviation.
	const ofProper, ofNoun, ofOther, nextToNever = 20, 4, 2, 8
	afterFull := uint32(0)
	for _, full := range fullForms {
		afterFull += r.Form(full).Neighbours[key].Docs
	}
	bound, leastDocs := uint32(ofOther), uint32(2)
	if n.Tag.IsProper() {
		bound = ofProper
	} else if n.Tag == text.TagNoun {
		bound = ofNoun
	}
	// What the segmenter guesses to be a word is as often the rest of a clause: 已达成, 之巅.
	if first := r.word(string(han.First(n.Text))); n.Tag == text.TagUnknown && first.Docs > 0 &&
		!first.Tag.IsNominal() && first.Tag != text.TagAdjective {
		return false
	}
	return n.Docs >= leastDocs && nextToNever*afterFull < n.Docs && bound*n.Docs >= r.word(n.Text).Docs
}

func (r Report) word(word string) text.WordCounts {
	if row, found := slices.BinarySearch(r.words.Keys, text.Hash(word)); found {
		return r.words.Values[row]
	}
	return text.WordCounts{}
}
