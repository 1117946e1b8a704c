package miner

import (
	"maps"
	"slices"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A curriculum says which rows of a sheet a stage learns from, and how it is fitted.
type curriculum struct {
	// teach returns a row's class and weight. A row without weight is left out.
	teach func(s *measure.Sheet, row int, labels labels) (positive bool, weight float64)
	scorecard.Options
	// optional says that the embedded weights will do when there are too few labels.
	optional bool
}

type labels = map[[2]string]Judgement

var curricula = map[string]curriculum{
	define.EdgeWordsStage.Name:       {teachEdge, scorecard.Options{Variance: 0.3, Iterations: 30}, true},
	define.EdgeStage.Name:            {teachEdge, scorecard.Options{Trees: 80, Depth: 5, Variance: 0.005, Iterations: 30}, true},
	define.FormationStage.Name:       {teachRight(0, 0), scorecard.Options{Variance: 0.035, Iterations: 60}, true},
	define.TrustStage.Name:           {teachRight(0, 0), scorecard.Options{Trees: 140, Depth: 5, Variance: 0.0012, Iterations: 16}, true},
	evidence.FormationStage.Name:     {teachRight(1.0/100, 1.0/200), scorecard.Options{Variance: 0.12, Iterations: 35}, false},
	evidence.ScreenStage.Name:        {teachRight(1.0/120, 0.4), scorecard.Options{Trees: 30, Depth: 5, Variance: 0.005, Iterations: 25}, false},
	evidence.WordingStage.Name:       {teachRight(0, 0), scorecard.Options{Variance: 0.1, Iterations: 50}, false},
	evidence.FirstStage.Name:         {teachRight(1.0/15, 0.1), scorecard.Options{Trees: 70, Depth: 6, Variance: 0.001, Iterations: 10}, false},
	evidence.FinalStage.Name:         {teachRight(1.0/15, 0.1), scorecard.Options{Trees: 220, Depth: 6, Variance: 0.0004, Iterations: 9}, false},
	evidence.SalienceWordsStage.Name: {teachSalience, scorecard.Options{Variance: 0.15, Iterations: 40}, true},
	evidence.SalienceStage.Name:      {teachSalience, scorecard.Options{Trees: 50, Depth: 5, Variance: 0.002, Iterations: 10}, true},
	kindWordsStage.Name:              {teachKind, scorecard.Options{Variance: 0.03, Iterations: 25}, true},
	kindStage.Name:                   {teachKind, scorecard.Options{Trees: 60, Depth: 5, Variance: 0.005, Iterations: 25}, true},
}

func judgement(s *measure.Sheet, row int, labels labels) (Judgement, bool) {
	short, full := s.Pair(row)
	j, found := labels[[2]string{short, full}]
	if !found {
		j, found = labels[[2]string{short, ""}]
	}
	return j, found
}

// teachRight teaches which pairs are right. The likely candidates have labels, so nearly all
// others are wrong: a share of them is drawn as easy negatives, to stand for all with some trust.
func teachRight(share, trust float64) func(*measure.Sheet, int, labels) (bool, float64) {
	return func(s *measure.Sheet, row int, labels labels) (bool, float64) {
		if j, found := judgement(s, row, labels); found {
			return j.Right, 1
		}
		short, full := s.Pair(row)
		if float64(text.Mix(text.Hash(short)+text.Mix(text.Hash(full)))>>11) < share*(1<<53) {
			return false, trust / share
		}
		return false, 0
	}
}

// teachEdge teaches from the sites that have a right reading: their other readings are wrong.
func teachEdge(s *measure.Sheet, row int, labels labels) (bool, float64) {
	from, to := s.Rivals(row)
	for rival := from; rival < to; rival++ {
		if j, _ := judgement(s, rival, labels); j.Right {
			own, _ := judgement(s, row, labels)
			return own.Right, 1
		}
	}
	return false, 0
}

func teachKind(s *measure.Sheet, row int, labels labels) (bool, float64) {
	j, _ := judgement(s, row, labels)
	return j.Kind == Name, measure.Is(j.Right && j.Kind != "")
}

func teachSalience(s *measure.Sheet, row int, labels labels) (bool, float64) {
	j, _ := judgement(s, row, labels)
	return j.Salient, measure.Is(j.Right && j.Graded)
}

// sampleWeight is that of a row from a sample of a corpus, which mostly repeats a pair of the whole.
const sampleWeight = 0.35

// collect returns the sheets' examples by fold. The first so many are of whole corpora.
func (c curriculum) collect(sheets []*measure.Sheet, wholes int, labels labels) (lessons [folds][]scorecard.Example) {
	if ofPairs := sheets[0].OfPairs; ofPairs != nil {
		pairs := slices.SortedFunc(maps.Keys(labels), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
		sheets = []*measure.Sheet{ofPairs(slices.DeleteFunc(pairs, func(p [2]string) bool { return !han.IsSubsequence(p[0], p[1]) }))}
	}
	seen := map[[2]string]bool{} // the examples that have marks
	for i, s := range sheets {
		describe := describer(s)
		for row := range s.Rows {
			positive, weight := c.teach(s, row, labels)
			if weight == 0 {
				continue
			}
			if s.Importance != nil {
				weight *= s.Importance(row) * max(sampleWeight, measure.Is(i < wholes))
			}
			if s.Favour != nil && positive {
				weight *= s.Favour(row)
			}
			short, full := s.Pair(row)
			example, lesson := scorecard.Example{Positive: positive, Weight: weight}, &lessons[foldOf(short)]
			if s.Marker != nil {
				// A pair's words are the same in every corpus, so it is one example.
				if seen[[2]string{short, full}] {
					continue
				}
				if _, labelled := judgement(s, row, labels); labelled || s.Rivals != nil {
					example.Witness = short
				}
				seen[[2]string{short, full}] = true
			}
			*lesson = append(*lesson, describe(row, example)...)
		}
	}
	return lessons
}

// describer returns the function that gives an example the features of a row.
func describer(s *measure.Sheet) func(row int, e scorecard.Example) []scorecard.Example {
	if s.Marker != nil {
		mark := s.Marker()
		return func(row int, e scorecard.Example) []scorecard.Example {
			e.Marks = mark(row, nil)
			return []scorecard.Example{e}
		}
	}
	readers := []func(int, []float32){s.Reader()}
	if s.Alone != nil {
		readers = append(readers, s.Alone.Reader())
	}
	return func(row int, e scorecard.Example) (examples []scorecard.Example) {
		for _, read := range readers {
			e.Values = make([]float32, len(s.Columns))
			read(row, e.Values)
			examples = append(examples, e)
			e.Weight /= 2
		}
		return examples
	}
}

func countLabelled(sheets []*measure.Sheet, labels labels) int {
	found := map[[2]string]bool{}
	for _, s := range sheets {
		for row := range s.Rows {
			if _, ok := judgement(s, row, labels); ok {
				short, full := s.Pair(row)
				found[[2]string{short, full}] = true
			}
		}
	}
	return len(found)
}
