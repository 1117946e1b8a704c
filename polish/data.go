package polish

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/paper"
)

// Data is what a model is trained or scored on.
type Data struct {
	Manual    []nkjp.Sentence // tagged by people
	Automatic []nkjp.Sentence // tagged by a program; for training only
	Questions []Question
}

// A Question is a row of PolEval 2022 Task 2.
type Question struct {
	Before, Abbreviation, After string
	Inflected, Base             string // the answers
}

// ReadTraining reads the training files of a data folder.
func ReadTraining(folder fs.FS) (Data, error) {
	var d Data
	err := errors.Join(
		readFile(folder, "tagged/nkjp-train.tsv.gz", &d.Manual, readCorpus),
		readFile(folder, "tagged/eltec-automatic.tsv.gz", &d.Automatic, readCorpus),
		d.readQuestions(folder, "poleval2022/train"),
		d.readQuestions(folder, "poleval2022/dev-0"),
	)
	return d, err
}

// ReadTest reads the test files of a data folder.
func ReadTest(folder fs.FS) (Data, error) {
	var d Data
	err := errors.Join(
		readFile(folder, "tagged/nkjp-test.tsv.gz", &d.Manual, readCorpus),
		d.readQuestions(folder, "poleval2022/test-A"),
	)
	return d, err
}

// Split holds out every nth manually tagged sentence and question.
func (d Data) Split(n int) (rest, heldOut Data) {
	rest.Automatic = d.Automatic
	rest.Manual, heldOut.Manual = split(d.Manual, n)
	rest.Questions, heldOut.Questions = split(d.Questions, n)
	return rest, heldOut
}

func split[T any](all []T, n int) (rest, heldOut []T) {
	for i, x := range all {
		if i%n == 0 {
			heldOut = append(heldOut, x)
		} else {
			rest = append(rest, x)
		}
	}
	return rest, heldOut
}

func readCorpus(r io.Reader) ([]nkjp.Sentence, error) {
	z, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	return nkjp.Read(z)
}

func (d *Data) readQuestions(folder fs.FS, dir string) error {
	var in, expected [][2]string
	if err := errors.Join(readFile(folder, dir+"/in.tsv", &in, readPairs), readFile(folder, dir+"/expected.tsv", &expected, readPairs)); err != nil {
		return err
	}
	if len(in) != len(expected) {
		return fmt.Errorf("%s: %d questions but %d answers", dir, len(in), len(expected))
	}
	for i, row := range in {
		before, after, ok := strings.Cut(row[1], "<mask>")
		if !ok {
			return fmt.Errorf("%s/in.tsv: line %d: no <mask>", dir, i+1)
		}
		d.Questions = append(d.Questions, Question{before, row[0], after, expected[i][0], expected[i][1]})
	}
	return nil
}

func readPairs(r io.Reader) ([][2]string, error) {
	text, err := io.ReadAll(r)
	var pairs [][2]string
	for line := range strings.Lines(string(text)) {
		first, second, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if !ok {
			return nil, fmt.Errorf("line %d: no tab", len(pairs)+1)
		}
		pairs = append(pairs, [2]string{first, second})
	}
	return pairs, err
}

func (q Question) text() string { return q.Before + q.Abbreviation + q.After }

// abbreviated turns one of the paper's cases into raw text, in which the word
// is abbreviated as a writer would: with its capital, and one full stop.
func abbreviated(g nkjp.Gap) Question {
	word := g.Word()
	text, starts := g.Sentence.Text()
	q := Question{
		Before: text[:starts[g.At]], Abbreviation: paper.Abbreviations[word.Lemma], After: text[starts[g.At]+len(word.Form):],
		Inflected: word.Form, Base: word.Lemma,
	}
	if strings.HasPrefix(strings.ToLower(word.Form), "lat") || strings.HasPrefix(strings.ToLower(word.Form), "leci") {
		q.Abbreviation = "l."
	}
	if word.Form != strings.ToLower(word.Form) {
		q.Abbreviation = capitalize(q.Abbreviation)
	}
	if strings.HasSuffix(q.Abbreviation, ".") && !strings.HasPrefix(q.After, "..") {
		q.After = strings.TrimPrefix(q.After, ".")
	}
	return q
}
