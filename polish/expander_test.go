package polish

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func newExpander(t testing.TB, opts Options) *Expander {
	t.Helper()
	e, err := New(opts)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

var marked = regexp.MustCompile(`\{([^|}]*)\|([^}]*)\}`)

// sentences returns the lines of testdata/sentences.txt, as written and as read.
func sentences(t testing.TB) (written, read []string) {
	t.Helper()
	text, err := os.ReadFile("testdata/sentences.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			written, read = append(written, marked.ReplaceAllString(line, "$1")), append(read, marked.ReplaceAllString(line, "$2"))
		}
	}
	return written, read
}

func TestSentencesAreReadAsASpeakerWould(t *testing.T) {
	e := newExpander(t, DefaultOptions())
	written, read := sentences(t)
	for i, text := range written {
		if got := e.Expand(text); got != read[i] {
			t.Errorf("\n got %s\nwant %s", got, read[i])
		}
	}
}

func TestDecomposedLettersAndHardSpacesReadTheSame(t *testing.T) {
	e := newExpander(t, DefaultOptions())
	got := e.Expand("\ufeffKościół s\u0301w.\u00a0Anny kosztował 10\u00a0002\u00a0zł.\r\n")
	if want := "\ufeffKościół świętej\u00a0Anny kosztował 10\u00a0002\u00a0złote.\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColourCodesAreNoMetres(t *testing.T) {
	got := newExpander(t, DefaultOptions()).Expand("Ma \x1b[1m2 m\x1b[0m")
	if want := "Ma \x1b[1m2 metry\x1b[0m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappedLinesShareTheirContext(t *testing.T) {
	got := newExpander(t, Options{Wrapped: true}).Expand("Mieszkam przy ul.\nDługiej od 2005\nr.\n\nDom ma 2\nm")
	if want := "Mieszkam przy ulicy\nDługiej od 2005\nroku.\n\nDom ma 2\nmetry"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDoubtfulAbbreviationsAreLeftAlone(t *testing.T) {
	const text = "Dziś np. ul. Długiej"
	if got, want := newExpander(t, Options{MinProbability: 1}).Expand(text), "Dziś na przykład ul. Długiej"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyTextGivesOrderedExpansionsOfItsOwnBytes(t *testing.T) {
	var abbreviations []string
	for _, s := range theTable().senses {
		abbreviations = append(abbreviations, s.written, capitalize(s.written), strings.ToUpper(s.written))
	}
	piece := rapid.OneOf(
		rapid.SampledFrom(abbreviations),
		rapid.SampledFrom([]string{" ", " ", "\n", ".", "/", "-", "(", ")", ",", "„", "\xff", "1", "2,5", "1990", "XX", "w", "Anny", "Nowak", "J."}),
		rapid.StringN(0, 2, -1),
	)
	spaced := rapid.Custom(func(t *rapid.T) string {
		return piece.Draw(t, "piece") + rapid.SampledFrom([]string{"", " ", " "}).Draw(t, "space")
	})
	rapid.Check(t, func(rt *rapid.T) {
		e := newExpander(t, Options{Wrapped: rapid.Bool().Draw(rt, "wrapped")})
		text := strings.Join(rapid.SliceOfN(spaced, 0, 200).Draw(rt, "pieces"), "")
		found, end := e.Find(text), 0
		for _, x := range found {
			if x.Start < end || x.End <= x.Start || x.Abbreviation != text[x.Start:x.End] ||
				x.Text == "" || !utf8.ValidString(x.Text) || !(x.Probability > 0 && x.Probability <= 1) {
				rt.Fatalf("bad expansion %+v", x)
			}
			end = x.End
		}
		if got := Apply(text, found); strings.Count(got, "\n") != strings.Count(text, "\n") || !strings.HasSuffix(got, text[end:]) {
			rt.Fatalf("%q became %q", text, got)
		}
	})
}

func TestConcurrentCallsAgree(t *testing.T) {
	e := newExpander(t, DefaultOptions())
	written, _ := sentences(t)
	text := strings.Join(written, "\n")
	var results [3][]Expansion
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i] = e.Find(text) })
	}
	group.Wait()
	if !slices.Equal(results[0], results[1]) || !slices.Equal(results[0], results[2]) {
		t.Error("the results differ")
	}
}

// BenchmarkExpand reads text in which about one word in five is abbreviated.
func BenchmarkExpand(b *testing.B) {
	e := newExpander(b, DefaultOptions())
	written, _ := sentences(b)
	text := strings.Join(written, "\n")
	for b.Loop() {
		e.Expand(text)
	}
	b.ReportMetric(float64(b.N*len(strings.Fields(text)))/b.Elapsed().Seconds(), "words/s")
}
