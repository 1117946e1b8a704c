package corpus

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/suoxie/suoxie/internal/han"
)

// A source takes the articles of one input, cleans them and hands them on.
type source struct {
	*pass
	input Input
	id    string
	// take is given each article that is found in a record.
	take func(find) error
	json *jsontext.Decoder
	// hasText is set once a record has had a text field, and namedText once
	// that was the one that the user named.
	hasText, namedText bool
	// noText is the error to give if no record has one.
	noText error
	empty  int
	// dayShift is what a workbook's day numbers lack.
	dayShift int
	// layout is that of the last text.
	layout wordLayout
}

func (p *pass) newSource(b blob, format string) *source {
	s := &source{pass: p, id: b.id, input: Input{Path: b.path, Format: format}}
	s.take = s.recordArticle
	return s
}

// finish enters the input in the report, once reading it has ended with err.
func (s *source) finish(err error) error {
	if err == nil && !s.hasText {
		err = s.noText
	}
	if s.input.Articles > 0 {
		s.report.Inputs = append(s.report.Inputs, s.input)
		s.report.Empty += s.empty
	} else if err == nil {
		s.report.passOver(s.input.Path, NoChinese)
	}
	return err
}

const skipHint = "mend the record, or leave out broken ones with --skip-bad"

// broken stops the run at a record, or counts it under Options.SkipBad.
func (s *source) broken(line int, err error) error {
	e := &Error{Path: s.input.Path, Line: line, Err: err, hint: skipHint}
	if !s.opts.SkipBad {
		return e
	}
	s.report.Skipped++
	s.report.FirstSkipped = cmp.Or(s.report.FirstSkipped, e.Error())
	return nil
}

// unreadable stops the run at a fault after which no record can be found.
func (s *source) unreadable(line int, err error) error {
	return &Error{Path: s.input.Path, Line: line, Err: err, hint: "mend the file: in this format --skip-bad cannot find the next record"}
}

// article cleans and hands on an article as its file has it.
func (s *source) article(d Document) error {
	d.Text = s.clean(d.Text)
	w := s.begin(d)
	return w.write(d.Text, true)
}

// titledArticle is article for a page, whose text may repeat the title.
func (s *source) titledArticle(d Document) error {
	text := strings.Replace("\n"+s.clean(d.Text)+"\n", "\n"+cleanLine(d.Title)+"\n", "\n", 1)
	return s.begin(d).write(strings.TrimSpace(text), true)
}

// An articleWriter hands on one article, whose clean text may come in parts.
type articleWriter struct {
	s       *source
	head    Document
	pending string
	windows int
	started bool
}

func (s *source) begin(d Document) *articleWriter {
	const longestLabel = 500 // characters
	label := func(text string) string { return shorten(cleanLine(text), longestLabel) }
	if s.layout != (wordLayout{}) {
		d.Title = findLayout(d.Title, s.layout).join(d.Title)
	}
	if day, err := strconv.ParseFloat(d.Date, 64); s.dayShift > 0 && err == nil && day < 1e5 {
		d.Date = fmt.Sprint(day + float64(s.dayShift))
	}
	return &articleWriter{s: s, head: Document{
		ID:       shorten(printable(cmp.Or(d.ID, s.id)), longestLabel),
		Title:    label(d.Title),
		Category: label(d.Category),
		Date:     ParseDate(d.Date),
	}}
}

func (w *articleWriter) write(text string, last bool) error {
	w.pending += text
	if last && w.windows == 0 && len(w.pending) <= MaxDocumentBytes {
		d := w.head
		d.Text, w.pending = strings.TrimSpace(w.pending), ""
		if err := w.send(d); err != nil {
			return err
		}
	}
	for len(w.pending) > MaxDocumentBytes || last && w.pending != "" {
		end := windowEnd(w.pending)
		d := w.head
		d.Text, w.pending = strings.TrimSpace(w.pending[:end]), w.pending[end:]
		w.windows++
		d.ID += "#" + strconv.Itoa(w.windows)
		if w.windows > 1 { // The article's title says nothing about these.
			d.Title, d.Text = splitHeading(d.Text)
		}
		if err := w.send(d); err != nil {
			return err
		}
	}
	if last && !w.started {
		w.s.empty++
	}
	return nil
}

func (w *articleWriter) send(d Document) error {
	if !han.In(d.Text) && !han.In(d.Title) {
		return nil
	}
	s := w.s
	if !w.started {
		w.started = true
		s.report.Articles++
		if s.input.Articles++; s.input.Articles == 1 && s.opts.Preview {
			s.input.FirstLines = firstLines(d)
		}
	}
	s.report.Documents++
	if strings.Contains(d.Text, "\uFFFD") {
		s.report.Damaged++
	}
	if !s.yield(d) {
		return errStopped
	}
	return s.ctx.Err()
}

func firstLines(d Document) []string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(d.Title + "\n" + d.Text)) {
		if lines = append(lines, shorten(strings.TrimSpace(line), 36)); len(lines) == 3 {
			break
		}
	}
	return lines
}

// place makes an id for a record that has none.
func (s *source) place(line int) string { return fmt.Sprintf("%s:%d", s.id, line) }
