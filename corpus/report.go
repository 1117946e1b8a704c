package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Report accounts for everything that a pass over a corpus met.
type Report struct {
	// Inputs are the files and archive members that gave articles, in order.
	Inputs []Input `json:"inputs"`
	// PassedOver lists the others, by reason.
	PassedOver map[Reason][]string `json:"passed_over,omitempty"`
	// Articles counts records with Chinese text. Documents is larger if
	// some were cut into windows.
	Articles  int `json:"articles"`
	Documents int `json:"documents"`
	// Empty counts the records that hold no Chinese text.
	Empty int `json:"empty"`
	// Skipped counts the broken records left out under Options.SkipBad, and
	// FirstSkipped is the error that the first would have given.
	Skipped      int    `json:"skipped"`
	FirstSkipped string `json:"first_skipped,omitempty"`
	// Unreadable has the error of each file that was given up under Options.SkipBad.
	Unreadable []string `json:"unreadable,omitempty"`
	// Overlooked counts the articles in which a field, which was not read, holds more Chinese than the text.
	Overlooked map[string]int `json:"overlooked,omitempty"`
	// StrayBytes counts the bytes that did not decode under Options.Encoding.
	StrayBytes int `json:"stray_bytes"`
	// Damaged counts the documents in which an earlier conversion left its
	// mark for a lost character, such as U+FFFD. They are read as they are.
	Damaged int `json:"damaged"`
}

// A Reason says why a file was passed over.
type Reason string

// The reasons to pass over a file.
const (
	Hidden      Reason = "hidden"
	NotText     Reason = "not text"
	NoChinese   Reason = "no Chinese text"
	Database    Reason = "database"
	Unsupported Reason = "unsupported format"
	// PairList is for synonym rules and tables of pairs, which would be evidence for themselves.
	PairList Reason = "synonyms or a table of pairs"
	// NoTextColumn is for a sheet beside others that hold articles.
	NoTextColumn Reason = "no text column"
)

// An Input describes one file, one member of an archive or one sheet.
type Input struct {
	Path   string `json:"path"`
	Format string `json:"format"`
	// Encoding is empty if the format fixes it, as xlsx does.
	Encoding string `json:"encoding,omitempty"`
	// Fields are those of the first article, if the format has fields.
	Fields     []string `json:"fields,omitempty"`
	TextField  string   `json:"text_field,omitempty"`
	TitleField string   `json:"title_field,omitempty"`
	Articles   int      `json:"articles"`
	// FirstLines start the first article, under Options.Preview.
	FirstLines []string `json:"first_lines,omitempty"`
}

// String sums up what was read, as in "12567 articles from 2 files".
func (r Report) String() string {
	s := plural(r.Articles, "article") + " from " + plural(len(r.Inputs), "file")
	if r.Documents > r.Articles {
		s += ", cut into " + plural(r.Documents, "window")
	}
	return s
}

// Notes has a line for each kind of thing that was left out.
func (r Report) Notes() []string {
	var notes []string
	for _, reason := range slices.Sorted(maps.Keys(r.PassedOver)) {
		paths := r.PassedOver[reason]
		notes = append(notes, fmt.Sprintf("passed over %s (%s): %s", plural(len(paths), "file"), reason, list(paths, 3)))
	}
	if r.Empty > 0 {
		notes = append(notes, "passed over "+plural(r.Empty, "record")+" with no Chinese text")
	}
	if r.Skipped > 0 {
		notes = append(notes, "skipped "+plural(r.Skipped, "broken record")+", first "+printable(r.FirstSkipped))
	}
	if n := len(r.Unreadable); n > 0 {
		notes = append(notes, "skipped "+plural(n, "unreadable file")+", first "+printable(r.Unreadable[0]))
	}
	for _, field := range slices.Sorted(maps.Keys(r.Overlooked)) {
		notes = append(notes, fmt.Sprintf("the field %s holds more Chinese than the text in %s; --text-field may be repeated to read both",
			field, plural(r.Overlooked[field], "article")))
	}
	if r.StrayBytes > 0 {
		notes = append(notes, "dropped "+plural(r.StrayBytes, "stray byte")+" that did not decode")
	}
	if r.Damaged > 0 {
		notes = append(notes, "found text that an earlier conversion garbled in "+plural(r.Damaged, "article"))
	}
	return notes
}

func (r *Report) passOver(path string, why Reason) {
	if r.PassedOver == nil {
		r.PassedOver = map[Reason][]string{}
	}
	r.PassedOver[why] = append(r.PassedOver[why], path)
}

func (r *Report) overlook(field string, articles int) {
	const most = 10 // Some records have a new key each.
	if r.Overlooked == nil {
		r.Overlooked = map[string]int{}
	}
	if len(r.Overlooked) < most || r.Overlooked[field] > 0 {
		r.Overlooked[field] += articles
	}
}

func (r *Report) add(other Report) {
	r.Inputs = append(r.Inputs, other.Inputs...)
	for why, paths := range other.PassedOver {
		for _, path := range paths {
			r.passOver(path, why)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(other.Overlooked)) {
		r.overlook(field, other.Overlooked[field])
	}
	r.Unreadable = append(r.Unreadable, other.Unreadable...)
	r.Articles += other.Articles
	r.Documents += other.Documents
	r.Empty += other.Empty
	r.Skipped += other.Skipped
	r.FirstSkipped = cmp.Or(r.FirstSkipped, other.FirstSkipped)
	r.StrayBytes += other.StrayBytes
	r.Damaged += other.Damaged
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// list joins the first few names for a message.
func list(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", list(names[:most], most), len(names)-most)
	}
	return printable(strings.Join(names, ", "))
}

// printable keeps a name from a file from steering the terminal.
func printable(s string) string {
	return strings.ReplaceAll(normalize(s), "\n", " ")
}

// shorten cuts s after n characters.
func shorten(s string, n int) string {
	for i := range s {
		if n--; n < 0 {
			return s[:i] + "…"
		}
	}
	return strings.Clone(s)
}
