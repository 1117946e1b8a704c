package measure

import (
	"math"
)

type number interface {
	~int | ~uint8 | ~uint32 | ~float32 | ~float64
}

// Ratio returns a/b, or 0 if b is.
func Ratio[A, B number](a A, b B) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// Is is [Count] as a measure.
func Is(condition bool) float64 { return float64(Count(condition)) }

// Logit returns the log odds of a probability.
func Logit(p float64) float64 {
	p = min(max(p, 1e-6), 1-1e-6)
	return math.Log(p / (1 - p))
}

// Absent is the value of a measure that does not apply. It is below all others.
const Absent = -99

// Count is 1 where the condition holds, and else 0.
func Count(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}

// Smoothed returns a share that stays near a half while the whole is small.
func Smoothed(part, whole uint32) float64 { return (float64(part) + 0.5) / (float64(whole) + 1) }
