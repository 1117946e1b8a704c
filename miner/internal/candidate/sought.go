package candidate

import (
	"context"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// bySeeking searches the whole corpus for the full forms of frequent short forms, with no floor
// on their frequency: a paper that writes 欧盟 every day may spell it out once a year.
func bySeeking(ctx context.Context, c *text.Corpus, t *term.Table) ([]Candidate, error) {
	shorts := indexShorts(t, func(f *term.Form) bool {
		return f.Docs >= minSoughtDocs && f.Commonness <= everydayWord && isFrequent(f)
	})
	gathered, err := seekFullForms.Run(ctx, c.Shards, &seekPlan{Shorts: *shorts, Terms: t.Terms()})
	if err != nil {
		return nil, err
	}
	return pairAll(ctx, c, t, shorts, t.Add(gathered), admitFrequent)
}

// minSoughtDocs is the number of articles from which a short form is worth the search.
const minSoughtDocs = 6

type seekPlan struct{ Shorts, Terms rounds.Index }

var seekFullForms = term.Gather("sought", func(plan *seekPlan, s *text.Shard) term.RunFinder {
	k := &seeker{plan: plan, shard: s, letters: make([][]rune, len(s.Words))}
	for i := range s.Words {
		if w := &s.Words[i]; w.Role == text.Content && w.Length <= maxSoughtWord {
			k.letters[i] = []rune(s.Text(w))
		}
	}
	return func(tokens []uint32, found func(start, end int)) {
		k.tokens, k.found = tokens, found
		for k.start = range tokens {
			if len(k.letters[tokens[k.start]]) > 1 {
				k.take(k.start, 0, trail{})
			}
		}
	}
})

// maxSoughtWord bounds the subsequences of one word.
const maxSoughtWord = 12

// A seeker follows the short forms through the tokens from one start.
type seeker struct {
	plan    *seekPlan
	shard   *text.Shard
	letters [][]rune // by the shard's word, if it is a content word

	tokens []uint32
	start  int
	found  func(start, end int)
}

// A trail is the start of a short form, and how many content words it has passed over.
type trail struct {
	hash            uint64
	length, skipped int
}

// take extends the trail by characters of a token, from the given one on.
func (k *seeker) take(token, from int, so trail) {
	letters := k.letters[k.tokens[token]]
	for i := from; i < len(letters); i++ {
		next := trail{text.HashRune(so.hash, letters[i]), so.length + 1, so.skipped}
		if slices.Contains(letters[from:i], letters[i]) {
			continue
		}
		if next.length > 1 {
			entry := k.plan.Shorts.Get(next.hash)
			if entry == 0 {
				continue
			}
			if entry != prefixOnly {
				k.arrive(token, next, i == len(letters)-1)
			}
		}
		k.take(token, i+1, next)
		k.goOn(token+1, next)
	}
}

// goOn extends the trail from a token on. It may pass over a function word and a content word.
func (k *seeker) goOn(token int, so trail) {
	for passed := 0; token < min(len(k.tokens), k.start+term.MaxTermTokens) && passed < 3 && so.skipped <= 1; token, passed = token+1, passed+1 {
		switch w := &k.shard.Words[k.tokens[token]]; {
		case w.Role == text.Content:
			k.take(token, 0, so)
			so.skipped++
		case w.Tag != text.TagConjunction && k.shard.Text(w) != "与":
			return
		}
	}
}

// arrive offers the run that has spelled a short form out. One of two characters fits so many
// runs that it must be one word or two.
func (k *seeker) arrive(last int, so trail, atEnd bool) {
	tokens := last + 1 - k.start
	if so.skipped > so.length-2 || so.length == 2 && (tokens > 2 || len(k.letters[k.tokens[last]]) < 2) {
		return
	}
	if so.skipped == 0 || k.shard.Words[k.tokens[last]].Tag.IsNominal() {
		k.offer(last+1, so)
	}
	if so.length > 2 && so.skipped == 0 && !atEnd && last+1 < len(k.tokens) && k.shard.Words[k.tokens[last+1]].Tag.IsNominal() {
		k.offer(last+2, so)
	}
}

func (k *seeker) offer(end int, so trail) {
	if hash, length := k.shard.HashRun(k.tokens[k.start:end]); int(length) > so.length && k.plan.Terms.Get(hash) == 0 {
		k.found(k.start, end)
	}
}
