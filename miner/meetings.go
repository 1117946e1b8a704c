package miner

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/rounds"
)

// A meeting counts the articles that use both forms of a candidate, by how they use them.
type meeting struct {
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

func (m *meeting) merge(from *meeting) {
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
	Forms  formIndex
	Spans  [][2]uint32
	Shorts []uint32
}

// A met is a candidate with its meetings.
type met struct {
	candidate
	*meeting
}

// meetingKey spreads the candidates over the buckets, and can be undone by candidateOf.
func meetingKey(candidate uint32) uint64 { return bits.Reverse64(uint64(candidate)) }
func candidateOf(key uint64) uint32      { return uint32(bits.Reverse64(key)) }

// meet counts where the forms of each candidate meet, and drops those that meet too seldom.
func meet(ctx context.Context, shards rounds.Shards[shard], table *formTable, candidates []candidate) ([]met, error) {
	meetings, err := countMeetings.Run(ctx, shards, planMeetings(table, candidates))
	if err != nil {
		return nil, err
	}
	kept := make([]met, len(candidates))
	for row, key := range meetings.Keys {
		kept[candidateOf(key)].meeting = &meetings.Values[row]
	}
	never, n := new(meeting), 0
	for i, c := range candidates {
		if m := cmp.Or(kept[i].meeting, never); m.Both >= c.needs {
			kept[n], n = met{c, m}, n+1
		}
	}
	return slices.Clone(kept[:n]), nil
}

func planMeetings(table *formTable, candidates []candidate) *meetingPlan {
	numbers := make([]uint32, len(table.forms))
	forms := 0
	for _, c := range candidates {
		forms += int(count(numbers[c.short] == 0) + count(numbers[c.full] == 0))
		numbers[c.short], numbers[c.full] = 1, 1
	}
	plan := &meetingPlan{Forms: newFormIndex(forms), Spans: make([][2]uint32, forms), Shorts: make([]uint32, len(candidates))}
	for row, used := range numbers {
		if used != 0 {
			numbers[row] = plan.Forms.add(table.forms[row].Text)
		}
	}
	for i, c := range candidates {
		plan.Shorts[i] = numbers[c.short]
		span := &plan.Spans[numbers[c.full]]
		if span[1] == 0 {
			span[0] = uint32(i)
		}
		span[1] = uint32(i + 1)
	}
	return plan
}

var countMeetings = rounds.Round[shard, meetingPlan, meeting]{
	Name: "pairs",
	Counter: func(plan *meetingPlan) func(*shard, *rounds.Tally[meeting]) {
		c := &meetingCounter{plan: plan, finder: mentionFinder{index: &plan.Forms}, first: make([]int32, len(plan.Spans))}
		return func(s *shard, into *rounds.Tally[meeting]) {
			c.shard = s
			for i := range s.Articles {
				c.count(&s.Articles[i], into)
			}
		}
	},
	Merge: (*meeting).merge,
}

type meetingCounter struct {
	plan   *meetingPlan
	finder mentionFinder
	shard  *shard

	// Of the current article:
	tokens        []uint32
	body          int32
	mentions      []mention
	first         []int32 // by form, its first mention, counting from 1
	next          []int32 // by mention, the form's next one
	shorts, fulls []mention
}

func (c *meetingCounter) count(a *article, into *rounds.Tally[meeting]) {
	c.tokens, c.body = c.shard.tokens(a), int32(a.Body)
	c.mentions = c.finder.find(c.shard, c.tokens)
	c.next = slices.Grow(c.next[:0], len(c.mentions))[:len(c.mentions)]
	for i, m := range slices.Backward(c.mentions) {
		c.next[i], c.first[m.form] = c.first[m.form], int32(i+1)
	}
	for i, m := range c.mentions {
		if c.first[m.form] != int32(i+1) {
			continue
		}
		span := c.plan.Spans[m.form]
		for pair := span[0]; pair < span[1]; pair++ {
			if short := c.plan.Shorts[pair]; c.first[short] != 0 && c.gather(short, m.form) {
				row, _ := into.At(meetingKey(pair))
				c.observe(row)
			}
		}
	}
	for _, m := range c.mentions {
		c.first[m.form] = 0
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
		for around != 0 && c.mentions[around-1].end <= m.start {
			around = c.next[around-1]
		}
		if around == 0 || !m.overlaps(c.mentions[around-1]) {
			c.shorts = append(c.shorts, m)
		}
	}
	return len(c.shorts) > 0
}

// observe adds the gathered mentions to the row.
func (c *meetingCounter) observe(row *meeting) {
	m := meeting{Both: 1, ShortUses: uint32(len(c.shorts)), FullUses: uint32(len(c.fulls))}
	inBody := func(m mention) bool { return m.start >= c.body }
	if f := slices.IndexFunc(c.fulls, inBody); f >= 0 {
		s := slices.IndexFunc(c.shorts, inBody)
		m.FullFirst = count(s >= 0 && c.fulls[f].start < c.shorts[s].start)
		m.Headline = count(s != 0 && f == 0)
	}
	for _, short := range c.shorts {
		for _, full := range c.fulls {
			m.Near |= count(short.start >= full.end && short.start-full.end < nearTokens)
			m.SameLeft |= count(c.sameContent(short.start-1, full.start-1))
			m.SameRight |= count(c.sameContent(short.end, full.end))
			if from, to := min(short.end, full.end), max(short.start, full.start); to > from && to-from <= 8 {
				c.observeGap(c.tokens[from:to], &m)
			}
		}
	}
	row.merge(&m)
}

func (c *meetingCounter) sameContent(i, j int32) bool {
	return min(i, j) >= 0 && int(max(i, j)) < len(c.tokens) && c.tokens[i] == c.tokens[j] && c.shard.Words[c.tokens[i]].Role == content
}

// observeGap reads the few tokens between two mentions.
func (c *meetingCounter) observeGap(gap []uint32, m *meeting) {
	joins := func(t uint32) bool {
		w := &c.shard.Words[t]
		return c.shard.text(w) == "、" || w.Tag == tagConjunction || c.shard.text(w) == "与"
	}
	breaks := func(t uint32) bool { return c.shard.Words[t].Tag == tagMark && !joins(t) }
	if !slices.ContainsFunc(gap, breaks) {
		m.Clause = 1
		m.Listed |= count(joins(gap[0]) && joins(gap[len(gap)-1]))
	}
	m.Bracketed |= count(len(gap) == 1 && strings.Contains(openingBrackets, c.shard.text(&c.shard.Words[gap[0]])))
}
