package miner

import (
	"context"
	"iter"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
)

// evidence is what is known about a candidate. Each stage of the model adds to it.
type evidence struct {
	met
	proposal
	corpus *run

	screen float64
	likeness
	standing
	// first is the score before the candidate is compared with the corpus's other pairs.
	first float64
	peers
	score float64
}

// likeness compares the contexts of a candidate's forms.
type likeness struct {
	left, right, window        float64
	leftCovered, rightCovered  float64 // of the full form's neighbours, by the short form's
	shortCovered               float64 // of the short form's window, by the full form's
	leftTags, rightTags        float64
	shortVariety, fullVariety  float64
	firstWord, lastWord        float64 // the short form's window against these words'
	leastWord                  float64
	firstWordLeft              float64
	lastWordRight, bestWordFit float64
	wordsNearby                float64 // the full form's words in the short form's window
	// The full form's last word: how often a name stands before it, and how many different words do.
	headAfterName, headVariety, headWindow float64
	// A generic short form follows many places (广东省高院); one that follows the skipped word stands for this one.
	afterPlace, afterSkipped, beforeSkipped, firstWordRate float64
	// An abbreviation with two senses is like each full form in only a part of its uses.
	bestUses, claimedUses, rivalLikeness float64
	fullWindow                           vector
}

// compareContexts samples the contexts of the finalists' forms and words, and compares them.
func (r *run) compareContexts(ctx context.Context) error {
	plan := &contextPlan{Forms: newFormIndex(len(r.finalists)), Words: r.vocabulary.ids}
	shorts := map[uint32]bool{}
	for i := range r.finalists {
		e := &r.finalists[i]
		short, full := plan.want(e.shortForm.Text, float64(e.shortForm.Count)), plan.want(e.fullForm.Text, float64(e.fullForm.Count))
		if shorts[short] = true; e.consecutive() {
			*plan.Inside.At(insideKey(short, full)) = 1
		}
		for word := range e.cutWords {
			plan.want(word, r.terms.count(word))
		}
		plan.want(e.headWord(), r.terms.count(e.headWord()))
	}
	r.terms = nil
	settings, err := sampleContexts.Run(ctx, r.shards, plan)
	if err != nil {
		return err
	}
	profiles := make([]profile, len(plan.Chances))
	err = rounds.Parallel(ctx, r.workers, len(profiles), func(share iter.Seq[int]) error {
		p := &profiler{vocabulary: r.vocabulary}
		for number := range share {
			if row, found := slices.BinarySearch(settings.Keys, mix(uint64(number))); found {
				if profiles[number] = p.profile(settings.Values[row]); shorts[uint32(number)] {
					profiles[number].settings = settings.Values[row]
				}
				settings.Values[row] = nil
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	profileOf := func(text string) *profile { return &profiles[plan.Forms.Numbers.Get(hashText(text))-1] }
	rivals := rivalry(r.finalists, byShort, func(e *evidence) float64 { return e.screen })
	return r.eachFinalist(ctx, func() func(*evidence) {
		var fitter fitter
		return func(e *evidence) {
			e.compare(profileOf)
			e.claimUses(profileOf, rivals[e.short], &fitter)
		}
	})
}

// eachFinalist shares the finalists among workers, each of which makes its own function.
func (r *run) eachFinalist(ctx context.Context, worker func() func(*evidence)) error {
	const batch = 256
	return rounds.Parallel(ctx, r.workers, (len(r.finalists)+batch-1)/batch, func(share iter.Seq[int]) error {
		visit := worker()
		for b := range share {
			for i := b * batch; i < min((b+1)*batch, len(r.finalists)); i++ {
				visit(&r.finalists[i])
			}
		}
		return nil
	})
}

// headWord returns the full form's last word.
func (e *evidence) headWord() (head string) {
	for _, word := range e.fullForm.parts {
		head = word
	}
	return head
}

// cutWords yields the full form's words of two or more characters from which some are kept.
func (e *evidence) cutWords(yield func(string) bool) {
	for word, kept := range e.wordsKept {
		if kept != 0 && len(word) > len("一") && !yield(word) {
			return
		}
	}
}

// wordsKept yields each word of the full form, with a bit for each of its kept characters.
func (e *evidence) wordsKept(yield func(string, uint32) bool) {
	for first, word := range e.fullForm.parts {
		rest := e.fullForm.Parts>>(first+1) | 1<<(e.length-first-1)
		if !yield(word, e.alignment.kept>>first&((rest&-rest)<<1-1)) {
			return
		}
	}
}

func (e *evidence) compare(profileOf func(string) *profile) {
	short, full := profileOf(e.shortForm.Text), profileOf(e.fullForm.Text)
	l := likeness{
		left: cosine(short.left, full.left), right: cosine(short.right, full.right), window: cosine(short.window, full.window),
		leftCovered: covered(full.left, short.left), rightCovered: covered(full.right, short.right),
		shortCovered: covered(short.window, full.window),
		leftTags:     tagOverlap(&short.leftTags, &full.leftTags), rightTags: tagOverlap(&short.rightTags, &full.rightTags),
		shortVariety: float64(min(short.leftVariety, short.rightVariety)), fullVariety: float64(min(full.leftVariety, full.rightVariety)),
		firstWord: absent, lastWord: absent, leastWord: absent, firstWordLeft: absent, lastWordRight: absent, bestWordFit: absent,
	}
	for text := range e.cutWords {
		word := profileOf(text)
		if word.samples == 0 || text == e.shortForm.Text {
			continue
		}
		l.lastWord, l.lastWordRight = cosine(short.window, word.window), cosine(short.right, word.right)
		left := cosine(short.left, word.left)
		if l.firstWord == absent {
			l.firstWord, l.leastWord, l.firstWordLeft = l.lastWord, l.lastWord, left
		}
		l.leastWord, l.bestWordFit = min(l.leastWord, l.lastWord), max(l.bestWordFit, left+l.lastWordRight)
		l.wordsNearby += short.window.weight(e.corpus.vocabulary.id(text))
	}
	vocabulary := e.corpus.vocabulary
	l.afterPlace, l.afterSkipped, l.beforeSkipped = float64(short.leftTags[tagPlace]), absent, absent
	for first, word := range e.fullForm.parts {
		id := vocabulary.id(word)
		if first == 0 {
			l.firstWordRate = float64(vocabulary.rate[id])
		}
		if first == 0 && e.skippedFront > 0 {
			l.afterSkipped = short.left.weight(id)
		}
		if e.alignment.kept>>first == 0 {
			l.beforeSkipped = max(l.beforeSkipped, short.right.weight(id))
		}
	}
	head := profileOf(e.headWord())
	for t, root := range head.leftTags {
		l.headAfterName += float64(root*root) * is(tag(t).isProper() || tag(t) == tagUnknown)
	}
	l.headVariety, l.headWindow, l.fullWindow = float64(head.leftVariety), cosine(short.window, head.window), full.window
	e.likeness = l
}

// claimUses measures how many of the short form's uses fit this full form, and not the best unrelated one.
func (e *evidence) claimUses(profileOf func(string) *profile, rivals []*evidence, f *fitter) {
	settings := profileOf(e.shortForm.Text).settings
	f.own = f.fits(f.own[:0], settings, e.fullWindow)
	e.claimedUses, e.rivalLikeness = absent, absent
	if at := slices.IndexFunc(rivals, e.isUnrelated); at >= 0 {
		rival := profileOf(rivals[at].fullForm.Text).window
		f.rival = f.fits(f.rival[:0], settings, rival)
		claimed := 0
		for i, fit := range f.own {
			claimed += int(count(fit > 1.5*f.rival[i]+0.05))
		}
		e.claimedUses, e.rivalLikeness = ratio(claimed, len(f.own)), cosine(e.fullWindow, rival)
	}
	slices.Sort(f.own)
	if len(f.own) > 0 {
		e.bestUses = float64(f.own[len(f.own)*9/10])
	}
}
