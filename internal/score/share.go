package score

import (
	"fmt"
	"math"
)

// A Share counts the right and the unjudged among a total.
type Share struct{ Right, Unjudged, Total int }

// Add counts one row that has the given label.
func (s *Share) Add(label Label) {
	s.Count(label.Right())
	if label == Unjudged {
		s.Unjudged++
	}
}

// Count counts one case whose outcome is known.
func (s *Share) Count(right bool) {
	s.Total++
	if right {
		s.Right++
	}
}

// Value is the share known to be right, or 0 of an empty total.
func (s Share) Value() float64 { return float64(s.Right) / float64(max(s.Total, 1)) }

// Interval returns the 95% Wilson interval. Its low end takes every unjudged row
// as wrong, and its high end takes every one as right.
func (s Share) Interval() (low, high float64) {
	return wilson(s.Right, s.Total), 1 - wilson(s.Total-s.Right-s.Unjudged, s.Total)
}

// String gives the share with its interval, as in "81% (72–87)".
func (s Share) String() string {
	if s.Total == 0 {
		return "-"
	}
	low, high := s.Interval()
	return fmt.Sprintf("%.0f%% (%.0f–%.0f)", 100*s.Value(), 100*low, 100*high)
}

// wilson returns the low end of the 95% Wilson score interval.
func wilson(successes, trials int) float64 {
	if successes == 0 {
		return 0
	}
	const z = 1.959964
	k, n := float64(successes), float64(trials)
	return (k + z*z/2 - z*math.Sqrt(k*(n-k)/n+z*z/4)) / (n + z*z)
}
