package candidate

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// maxJoined is the most words that a joined form stands for.
const maxJoined = 4

// byJoining pairs a list of words with the short form that takes a character from each:
// 中美, 进出口. In a list of three places or more, one of them may go by another character: 京津冀.
func byJoining(ctx context.Context, c *text.Corpus, t *term.Table) ([][]Candidate, error) {
	rows := rowsOf(t, func(f *term.Form) bool { return f.Length <= maxJoined+1 && isFrequent(f) })
	plan := &joinPlan{Keys: term.NewFormIndex(4 * len(rows))}
	// Each key's short forms are a chain, linked by places that count from 1.
	type link struct{ short, next uint32 }
	heads, links := make([]uint32, (maxJoined+2)*len(rows)), []link(nil)
	for _, row := range rows {
		for _, key := range joinKeys(&t.Forms[row]) {
			number := plan.Keys.Add(key)
			links = append(links, link{row, heads[number]})
			heads[number] = uint32(len(links))
		}
	}
	gathered, err := gatherLists.Run(ctx, c.Shards, plan)
	if err != nil {
		return nil, err
	}
	var found []Candidate
	for _, row := range t.Add(gathered) {
		full := &t.Forms[row]
		var items []item
		at := 0
		for i, token := range full.Split() {
			if i%2 == 0 {
				items = append(items, item{[]rune(token), at})
			}
			at += han.Length(token)
		}
		plan.match(items, len(items) > 2 && full.FirstTag == text.TagPlace && full.LastTag == text.TagPlace, 0, 0, func(key, kept uint32) {
			for at := heads[key]; at != 0; at = links[at-1].next {
				short := links[at-1].short
				if strings.Contains(full.Text, t.Forms[short].Text) {
					continue
				}
				found = append(found, Candidate{Short: short, Full: row, kept: kept, Origin: fromJoining})
			}
		})
	}
	return [][]Candidate{found}, nil
}

// standIn takes the place of the character that a list need not have.
const standIn = '*'

// joinKeys returns the form, and, if it is long enough, the form with each character left open.
func joinKeys(f *term.Form) []string {
	keys := []string{f.Text}
	if f.Length > 2 {
		for i, r := range f.Text {
			keys = append(keys, f.Text[:i]+string(standIn)+f.Text[i+utf8.RuneLen(r):])
		}
	}
	return keys
}

type joinPlan struct{ Keys term.FormIndex }

// An item is a word of a list, with the index of its first character in the list.
type item struct {
	letters []rune
	at      int
}

// match finds the keys that continue a prefix by one character of each item. The last item
// may add its last character too.
func (p *joinPlan) match(items []item, mayStandIn bool, prefix uint64, kept uint32, found func(key, kept uint32)) {
	if len(items) == 0 {
		if form, _ := p.Keys.Sift(prefix); !form {
			return
		}
		if number := p.Keys.Numbers.Get(prefix); number != 0 {
			found(number-1, kept)
		}
		return
	}
	letters, at := items[0].letters, items[0].at
	for i, r := range letters {
		longer := text.HashRune(prefix, r)
		if form, goesOn := p.Keys.Sift(longer); form || goesOn {
			p.match(items[1:], mayStandIn, longer, kept|1<<(at+i), found)
			if last := len(letters) - 1; len(items) == 1 && i < last {
				p.match(nil, false, text.HashRune(longer, letters[last]), kept|1<<(at+i)|1<<(at+last), found)
			}
		}
	}
	if mayStandIn {
		p.match(items[1:], false, text.HashRune(prefix, standIn), kept, found)
	}
}

var gatherLists = term.Gather("lists", func(plan *joinPlan, s *text.Shard) term.RunFinder {
	joins := make([]bool, len(s.Words))
	for i := range s.Words {
		joins[i] = han.IsJoiner(s.Text(&s.Words[i]))
	}
	isItem := func(t uint32) bool {
		return s.Words[t].Role == text.Content && s.Words[t].Length > 1 && s.Words[t].Length <= 8
	}
	var items []item
	return func(tokens []uint32, found func(start, end int)) {
		for start := range len(tokens) - 2 {
			if !joins[tokens[start+1]] {
				continue
			}
			items = items[:0]
			for last := start; last < len(tokens) && len(items) < maxJoined && isItem(tokens[last]) && (last == start || joins[tokens[last-1]]); last += 2 {
				if items = append(items, item{letters: []rune(s.Text(&s.Words[tokens[last]]))}); len(items) > 1 {
					places := len(items) > 2 && s.Words[tokens[start]].Tag == text.TagPlace && s.Words[tokens[last]].Tag == text.TagPlace
					plan.match(items, places, 0, 0, func(_, _ uint32) { found(start, last+1) })
				}
			}
		}
	}
})
