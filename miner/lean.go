package miner

import (
	"math"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// salient names the lean among a pair's evidence.
const salient = "salience"

// defaultLean is the lean of a newly trained model.
const defaultLean = 10

// leaningScores returns the pairs' probabilities, with their odds raised by what a list loses without
// them, and lowered a little where that is nothing. So a list spends its few errors where they buy most.
func leaningScores(inferred []evidence.Evidence, words *text.Vocabulary, lean float64) []float64 {
	const usualWorth = 0.026
	best := map[uint32]*evidence.Evidence{}
	for i := range inferred {
		if e := &inferred[i]; best[e.Short] == nil || e.Score > best[e.Short].Score {
			best[e.Short] = e
		}
	}
	scores := make([]float64, len(inferred))
	for i := range inferred {
		e := &inferred[i]
		scores[i] = leaned(e.Score, 1+lean*(worth(e, best[e.Short], words)-usualWorth))
	}
	return scores
}

// worth is 1 for the likeliest full form of a word that readers meet often and take for an
// abbreviation. It is near 0 for a rare or plain word, and for a full form far behind the best,
// unless that is another sense which many of the articles have.
func worth(e, best *evidence.Evidence, words *text.Vocabulary) float64 {
	const commonRate = 3e-5
	commonDocs := min(max(words.Articles, 100), 400)
	common := min(1, measure.Ratio(e.ShortForm.Docs, commonDocs), float64(e.ShortForm.Count)/words.Tokens/commonRate)
	part := math.Exp(2 * (measure.Logit(e.Score) - measure.Logit(best.Score)))
	if !han.SameSense(e.ShortForm.Text, e.FullForm.Text, best.FullForm.Text, false) {
		part = max(part, measure.Ratio(e.Both, e.ShortForm.Docs))
	}
	return math.Sqrt(common) * math.Pow(e.Salience, 0.7) * part
}

// leaned multiplies the odds of a probability, but lifts no pair that is likelier wrong than right to the
// default threshold. Past that a gain counts for little, so that a higher threshold still gives a surer list.
func leaned(p, factor float64) float64 {
	const damping = 5
	factor = min(factor, DefaultMinScore/(1-DefaultMinScore))
	q := factor * p / (1 + (factor-1)*p)
	return min(q, max(p, DefaultMinScore+(q-DefaultMinScore)/damping))
}
