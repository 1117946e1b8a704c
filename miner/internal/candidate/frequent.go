package candidate

import (
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// minFrequentDocs is the number of articles from which a short form is frequent.
const minFrequentDocs = 4

// everydayWord is the commonness of a word that the segmenter's dictionary has seen eight thousand times.
const everydayWord = 13

// isFrequent picks the short forms that readers meet, for which it pays to look further.
func isFrequent(f *term.Form) bool {
	if f.Docs < minFrequentDocs || !f.CanBeShort() {
		return false
	}
	return f.TokenCount() == 1 || !f.LinkAtEdge && measure.Ratio(f.Count, min(f.Head, f.Tail)) >= 0.01
}

// admitFrequent gives frequent short forms the shapes that the rules refuse (政院, 国民党, 政协),
// and the full forms that stand only in other articles.
func admitFrequent(p *Proposal) (meetings uint8, admitted bool) {
	full, skipped, length := p.FullForm, p.Cuts[align.KeptNone], int(p.ShortForm.Length)
	switch {
	case splitsAlphanums(p):
		return 0, false
	case p.Consecutive():
		return 0, p.UsesAlone() >= minFrequentDocs && isTrimmedName(p)
	case full.TokenCount() == 1:
		return 0, true
	case skipped == 0:
		return 0, full.Support() > 1 || full.TokenCount() <= length
	case !full.LastTag.IsNominal():
		return 0, false
	case length > 2 && skipped == 1:
		return 0, p.SkippedFront == 0 || full.Support() > 1
	case length > 2 && skipped == 2 && p.SkippedEnd == 2 && full.FirstTag.IsProper():
		return 0, true
	case length > 2 && skipped <= length && full.Support() > 2 && p.SkippedEnd <= 1:
		return 0, p.SkippedFront == 0 || full.FirstTag.IsProper()
	}
	return 1, full.Support() > 1 && full.FirstTag.IsProper() && skipped <= length+2
}

// isTrimmedName picks, among the many phrases that hold a word, those that it could stand for:
// a longer word, or a name of which it is the start or the end.
func isTrimmedName(p *Proposal) bool {
	short, full := p.ShortForm, p.FullForm
	switch {
	case full.TokenCount() == 1:
		return true
	case full.Support() < 3 || short.TokenCount() > 2 || short.TokenCount() == 1 && short.Commonness > everydayWord:
		return false
	case full.Length == short.Length+1:
		return full.TokenCount() == 2 && full.LastTag.IsNominal()
	case p.KeepsLast():
		return p.SkippedFront <= 3 && (full.FirstTag.IsProper() && 50*full.Count >= short.Count || full.Support() >= 10 && 5*full.Count >= short.Count)
	}
	return p.Kept&1 != 0 && full.LastTag.IsNominal() && full.TokenCount() <= 3 && (short.FirstTag.IsProper() || short.FirstTag == text.TagUnknown || p.First != align.KeptWhole)
}
