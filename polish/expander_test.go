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
	return markedLines(t, "testdata/sentences.txt")
}

func markedLines(t testing.TB, path string) (written, read []string) {
	t.Helper()
	text, err := os.ReadFile(path)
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
	checkReadings(t, DefaultOptions(), "testdata/sentences.txt")
}

func TestNumbersAreReadAsASpeakerWould(t *testing.T) {
	opts := DefaultOptions()
	opts.Numbers = true
	checkReadings(t, opts, "testdata/numbers.txt")
}

func checkReadings(t *testing.T, opts Options, path string) {
	t.Helper()
	e := newExpander(t, opts)
	written, read := markedLines(t, path)
	for i, text := range written {
		if got := e.Expand(text); got != read[i] {
			t.Errorf("\n got %s\nwant %s", got, read[i])
		}
	}
}

func TestADoubtfulLetterIsLeftAloneByDefault(t *testing.T) {
	const text = "Hotel Pod Lipą (d. Zacisze)"
	if got := newExpander(t, DefaultOptions()).Expand(text); got != text {
		t.Errorf("by default got %q", got)
	}
	if got := newExpander(t, Options{}).Expand(text); !strings.Contains(got, "(dawn") {
		t.Errorf("asked always to answer, got %q", got)
	}
}

func TestASenseThatThePassageSpellsOutIsLikelier(t *testing.T) {
	m, err := Embedded()
	if err != nil {
		t.Fatal(err)
	}
	sala := func(text string) float64 {
		p := scan(text)
		i := p.tokenAt(strings.Index(text, "s. "))
		options := p.options(i)
		k := slices.IndexFunc(options, func(o option) bool { return o.lemma() == "sala" })
		_, probability := bestOption(m.senses, p.senseFeatures(i, options)[k:k+1], true)
		return probability
	}
	if with, without := sala("Są dwie sale, a my mamy s. 25"), sala("Są dwie rzeczy, a my mamy s. 25"); with <= without {
		t.Errorf("%.2f with the word, %.2f without", with, without)
	}
}

func TestALongLineReadsLikeItsSentences(t *testing.T) {
	const sentence = "Zażółć gęślą jaźń przy ul. Długiej, bo w 2005 r. kosztowało to $5 mln i 23-proc. podatek. "
	opts := DefaultOptions()
	opts.Numbers = true
	e := newExpander(t, opts)
	n := 2*windowSize/len(sentence) + 10
	want := strings.Repeat(e.Expand(sentence), n)
	for shift := 0; shift < len(sentence); shift += 11 {
		pad := strings.Repeat(" ", shift)
		if e.Expand(pad+strings.Repeat(sentence, n)) != pad+want {
			t.Errorf("the reading differs after %d spaces", shift)
		}
	}
}

func TestAModelOfTheFirstReleaseReadsNewWordsAndNumbers(t *testing.T) {
	opts := DefaultOptions()
	var err error
	if opts.Model, err = Load(os.DirFS("testdata/model-1")); err != nil {
		t.Fatal(err)
	}
	opts.Numbers = true
	got := newExpander(t, opts).Expand("Przy ul. Długiej o. Jan dał p. Marii 2 £ (zob. s. 117).")
	if want := "Przy ulicy Długiej ojciec Jan dał pani Marii dwa funty (zobacz strona sto siedemnasta)."; got != want {
		t.Errorf("got %q, want %q", got, want)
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
		rapid.SampledFrom(strings.Fields("0 2 21 90 1000 007 5-7 17.30 2:1 1/2 3.05.2020 0,0001 999999999999999 I V II $ % z o po i do między lata rok maja godz. osób dzieci nich letni tys. tel. :")),
		rapid.StringN(0, 2, -1),
	)
	spaced := rapid.Custom(func(t *rapid.T) string {
		return piece.Draw(t, "piece") + rapid.SampledFrom([]string{"", " ", " "}).Draw(t, "space")
	})
	rapid.Check(t, func(rt *rapid.T) {
		e := newExpander(t, Options{Wrapped: rapid.Bool().Draw(rt, "wrapped"), Numbers: rapid.Bool().Draw(rt, "numbers")})
		text := strings.Join(rapid.SliceOfN(spaced, 0, 200).Draw(rt, "pieces"), "")
		found, end := e.Find(text), 0
		for _, x := range found {
			if x.Start < end || x.End <= x.Start || x.Abbreviation != text[x.Start:x.End] ||
				x.Text == "" || strings.Contains(" "+x.Text+" ", "  ") || !utf8.ValidString(x.Text) || !(x.Probability > 0 && x.Probability <= 1) {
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
