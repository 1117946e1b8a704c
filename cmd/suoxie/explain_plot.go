package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/suoxie/suoxie/store"
)

// plotUsage draws the share of each month's articles that use each form of a pair.
func plotUsage(ctx context.Context, list *store.Store, pair store.Row, path string) error {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if format != "svg" && format != "png" {
		return usageErrorf("--plot takes a file name that ends in .svg or .png")
	}
	if err := checkOutput(ctx, path, list.Path()); err != nil {
		return err
	}
	if !pair.Listed {
		return withHint(errors.New("only a listed pair has a trend to plot"), "accept it first")
	}
	months, err := list.Usage(ctx, pair.Short.Key, pair.Full.Key)
	if err != nil {
		return err
	}
	if len(months) == 0 {
		return withHint(fmt.Errorf("%s holds no counts by month", list.Path()),
			"mine dated articles; a list from an earlier version gains them with --replace")
	}
	p := plot.New()
	p.Y.Label.Text, p.Legend.Top, p.Legend.Left = "Articles that use the form (%)", true, true
	p.X.Tick.Marker = plot.TickerFunc(monthTicks)
	for _, form := range []struct {
		role, text string
		ink        color.Color
		shape      draw.GlyphDrawer
		docs       func(store.Month) int
	}{
		{"abbreviation", pair.Short.Text, color.RGBA{0, 114, 178, 255}, draw.CircleGlyph{}, func(m store.Month) int { return m.ShortDocs }},
		{"full form", pair.Full.Text, color.RGBA{213, 94, 0, 255}, draw.TriangleGlyph{}, func(m store.Month) int { return m.FullDocs }},
	} {
		var points plotter.XYs
		for _, m := range months {
			if t, err := time.Parse("2006-01", m.Month); err == nil && m.TotalDocs > 0 {
				points = append(points, plotter.XY{X: float64(12*t.Year() + int(t.Month()) - 1), Y: 100 * float64(form.docs(m)) / float64(m.TotalDocs)})
			}
		}
		line, dots, err := plotter.NewLinePoints(points)
		if err != nil {
			return err
		}
		line.Color, dots.Color, dots.Shape = form.ink, form.ink, form.shape
		p.Add(line, dots)
		if format == "svg" { // its viewer has Chinese fonts, and the program has none
			form.role += " " + printable(form.text)
		}
		p.Legend.Add(form.role, line, dots)
	}
	// The room above the lines is the legend's.
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = p.X.Min-0.5, p.X.Max+0.5, 0, 1.2*p.Y.Max
	canvas, err := p.WriterTo(20*vg.Centimeter, 10*vg.Centimeter, format)
	if err != nil {
		return err
	}
	var picture bytes.Buffer
	if _, err := canvas.WriteTo(&picture); err != nil {
		return err
	}
	return replaceFile(path, picture.Bytes())
}

// monthTicks labels up to ten months, which are counted from January of the year 0.
func monthTicks(low, high float64) (ticks []plot.Tick) {
	steps := []int{1, 2, 3, 6, 12, 24, 60, 120, 600, 12000}
	step := steps[slices.IndexFunc(steps, func(step int) bool { return high-low <= float64(10*step) })]
	for month := (int(low)/step + 1) * step; float64(month) <= high; month += step {
		ticks = append(ticks, plot.Tick{Value: float64(month), Label: fmt.Sprintf("%d-%02d", month/12, month%12+1)})
	}
	return ticks
}
