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
func bySeeking(ctx context.Context, c *text.Corpus, t *term.Table) ([][]Candidate, error) {
	shorts := indexShorts(t, func(f *term.Form) bool {
		return float64(f.Docs) >= max(minSoughtDocs, c.Vocabulary.Tokens/tokensPerSoughtDoc) && f.Commonness <= everydayWord && isFrequent(f)
	})
	gathered, err := seekFullForms.Run(ctx, c.Shards, &seekPlan{Shorts: *shorts, Forms: t.Rows()})
	if err != nil {
		return nil, err
	}
	return pairAll(ctx, c, t, shorts, t.Add(gathered), func(p *Proposal, admit func(Origin, uint8)) {
		if needs, admitted := admitFrequent(p); admitted {
			admit(fromSeeking, needs)
		}
	})
}

// minSoughtDocs is the number of articles from which a short form is worth the search.
// It rises with the size of the corpus, so that the forms that are found fit in memory.
const minSoughtDocs, tokensPerSoughtDoc = 6, 1.5e6

type seekPlan struct {
	Shorts term.FormIndex
	Forms  rounds.Index
}

var seekFullForms = term.Gather("sought", func(plan *seekPlan, s *text.Shard) term.RunFinder {
	k := &seeker{plan: plan, shard: s, words: make([]soughtWord, len(s.Words))}
	for i := range s.Words {
		w, from := &s.Words[i], len(k.letters)
		if w.Role == text.Content && w.Length <= maxSoughtWord {
			for _, r := range s.Text(w) {
				k.letters = append(k.letters, r)
			}
		}
		k.words[i] = soughtWord{
			from: uint32(from), length: uint8(len(k.letters) - from), content: w.Role == text.Content,
			joins: w.Tag == text.TagConjunction || s.Text(w) == "与", nominal: w.Tag.IsNominal(),
		}
	}
	return func(tokens []uint32, found func(start, end int)) {
		k.tokens, k.found, k.article = tokens, found, k.article[:0]
		for _, t := range tokens {
			k.article = append(k.article, k.words[t])
		}
		for start, w := range k.article {
			if w.length > 1 {
				k.start, k.offered = start, 0
				k.take(start, 0, trail{})
			}
		}
	}
})

// maxSoughtWord bounds the subsequences of one word.
const maxSoughtWord = 12

// A soughtWord is what a seeker needs of a word. Only a content word has letters.
type soughtWord struct {
	from                    uint32 // in the seeker's letters
	length                  uint8
	content, joins, nominal bool
}

// A seeker follows the short forms through the tokens from one start.
type seeker struct {
	plan    *seekPlan
	shard   *text.Shard
	words   []soughtWord // by the shard's word
	letters []rune

	tokens  []uint32
	article []soughtWord // by token
	found   func(start, end int)
	start   int
	offered uint32 // a bit for each length of run
}

// A trail is the start of a short form, and how many content words it has passed over.
type trail struct {
	hash            uint64
	length, skipped int
	inner           bool // it has a character that starts no word
}

// take extends the trail by characters of a token, from the given one on.
func (k *seeker) take(token, from int, so trail) {
	w := k.article[token]
	letters := k.letters[w.from:][:w.length]
	for i := from; i < len(letters); i++ {
		next := trail{text.HashRune(so.hash, letters[i]), so.length + 1, so.skipped, so.inner || i > 0}
		form, goesOn := k.plan.Shorts.Sift(next.hash)
		if !form && !goesOn || slices.Contains(letters[from:i], letters[i]) {
			continue
		}
		if form && next.length > 1 {
			k.arrive(token, next, i == len(letters)-1)
		}
		if goesOn {
			if i+1 < len(letters) {
				k.take(token, i+1, next)
			}
			k.goOn(token+1, next)
		}
	}
}

// goOn extends the trail from a token on. It may pass over a function word and a content word.
func (k *seeker) goOn(token int, so trail) {
	for end := min(len(k.tokens), k.start+term.MaxTermTokens, token+3); token < end && so.skipped <= 1; token++ {
		switch w := k.article[token]; {
		case w.content:
			k.take(token, 0, so)
			so.skipped++
		case !w.joins:
			return
		}
	}
}

// arrive offers the run that may have spelled a short form out. One of two characters fits so many
// runs that it must be one word, or two words' initials.
func (k *seeker) arrive(last int, so trail, atEnd bool) {
	tokens := last + 1 - k.start
	if so.skipped > so.length-2 || so.length == 2 && (tokens > 2 || tokens == 2 && so.inner || k.article[last].length < 2) {
		return
	}
	if so.skipped == 0 || k.article[last].nominal {
		k.offer(last+1, so)
	}
	if so.length == 2 || so.skipped > 0 || atEnd {
		return
	}
	// A name may go on to its head noun: 台湾积体电路/制造/公司.
	for next := last + 1; next < min(last+3, len(k.tokens)) && k.article[next].content; next++ {
		if k.article[next].nominal {
			k.offer(next+1, so)
			break
		}
	}
}

func (k *seeker) offer(end int, so trail) {
	run := uint32(1) << (end - k.start)
	if k.offered&run != 0 {
		return
	}
	hash, length := k.shard.HashRun(k.tokens[k.start:end])
	if int(length) <= so.length || k.plan.Shorts.Numbers.Get(so.hash) == 0 {
		return
	}
	if k.offered |= run; k.plan.Forms.Get(hash) == 0 {
		k.found(k.start, end)
	}
}
