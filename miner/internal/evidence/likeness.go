package evidence

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/contexts"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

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
	// The least and the most by which the short form's window has one of those words more often than chance.
	leastLift, bestLift float64
	// windowLift is the mean of that for the words around the full form, and topicality for the short form's own.
	windowLift, topicality float64
	// The full form's last word: how often a name stands before it, and how many different words do.
	headAfterName, headVariety, headWindow float64
	// A generic short form follows many places (广东省高院); one that follows the skipped word stands for this one.
	afterPlace, afterSkipped, beforeSkipped, firstWordRate float64
	// An abbreviation with two senses is like each full form in only a part of its uses.
	bestUses, claimedUses, rivalLikeness float64
	FullWindow                           contexts.Vector
}

func (e *Evidence) compare(short *contexts.Focus, full *contexts.Profile, profileOf func(string) *contexts.Profile) {
	l := likeness{
		left: short.Left.Cosine(full.Left), right: short.Right.Cosine(full.Right), window: short.Window.Cosine(full.Window),
		leftTags: contexts.TagOverlap(&short.LeftTags, &full.LeftTags), rightTags: contexts.TagOverlap(&short.RightTags, &full.RightTags),
		shortVariety: float64(min(short.LeftVariety, short.RightVariety)), fullVariety: float64(min(full.LeftVariety, full.RightVariety)),
		firstWord: measure.Absent, lastWord: measure.Absent, leastWord: measure.Absent, firstWordLeft: measure.Absent, lastWordRight: measure.Absent, bestWordFit: measure.Absent,
	}
	_, l.leftCovered = short.Left.Overlap(full.Left)
	_, l.rightCovered = short.Right.Overlap(full.Right)
	l.shortCovered, _ = short.Window.Overlap(full.Window)
	l.leastLift, l.bestLift = measure.Absent, measure.Absent
	for text := range e.cutWords {
		word := profileOf(text)
		if id := e.vocabulary.ID(text); id != 0 && text != e.ShortForm.Text {
			lift := short.Lift(id)
			if l.bestLift = max(l.bestLift, lift); l.leastLift == measure.Absent || lift < l.leastLift {
				l.leastLift = lift
			}
		}
		if word.Samples == 0 || text == e.ShortForm.Text {
			continue
		}
		l.lastWord, l.lastWordRight = short.Window.Cosine(word.Window), short.Right.Cosine(word.Right)
		left := short.Left.Cosine(word.Left)
		if l.firstWord == measure.Absent {
			l.firstWord, l.leastWord, l.firstWordLeft = l.lastWord, l.lastWord, left
		}
		l.leastWord, l.bestWordFit = min(l.leastWord, l.lastWord), max(l.bestWordFit, left+l.lastWordRight)
		l.wordsNearby += short.Window.Weight(e.vocabulary.ID(text))
	}
	l.windowLift, l.topicality = short.MeanLift(full.Window), float64(short.Topicality)
	vocabulary := e.vocabulary
	l.afterPlace, l.afterSkipped, l.beforeSkipped = float64(short.LeftTags[text.TagPlace]), measure.Absent, measure.Absent
	for first, word := range e.FullForm.Words {
		id := vocabulary.ID(word)
		if first == 0 {
			l.firstWordRate = float64(vocabulary.Rate[id])
		}
		if first == 0 && e.SkippedFront > 0 {
			l.afterSkipped = short.Left.Weight(id)
		}
		if e.Kept>>first == 0 {
			l.beforeSkipped = max(l.beforeSkipped, short.Right.Weight(id))
		}
	}
	head := profileOf(e.headWord())
	for t, root := range head.LeftTags {
		l.headAfterName += float64(root*root) * measure.Is(text.Tag(t).IsProper() || text.Tag(t) == text.TagUnknown)
	}
	l.headVariety, l.headWindow, l.FullWindow = float64(head.LeftVariety), short.Window.Cosine(head.Window), full.Window
	e.likeness = l
}

// claimUses measures how many of the short form's uses fit this full form, and not the best unrelated one.
func (e *Evidence) claimUses(settings []text.WordID, profileOf func(string) *contexts.Profile, rivals []*Evidence, f *contexts.Fitter) {
	f.Own = f.Fits(f.Own[:0], settings, e.FullWindow)
	e.claimedUses, e.rivalLikeness = measure.Absent, measure.Absent
	if at := slices.IndexFunc(rivals, e.isUnrelated); at >= 0 {
		rival := profileOf(rivals[at].FullForm.Text).Window
		f.Rival = f.Fits(f.Rival[:0], settings, rival)
		claimed := 0
		for i, fit := range f.Own {
			claimed += int(measure.Count(fit > 1.5*f.Rival[i]+0.05))
		}
		e.claimedUses, e.rivalLikeness = measure.Ratio(claimed, len(f.Own)), contexts.Cosine(e.FullWindow, rival)
	}
	slices.Sort(f.Own)
	if len(f.Own) > 0 {
		e.bestUses = float64(f.Own[len(f.Own)*9/10])
	}
}

// compareContexts samples the contexts of the finalists' forms and words, and sets each one's likeness.
func compareContexts(ctx context.Context, c *text.Corpus, plan *contexts.Plan, counts *term.Table, finalists []Evidence) error {
	profileOf, err := plan.Sample(ctx, c)
	if err != nil {
		return err
	}
	rivals := rivalry(finalists, byShort, func(e *Evidence) float64 { return e.screen })
	byShorts := make([]*Evidence, len(finalists))
	for i := range finalists {
		byShorts[i] = &finalists[i]
	}
	slices.SortFunc(byShorts, func(a, b *Evidence) int { return cmp.Compare(a.Short, b.Short) })
	return rounds.Each(ctx, c.Workers, len(finalists), func() func(int) {
		fitter, short := new(contexts.Fitter), new(contexts.Focus)
		return func(i int) {
			e := byShorts[i]
			if p := profileOf(e.ShortForm.Text); p != short.Profile {
				short.Set(p)
			}
			full := profileOf(e.FullForm.Text)
			e.compare(short, full, profileOf)
			e.readLetters(short)
			e.tryPhrases(full, counts)
			e.claimUses(short.Settings, profileOf, rivals[e.Short], fitter)
		}
	})
}

func planContexts(c *text.Corpus, table *term.Table, finalists []Evidence) *contexts.Plan {
	plan := contexts.NewPlan(c, len(finalists))
	for i := range finalists {
		e := &finalists[i]
		plan.WantPair(e.ShortForm, e.FullForm)
		for word := range e.cutWords {
			plan.Want(word, table.Count(word))
		}
		plan.Want(e.headWord(), table.Count(e.headWord()))
	}
	return plan
}

var contextGroup = measure.Group[Evidence]{
	Name: "context",
	Measures: []pairMeasure{
		measure.Amount("left-likeness", func(e *Evidence) float64 { return e.left },
			"likeness of the words before the two forms", "两者前一个词的相似度", "兩者前一個詞的相似度"),
		measure.Amount("right-likeness", func(e *Evidence) float64 { return e.right },
			"likeness of the words after the two forms", "两者后一个词的相似度", "兩者後一個詞的相似度"),
		measure.Amount("both-sides-likeness", func(e *Evidence) float64 { return math.Sqrt(e.left * e.right) },
			"likeness of the neighbours on both sides at once", "两侧邻词同时相似的程度", "兩側鄰詞同時相似的程度"),
		measure.Amount("window-likeness", func(e *Evidence) float64 { return e.window },
			"likeness of the words around the two forms", "两者上下文的相似度", "兩者上下文的相似度"),
		measure.Amount("left-covered", func(e *Evidence) float64 { return e.leftCovered },
			"share of the words before the full form that also precede the abbreviation", "全称的前邻词也见于简称之前的比例", "全稱的前鄰詞也見於簡稱之前的比例"),
		measure.Amount("right-covered", func(e *Evidence) float64 { return e.rightCovered },
			"share of the words after the full form that also follow the abbreviation", "全称的后邻词也见于简称之后的比例", "全稱的後鄰詞也見於簡稱之後的比例"),
		measure.Amount("short-explained", func(e *Evidence) float64 { return e.shortCovered },
			"share of the abbreviation's contexts that the full form explains", "简称的上下文能由全称解释的比例", "簡稱的上下文能由全稱解釋的比例"),
		measure.Amount("left-tags", func(e *Evidence) float64 { return e.leftTags },
			"likeness of the parts of speech before the two forms", "两者前邻词词性的相似度", "兩者前鄰詞詞性的相似度"),
		measure.Amount("right-tags", func(e *Evidence) float64 { return e.rightTags },
			"likeness of the parts of speech after the two forms", "两者后邻词词性的相似度", "兩者後鄰詞詞性的相似度"),
		measure.Amount("short-variety", func(e *Evidence) float64 { return e.shortVariety },
			"variety of the abbreviation's neighbours", "简称邻词的多样性", "簡稱鄰詞的多樣性"),
		measure.Amount("full-variety", func(e *Evidence) float64 { return e.fullVariety },
			"variety of the full form's neighbours", "全称邻词的多样性", "全稱鄰詞的多樣性"),
		measure.Amount("first-word-likeness", func(e *Evidence) float64 { return e.firstWord },
			"likeness of the abbreviation's contexts to those of the first word", "简称与全称首词上下文的相似度", "簡稱與全稱首詞上下文的相似度"),
		measure.Amount("last-word-likeness", func(e *Evidence) float64 { return e.lastWord },
			"likeness of the abbreviation's contexts to those of the last word", "简称与全称末词上下文的相似度", "簡稱與全稱末詞上下文的相似度"),
		measure.Amount("least-word-likeness", func(e *Evidence) float64 { return e.leastWord },
			"likeness of the abbreviation's contexts to those of the least alike word", "简称与全称中最不相似的词的相似度", "簡稱與全稱中最不相似的詞的相似度"),
		measure.Amount("first-word-left", func(e *Evidence) float64 { return e.firstWordLeft },
			"likeness of the words before the abbreviation and before the first word", "简称与全称首词前邻词的相似度", "簡稱與全稱首詞前鄰詞的相似度"),
		measure.Amount("last-word-right", func(e *Evidence) float64 { return e.lastWordRight },
			"likeness of the words after the abbreviation and after the last word", "简称与全称末词后邻词的相似度", "簡稱與全稱末詞後鄰詞的相似度"),
		measure.Amount("best-word-fit", func(e *Evidence) float64 { return e.bestWordFit },
			"how well the abbreviation could stand in for one word of the full form", "简称可替换全称中某个词的程度", "簡稱可替換全稱中某個詞的程度"),
		measure.Amount("head-after-name", func(e *Evidence) float64 { return e.headAfterName },
			"how often the full form's last word follows a name", "全称末词跟在专名之后的比例", "全稱末詞跟在專名之後的比例"),
		measure.Amount("head-variety", func(e *Evidence) float64 { return e.headVariety },
			"variety of the words before the full form's last word", "全称末词前邻词的多样性", "全稱末詞前鄰詞的多樣性"),
		measure.Amount("head-likeness", func(e *Evidence) float64 { return e.headWindow },
			"likeness of the abbreviation's contexts to those of the head word", "简称与全称中心词上下文的相似度", "簡稱與全稱中心詞上下文的相似度"),
		measure.Amount("after-place", func(e *Evidence) float64 { return e.afterPlace },
			"how often the abbreviation follows a place name", "简称跟在地名之后的程度", "簡稱跟在地名之後的程度"),
		measure.Amount("after-skipped", func(e *Evidence) float64 { return e.afterSkipped },
			"how often the abbreviation follows the word that it skips at the front", "简称跟在开头被略去的词之后的程度", "簡稱跟在開頭被略去的詞之後的程度"),
		measure.Amount("before-skipped", func(e *Evidence) float64 { return e.beforeSkipped },
			"how often a word that it skips at the end follows the abbreviation", "末尾被略去的词跟在简称之后的程度", "末尾被略去的詞跟在簡稱之後的程度"),
		measure.Amount("first-word-rate", func(e *Evidence) float64 { return e.firstWordRate },
			"how common the full form's first word is", "全称首词的常用程度", "全稱首詞的常用程度"),
		measure.Amount("best-uses", func(e *Evidence) float64 { return e.bestUses },
			"how well the best tenth of the abbreviation's uses fit the full form", "简称最贴切的一成用例与全称的吻合度", "簡稱最貼切的一成用例與全稱的吻合度"),
		measure.Amount("least-word-lift", func(e *Evidence) float64 { return e.leastLift },
			"how often its least telling word stands near the short form", "全称中关联最弱的词在短词附近出现的程度", "全稱中關聯最弱的詞在短詞附近出現的程度"),
		measure.Amount("best-word-lift", func(e *Evidence) float64 { return e.bestLift },
			"how often its most telling word stands near the short form", "全称中关联最强的词在短词附近出现的程度", "全稱中關聯最強的詞在短詞附近出現的程度"),
		measure.Amount("window-over-chance", func(e *Evidence) float64 { return e.windowLift },
			"how much likelier the words around the full form are near the short form than elsewhere", "全称周围的词在短词附近比别处常见多少", "全稱周圍的詞在短詞附近比別處常見多少"),
		measure.Amount("short-topicality", func(e *Evidence) float64 { return e.topicality },
			"how far the short form keeps to one topic", "短词的话题有多集中", "短詞的話題有多集中"),
		measure.Amount("words-nearby", func(e *Evidence) float64 { return e.wordsNearby },
			"how often the full form's words stand near the abbreviation", "全称各词出现在简称附近的程度", "全稱各詞出現在簡稱附近的程度"),
	},
}
