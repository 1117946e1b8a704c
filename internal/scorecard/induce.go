package scorecard

import (
	"cmp"
	"context"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// learningRate is the share of a tree's correction that the next trees take as made.
	learningRate = 0.12
	// damping keeps a conjunction with few rows from seeming to gain much.
	damping = 20
	// Each tree sees a share of the columns and of the rows, so that the trees differ.
	columnShare = 0.3
	rowShare    = 0.6
)

// A pull sums the first and second derivatives of some rows' log likelihood.
type pull struct{ slope, curve float64 }

func (p pull) plus(q pull) pull  { return pull{p.slope + q.slope, p.curve + q.curve} }
func (p pull) minus(q pull) pull { return pull{p.slope - q.slope, p.curve - q.curve} }

// gain is twice what a feature of these rows would add to the log likelihood, to second order.
func (p pull) gain() float64 { return p.slope * p.slope / (p.curve + damping) }

// induce finds conjunctions, each tree those that gain most given the trees before it.
// It only proposes features: the weights that it works with are thrown away.
func induce(ctx context.Context, columns []Binned, rows [][]uint8, examples []Example, opts Options) []Tree {
	var mass [2]float64
	targets := make([]float64, len(examples))
	for i, e := range examples {
		if e.Positive {
			targets[i] = 1
		}
		mass[int(targets[i])] += e.Weight
	}
	odds := slices.Repeat([]float64{math.Log(mass[1] / mass[0])}, len(rows))
	g := grower{columns: columns, rows: rows, pulls: make([]pull, len(rows))}
	random := rand.New(rand.NewPCG(1, opts.Seed))
	var trees []Tree
	var members []int32
	for len(trees) < opts.Trees && ctx.Err() == nil {
		members = members[:0]
		for i := range examples {
			if random.Float64() < rowShare {
				p, weight := sigmoid(odds[i]), examples[i].Weight
				g.pulls[i], members = pull{weight * (targets[i] - p), weight * p * (1 - p)}, append(members, int32(i))
			}
		}
		g.offered = offer(columns, opts.Seed<<32+uint64(len(trees)))
		questions := 1<<opts.Depth - 1
		t := Tree{Columns: make([]uint8, questions), Bins: make([]uint64, questions), Weights: make([]float32, 2*questions+1)}
		g.grow(&t, 0, members, g.count(members))
		for i, bins := range rows {
			odds[i] += learningRate * float64(t.Weights[t.leaf(bins)])
		}
		trees = append(trees, t)
	}
	return trees
}

// offer draws the columns that a tree may ask about. A column's lot depends on its name alone,
// so adding or deleting one leaves the draws of the others as they were.
func offer(columns []Binned, tree uint64) (offered []int) {
	for i, c := range columns {
		if len(c.Cuts) > 0 && rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(c.Name))), tree)).Float64() < max(columnShare, 4/float64(len(columns))) {
			offered = append(offered, i)
		}
	}
	slices.SortFunc(offered, func(a, b int) int { return cmp.Compare(columns[a].Name, columns[b].Name) })
	return offered
}

type grower struct {
	columns []Binned
	rows    [][]uint8
	pulls   []pull
	offered []int // the columns that the tree may ask about
}

// A histogram holds the pull of some rows in each bin of each offered column.
type histogram [][maxBins]pull

func (g *grower) count(members []int32) histogram {
	counts := make(histogram, len(g.offered))
	for _, i := range members {
		bins, p := g.rows[i], g.pulls[i]
		for h, column := range g.offered {
			cell := &counts[h][bins[column]%maxBins]
			*cell = cell.plus(p)
		}
	}
	return counts
}

// grow fills the node and those below it. It reorders the members, and uses their histogram up.
func (g *grower) grow(t *Tree, node int, members []int32, counts histogram) {
	var total pull
	for _, i := range members {
		total = total.plus(g.pulls[i])
	}
	if node >= len(t.Columns) {
		t.Weights[node] = float32(total.slope / (total.curve + damping))
		return
	}
	best := total.gain()
	for h, column := range g.offered {
		if bins, gain := g.columns[column].question(&counts[h], total); gain > best {
			best, t.Columns[node], t.Bins[node] = gain, uint8(column), bins
		}
	}
	no := 0
	for at, i := range members {
		if t.child(node, g.rows[i]) == 2*node+1 {
			members[no], members[at], no = i, members[no], no+1
		}
	}
	sides := [2][]int32{members[:no], members[no:]}
	var below [2]histogram
	if 2*node+1 < len(t.Columns) {
		// The larger side has what the smaller leaves.
		small := min(1, 2*no/(len(members)+1))
		below[small], below[1-small] = g.count(sides[small]), counts
		for h := range counts {
			for bin := range g.columns[g.offered[h]].Weights {
				counts[h][bin] = counts[h][bin].minus(below[small][h][bin])
			}
		}
	}
	g.grow(t, 2*node+1, sides[0], below[0])
	g.grow(t, 2*node+2, sides[1], below[1])
}

// question returns the set of bins that best parts the rows, and the gain of the two parts.
func (b *Binned) question(histogram *[maxBins]pull, total pull) (best uint64, bestGain float64) {
	order := make([]int, len(b.Weights))
	for bin := range order {
		order[bin] = bin
	}
	if b.Unordered {
		lean := func(bin int) float64 { return histogram[bin].slope / (histogram[bin].curve + damping) }
		slices.SortStableFunc(order, func(x, y int) int { return cmp.Compare(lean(x), lean(y)) })
	}
	var bins uint64
	var inside pull
	for _, bin := range order[:len(order)-1] {
		bins, inside = bins|1<<bin, inside.plus(histogram[bin])
		outside := total.minus(inside)
		if gain := inside.gain() + outside.gain(); gain > bestGain && min(inside.curve, outside.curve) > 2 {
			best, bestGain = bins, gain
		}
	}
	return best, bestGain
}
