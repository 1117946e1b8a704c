package candidate

import (
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Meeting counts the articles that use both forms of a candidate, by how they use them.
type Meeting struct {
	Both      uint32
	FullFirst uint32 // the body has the full form before the short one
	Headline  uint32 // the title has the short form, the body the full one
	Near      uint32 // the short form follows within nearTokens
	Clause    uint32 // one stretch without punctuation has both
	Listed    uint32 // they stand side by side in a list: A、B or A和B
	Bracketed uint32 // one stands in brackets after the other
	// SameLeft and SameRight: both have the same content word on that side.
	SameLeft, SameRight uint32
	// ShortUses and FullUses count mentions, up to maxMentions an article.
	ShortUses, FullUses uint32
}

const (
	nearTokens  = 60
	maxMentions = 8
)

func (m *Meeting) merge(from *Meeting) {
	m.Both += from.Both
	m.FullFirst += from.FullFirst
	m.Headline += from.Headline
	m.Near += from.Near
	m.Clause += from.Clause
	m.Listed += from.Listed
	m.Bracketed += from.Bracketed
	m.SameLeft += from.SameLeft
	m.SameRight += from.SameRight
	m.ShortUses += from.ShortUses
	m.FullUses += from.FullUses
}

// meetingPlan lists the candidates by full form: those of form f are Shorts[Spans[f][0]:Spans[f][1]].
type meetingPlan struct {
	Forms  term.FormIndex
	Spans  rounds.Flat[[2]uint32]
	Shorts rounds.Flat[uint32]
}

// A Met is a candidate with its meetings.
type Met struct {
	Candidate
	*Meeting
}

// meetingKey spreads the candidates over the buckets, and can be undone by candidateOf.
func meetingKey(candidate uint32) uint64 { return bits.Reverse64(uint64(candidate)) }
func candidateOf(key uint64) uint32      { return uint32(bits.Reverse64(key)) }

// meet counts where the forms of each candidate meet, and drops those that meet too seldom.
func meet(ctx context.Context, shards rounds.Shards[text.Shard], table *term.Table, candidates []Candidate) ([]Met, error) {
	meetings, err := countMeetings.Run(ctx, shards, planMeetings(table, candidates))
	if err != nil {
		return nil, err
	}
	rows := make([]uint32, len(candidates)) // from 1
	for row, key := range meetings.Keys {
		rows[candidateOf(key)] = uint32(row + 1)
	}
	n := 0
	for i, c := range candidates {
		if c.needs == 0 || rows[i] != 0 && meetings.Values[rows[i]-1].Both >= uint32(c.needs) {
			candidates[n], rows[n], n = c, rows[i], n+1
		}
	}
	kept, never := make([]Met, n), new(Meeting)
	for i, row := range rows[:n] {
		if kept[i] = (Met{candidates[i], never}); row != 0 {
			kept[i].Meeting = &meetings.Values[row-1]
		}
	}
	return kept, nil
}

func planMeetings(table *term.Table, candidates []Candidate) *meetingPlan {
	numbers := make([]uint32, len(table.Forms))
	forms := 0
	for _, c := range candidates {
		forms += int(measure.Count(numbers[c.Short] == 0) + measure.Count(numbers[c.Full] == 0))
		numbers[c.Short], numbers[c.Full] = 1, 1
	}
	plan := &meetingPlan{Forms: term.NewFormIndex(forms), Spans: make([][2]uint32, forms), Shorts: make([]uint32, len(candidates))}
	for row, used := range numbers {
		if used != 0 {
			numbers[row] = plan.Forms.Add(table.Forms[row].Text)
		}
	}
	for i, c := range candidates {
		plan.Shorts[i] = numbers[c.Short]
		span := &plan.Spans[numbers[c.Full]]
		if span[1] == 0 {
			span[0] = uint32(i)
		}
		span[1] = uint32(i + 1)
	}
	return plan
}

var countMeetings = rounds.Round[text.Shard, meetingPlan, Meeting]{
	Name: "pairs", Light: true,
	Counter: func(plan *meetingPlan) func(*text.Shard, *rounds.Tally[Meeting]) {
		c := &meetingCounter{plan: plan, finder: term.MentionFinder{Index: &plan.Forms}, first: make([]int32, len(plan.Spans))}
		return func(s *text.Shard, into *rounds.Tally[Meeting]) {
			c.shard = s
			for i := range s.Articles {
				c.count(&s.Articles[i], into)
			}
		}
	},
	Merge: (*Meeting).merge,
}

type meetingCounter struct {
	plan   *meetingPlan
	finder term.MentionFinder
	shard  *text.Shard

	// Of the current article:
	tokens        []uint32
	body          int32
	mentions      []term.Mention
	first         []int32 // by form, its first mention, counting from 1
	next          []int32 // by mention, the form's next one
	shorts, fulls []term.Mention
}

func (c *meetingCounter) count(a *text.Article, into *rounds.Tally[Meeting]) {
	c.tokens, c.body = c.shard.TokensOf(a), int32(a.Body)
	c.mentions = c.finder.Find(c.shard, c.tokens)
	c.next = slices.Grow(c.next[:0], len(c.mentions))[:len(c.mentions)]
	for i, m := range slices.Backward(c.mentions) {
		c.next[i], c.first[m.Form] = c.first[m.Form], int32(i+1)
	}
	for i, m := range c.mentions {
		if c.first[m.Form] != int32(i+1) {
			continue
		}
		span := c.plan.Spans[m.Form]
		for pair := span[0]; pair < span[1]; pair++ {
			if short := c.plan.Shorts[pair]; c.first[short] != 0 && c.gather(short, m.Form) {
				row, _ := into.At(meetingKey(pair))
				c.observe(row)
			}
		}
	}
	for _, m := range c.mentions {
		c.first[m.Form] = 0
	}
}

// gather lists the first mentions of both forms, and reports whether the short one stands alone.
func (c *meetingCounter) gather(short, full uint32) bool {
	c.shorts, c.fulls = c.shorts[:0], c.fulls[:0]
	for at := c.first[full]; at != 0 && len(c.fulls) < maxMentions; at = c.next[at-1] {
		c.fulls = append(c.fulls, c.mentions[at-1])
	}
	around := c.first[full]
	for at := c.first[short]; at != 0 && len(c.shorts) < maxMentions; at = c.next[at-1] {
		m := c.mentions[at-1]
		for around != 0 && c.mentions[around-1].End <= m.Start {
			around = c.next[around-1]
		}
		if around == 0 || !m.Overlaps(c.mentions[around-1]) {
			c.shorts = append(c.shorts, m)
		}
	}
	return len(c.shorts) > 0
}

// observe adds the gathered mentions to the row.
func (c *meetingCounter) observe(row *Meeting) {
	m := Meeting{Both: 1, ShortUses: uint32(len(c.shorts)), FullUses: uint32(len(c.fulls))}
	inBody := func(m term.Mention) bool { return m.Start >= c.body }
	if f := slices.IndexFunc(c.fulls, inBody); f >= 0 {
		s := slices.IndexFunc(c.shorts, inBody)
		m.FullFirst = measure.Count(s >= 0 && c.fulls[f].Start < c.shorts[s].Start)
		m.Headline = measure.Count(s != 0 && f == 0)
	}
	for _, short := range c.shorts {
		for _, full := range c.fulls {
			m.Near |= measure.Count(short.Start >= full.End && short.Start-full.End < nearTokens)
			m.SameLeft |= measure.Count(c.sameContent(short.Start-1, full.Start-1))
			m.SameRight |= measure.Count(c.sameContent(short.End, full.End))
			if from, to := min(short.End, full.End), max(short.Start, full.Start); to > from && to-from <= 8 {
				c.observeGap(c.tokens[from:to], &m)
			}
		}
	}
	row.merge(&m)
}

func (c *meetingCounter) sameContent(i, j int32) bool {
	return min(i, j) >= 0 && int(max(i, j)) < len(c.tokens) && c.tokens[i] == c.tokens[j] && c.shard.Words[c.tokens[i]].Role == text.Content
}

// observeGap reads the few tokens between two mentions.
func (c *meetingCounter) observeGap(gap []uint32, m *Meeting) {
	joins := func(t uint32) bool {
		w := &c.shard.Words[t]
		return c.shard.Text(w) == "、" || w.Tag == text.TagConjunction || c.shard.Text(w) == "与"
	}
	breaks := func(t uint32) bool { return c.shard.Words[t].Tag == text.TagMark && !joins(t) }
	if !slices.ContainsFunc(gap, breaks) {
		m.Clause = 1
		m.Listed |= measure.Count(joins(gap[0]) && joins(gap[len(gap)-1]))
	}
	brackets := han.OpeningBrackets
	m.Bracketed |= measure.Count(len(gap) == 1 && strings.Contains(brackets, c.shard.Text(&c.shard.Words[gap[0]])))
}
