package sense

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/maxent"
)

// These were chosen by the cross-validation of package expand's test of restoring senses.
const (
	// minContexts is how many contexts must share a feature for it to get weights.
	minContexts = 2
	// minContrast is the least log ratio between senses that is worth a weight.
	minContrast = 1.0
	// smoothing is added to a feature's count with a sense of average size.
	smoothing = 0.2
	variance  = 0.4
	// hintWeight is the log odds that a word of a sense's own name adds to it.
	hintWeight = 1.0
	// sharpening scales the weights: under so tight a prior the model is right more often than it says.
	sharpening = 2
	tolerance  = 0.005
	iterations = 30
)

// Train fits a model to the contexts of each sense's full forms. The key of
// a sense is its best full form, folded. Senses without a context are left out.
//
// All senses weigh the same, however many contexts they have, so a context
// without clues makes none of them likely. The model does not depend on the
// order of the contexts.
func Train(contexts map[string][]Context) (*Model, error) {
	var senses []string
	var samples [][]Context
	for _, name := range slices.Sorted(maps.Keys(contexts)) {
		if len(contexts[name]) > 0 {
			senses = append(senses, name)
			samples = append(samples, slices.SortedFunc(slices.Values(contexts[name]), func(a, b Context) int {
				return slices.Compare(a.Features, b.Features)
			}))
		}
	}
	if len(senses) == 0 {
		return nil, errors.New("train a sense model: no contexts")
	}
	weights := map[uint32][]float64{}
	if len(senses) > 1 {
		var err error
		if weights, err = fit(samples); err != nil {
			return nil, fmt.Errorf("train a sense model: %w", err)
		}
		addHints(weights, senses)
		for _, row := range weights {
			for class := range row {
				row[class] *= sharpening
			}
		}
	}
	return newModel(senses, weights), nil
}

// fit returns each feature's weight for each sense.
func fit(samples [][]Context) (map[uint32][]float64, error) {
	mean := 0.0
	for _, sample := range samples {
		mean += float64(len(sample)) / float64(len(samples))
	}
	features, variances := selectFeatures(samples, mean)
	var events []maxent.Event
	for class, sample := range samples {
		for _, c := range sample {
			events = append(events, maxent.Event{Features: rowsOf(c, features), Class: class, Weight: mean / float64(len(sample))})
		}
	}
	fitted, _, err := maxent.Train(context.Background(), events, len(samples),
		maxent.Options{Variances: variances, Tolerance: tolerance, MaxIterations: iterations})
	if err != nil {
		return nil, err
	}
	weights := make(map[uint32][]float64, len(features))
	for row, feature := range features {
		for class := range samples {
			weights[feature] = append(weights[feature], fitted.Weight(int32(row), class))
		}
	}
	return weights, nil
}

// selectFeatures returns, sorted, the features that recur and tell senses
// apart. Each one's prior variance grows with the square of its contrast, the
// log ratio of its highest rate among the senses to its lowest. With a few
// dozen contexts and thousands of features, that beats one variance for all.
func selectFeatures(samples [][]Context, mean float64) (features []uint32, variances []float64) {
	var uses []uint64 // a feature above the class of a context that has it
	for class, sample := range samples {
		for _, c := range sample {
			for _, feature := range c.Features {
				uses = append(uses, uint64(feature)<<32|uint64(class))
			}
		}
	}
	slices.Sort(uses)
	rates := make([]float64, len(samples))
	for len(uses) > 0 {
		feature, count := uint32(uses[0]>>32), 0
		for class := range rates {
			rates[class] = smoothing / mean
		}
		for ; len(uses) > 0 && uint32(uses[0]>>32) == feature; uses, count = uses[1:], count+1 {
			rates[uint32(uses[0])] += 1 / float64(len(samples[uint32(uses[0])]))
		}
		k := kind(feature >> kindShift)
		if contrast := math.Log(slices.Max(rates) / slices.Min(rates)); count >= minContexts && contrast >= minContrast && k < kinds {
			features = append(features, feature)
			variances = append(variances, variance*trust[k]*contrast*contrast)
		}
	}
	return features, variances
}

// addHints makes the words of a sense's own name count for it, where its
// contexts are too few to show that: 新西兰 speaks for 新元 = 新西兰元.
func addHints(weights map[uint32][]float64, senses []string) {
	for class, name := range senses {
		runes := []rune(name)
		for from := range runes {
			for to := from + 2; to <= len(runes); to++ {
				word := string(runes[from:to])
				if !slices.ContainsFunc(senses, func(other string) bool { return !strings.Contains(other, word) }) {
					continue
				}
				for _, feature := range []uint32{nearWord.feature(word), topicNoun.feature(word)} {
					if weights[feature] == nil {
						weights[feature] = make([]float64, len(senses))
					}
					weights[feature][class] += hintWeight
				}
			}
		}
	}
}
