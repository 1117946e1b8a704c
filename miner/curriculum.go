package miner

import (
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
	define.EdgeStage.Name:     {teachEdge, scorecard.Options{Trees: 100, Depth: 4, Variance: 0.005}, true},
	define.TrustStage.Name:    {teachRight(0, 0), scorecard.Options{Trees: 100, Depth: 4, Variance: 0.004}, true},
	evidence.ScreenStage.Name: {teachRight(1.0/20, 1), scorecard.Options{Trees: 30, Depth: 5, Variance: 0.005}, false},
	evidence.FirstStage.Name:  {teachRight(1.0/4, 0.4), scorecard.Options{Trees: 100, Depth: 5, Variance: 0.001}, false},
	evidence.FinalStage.Name:  {teachRight(1.0/4, 0.4), scorecard.Options{Trees: 400, Depth: 6, Variance: 0.0005}, false},
	kindStage.Name:            {teachKind, scorecard.Options{Trees: 120, Depth: 4, Variance: 0.005}, true},
}

func judgement(s *measure.Sheet, row int, labels labels) (Judgement, bool) {
	short, full := s.Pair(row)
	j, found := labels[[2]string{short, full}]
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

// collect adds the sheet's examples to those of their folds.
func (c curriculum) collect(s *measure.Sheet, labels labels, into *[folds][]scorecard.Example) {
	readers := []func(int, []float32){s.Reader()}
	if s.Alone != nil {
		readers = append(readers, s.Alone.Reader())
	}
	for row := range s.Rows {
		positive, weight := c.teach(s, row, labels)
		if weight == 0 {
			continue
		}
		if s.Importance != nil {
			weight *= s.Importance(row)
		}
		short, _ := s.Pair(row)
		for i, read := range readers {
			values := make([]float32, len(s.Columns))
			read(row, values)
			into[foldOf(short)] = append(into[foldOf(short)], scorecard.Example{Values: values, Positive: positive, Weight: weight / float64(1+i)})
		}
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
