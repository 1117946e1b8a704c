package store

import (
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/suoxie/suoxie/miner"
)

// A pair's features and a form's periods are one JSON value each, which the views unfold.
// As rows of their own they would be nine in ten of all rows, and most of the time of saving.

func evidenceJSON(evidence []miner.Evidence) string {
	return arrayJSON(evidence, func(out []byte, e miner.Evidence) []byte {
		out = appendString(append(out, '['), e.Feature)
		out = appendNumber(append(out, ','), e.Value)
		return append(appendNumber(append(out, ','), e.Weight), ']')
	})
}

func periodsJSON(periods []miner.Period) string {
	return arrayJSON(periods, func(out []byte, p miner.Period) []byte {
		out = appendString(append(out, '['), p.Month)
		out = appendString(append(out, ','), p.Category)
		return append(strconv.AppendInt(append(out, ','), int64(p.Docs), 10), ']')
	})
}

func integersJSON(numbers []uint64) string {
	return arrayJSON(numbers, func(out []byte, n uint64) []byte { return strconv.AppendInt(out, int64(n), 10) })
}

func namesJSON(names []string) string { return arrayJSON(names, appendString) }

func arrayJSON[T any](items []T, appendItem func([]byte, T) []byte) string {
	out := append(make([]byte, 0, 48*len(items)+2), '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, item)
	}
	return string(append(out, ']'))
}

func appendString(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // it replaces the invalid bytes that it reports
	return out
}

// appendNumber keeps the precision of the miner's measures, and writes 0 for what JSON cannot hold.
func appendNumber(out []byte, v float64) []byte {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		v = 0
	}
	return strconv.AppendFloat(out, v, 'g', -1, 32)
}
