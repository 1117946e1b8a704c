package miner

import "github.com/suoxie/suoxie/internal/scorecard"

// A curriculum says which rows of a sheet a stage learns from, and how it is fitted.
type curriculum struct {
	// teach returns a row's class and weight. A row without weight is left out.
	teach func(s *sheet, row int, labels labels) (positive bool, weight float64)
	scorecard.Options
	// optional says that the embedded weights will do when there are too few labels.
	optional bool
}

type labels = map[[2]string]Judgement

var curricula = map[string]curriculum{
	stageEdge:       {teachEdge, scorecard.Options{Trees: 100, Depth: 4, Variance: 0.005}, true},
	stageDefinition: {teachRight(0, 0), scorecard.Options{Trees: 100, Depth: 4, Variance: 0.004}, true},
	stageScreen:     {teachRight(1.0/20, 1), scorecard.Options{Trees: 30, Depth: 5, Variance: 0.005}, false},
	stageFirst:      {teachRight(1.0/4, 0.4), scorecard.Options{Trees: 100, Depth: 5, Variance: 0.001}, false},
	stageFinal:      {teachRight(1.0/4, 0.4), scorecard.Options{Trees: 400, Depth: 6, Variance: 0.0005}, false},
	stageKind:       {teachKind, scorecard.Options{Trees: 120, Depth: 4, Variance: 0.005}, true},
}

func (s *sheet) judgement(row int, labels labels) (Judgement, bool) {
	short, full := s.pair(row)
	j, found := labels[[2]string{short, full}]
	return j, found
}

// teachRight teaches which pairs are right. The likely candidates have labels, so nearly all
// others are wrong: a share of them is drawn as easy negatives, to stand for all with some trust.
func teachRight(share, trust float64) func(*sheet, int, labels) (bool, float64) {
	return func(s *sheet, row int, labels labels) (bool, float64) {
		if j, found := s.judgement(row, labels); found {
			return j.Right, 1
		}
		short, full := s.pair(row)
		if float64(mix(hashText(short)+mix(hashText(full)))>>11) < share*(1<<53) {
			return false, trust / share
		}
		return false, 0
	}
}

// teachEdge teaches from the sites that have a right reading: their other readings are wrong.
func teachEdge(s *sheet, row int, labels labels) (bool, float64) {
	from, to := s.rivals(row)
	for rival := from; rival < to; rival++ {
		if j, _ := s.judgement(rival, labels); j.Right {
			own, _ := s.judgement(row, labels)
			return own.Right, 1
		}
	}
	return false, 0
}

func teachKind(s *sheet, row int, labels labels) (bool, float64) {
	j, _ := s.judgement(row, labels)
	return j.Kind == Name, is(j.Right && j.Kind != "")
}

// collect adds the sheet's examples to those of their folds.
func (c curriculum) collect(s *sheet, labels labels, into *[folds][]scorecard.Example) {
	readers := []func(int, []float32){s.reader()}
	if s.alone != nil {
		readers = append(readers, s.alone.reader())
	}
	for row := range s.rows {
		positive, weight := c.teach(s, row, labels)
		if weight == 0 {
			continue
		}
		if s.importance != nil {
			weight *= s.importance(row)
		}
		short, _ := s.pair(row)
		for i, read := range readers {
			values := make([]float32, len(s.columns))
			read(row, values)
			into[foldOf(short)] = append(into[foldOf(short)], scorecard.Example{Values: values, Positive: positive, Weight: weight / float64(1+i)})
		}
	}
}

func countLabelled(sheets []*sheet, labels labels) int {
	found := map[[2]string]bool{}
	for _, s := range sheets {
		for row := range s.rows {
			if _, ok := s.judgement(row, labels); ok {
				short, full := s.pair(row)
				found[[2]string{short, full}] = true
			}
		}
	}
	return len(found)
}
