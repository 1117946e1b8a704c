package score

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Series is one list in a plot.
type Series struct {
	Name  string
	Curve []Point
	Bands []Band
}

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = []color.RGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255},
	{204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255},
}

// Plot draws precision against yield and, beside it, calibration. The format is "svg" or "png".
func Plot(w io.Writer, format string, lists []Series) error {
	const width, height = 26 * vg.Centimeter, 11 * vg.Centimeter
	var canvas vg.CanvasWriterTo
	switch format {
	case "svg":
		canvas = vgsvg.New(width, height)
	case "png":
		canvas = vgimg.PngCanvas{Canvas: vgimg.New(width, height)}
	default:
		return fmt.Errorf("cannot draw a plot as %q: use svg or png", format)
	}

	yield := newPanel("Precision against yield", "Yield (abbreviations with a right row)", "Precision (%)")
	calibration := newPanel("Calibration, with 95% intervals", "Mean score of the band (%)", "Right rows (%)")
	ideal := plotter.NewFunction(func(x float64) float64 { return x })
	ideal.Dashes = []vg.Length{3, 3}
	calibration.Add(ideal)
	for i, list := range lists {
		ink := palette[i%len(palette)]
		if err := addCurve(yield, list, ink); err != nil {
			return err
		}
		if err := addBands(calibration, list.Bands, ink); err != nil {
			return err
		}
	}
	yield.X.Min, yield.Y.Max = 0, 100
	lowest := min(calibration.X.Min, calibration.Y.Min, 90)
	calibration.X.Min, calibration.Y.Min, calibration.X.Max, calibration.Y.Max = lowest, lowest, 100, 100

	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	const pad = 4 * vg.Millimeter
	tiles := draw.Tiles{Rows: 1, Cols: 2, PadX: 2 * pad, PadLeft: pad, PadRight: pad, PadTop: pad, PadBottom: pad}
	yield.Draw(tiles.At(page, 0, 0))
	calibration.Draw(tiles.At(page, 1, 0))
	_, err := canvas.WriteTo(w)
	return err
}

func newPanel(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Legend.Left = true
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(roundTicks), plot.TickerFunc(roundTicks)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{225}, color.Gray{225}
	p.Add(grid)
	return p
}

// roundTicks labels up to ten whole, round numbers. The default labels three, too few to read a figure from.
func roundTicks(low, high float64) []plot.Tick {
	step := 1.0
	for i := 0; (high-low)/step > 10; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	var ticks []plot.Tick
	for v := math.Ceil(low/step) * step; v <= high; v += step {
		ticks = append(ticks, plot.Tick{Value: v, Label: strconv.Itoa(int(v))})
	}
	return ticks
}

func addCurve(p *plot.Plot, list Series, ink color.Color) error {
	// Among the first few rows, one error would swing the curve off the scale.
	const fewestRows = 50
	var xys plotter.XYs
	for i, point := range list.Curve {
		if point.Precision.Total >= fewestRows || i == len(list.Curve)-1 {
			xys = append(xys, plotter.XY{X: float64(point.Yield), Y: 100 * point.Precision.Value()})
		}
	}
	if len(xys) == 0 {
		return nil
	}
	line, whole, err := plotter.NewLinePoints(xys)
	if err != nil {
		return err
	}
	line.Color, line.Width = ink, 1.5
	whole.XYs, whole.Color, whole.Shape = xys[len(xys)-1:], ink, draw.CircleGlyph{}
	p.Add(line, whole)
	p.Legend.Add(list.Name, line)
	return nil
}

func addBands(p *plot.Plot, bands []Band, ink color.Color) error {
	if len(bands) == 0 {
		return nil
	}
	var data struct {
		plotter.XYs
		plotter.YErrors
	}
	for _, b := range bands {
		value := b.Precision.Value()
		low, high := b.Precision.Interval()
		data.XYs = append(data.XYs, plotter.XY{X: 100 * b.MeanScore, Y: 100 * value})
		data.YErrors = append(data.YErrors, struct{ Low, High float64 }{100 * (value - low), 100 * (high - value)})
	}
	line, dots, err := plotter.NewLinePoints(data)
	if err != nil {
		return err
	}
	bars, err := plotter.NewYErrorBars(data)
	if err != nil {
		return err
	}
	line.Color, dots.Color, bars.Color, dots.Shape = ink, ink, ink, draw.CircleGlyph{}
	bars.Width = 0.5
	p.Add(bars, line, dots)
	return nil
}
