package review

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/decisionfile"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A file is a download. It is made whole before it is sent, so that a failure is never a short file.
type file struct {
	name, mediaType string
	body            bytes.Buffer
	notes           string
}

func (s *server) download(w http.ResponseWriter, r *http.Request) {
	build := s.exportFile
	if r.PathValue("format") == "decisions" {
		build = s.decisionsFile
	}
	f, err := build(r)
	if err != nil {
		fail(w, err)
		return
	}
	w.Header().Set("Content-Type", f.mediaType)
	w.Header().Set("Content-Disposition", "attachment; filename="+f.name)
	w.Header().Set("Suoxie-Notes", url.PathEscape(f.notes))
	_, _ = f.body.WriteTo(w) // the page has gone
}

func (s *server) decisionsFile(r *http.Request) (*file, error) {
	decisions, err := s.list.Decisions(r.Context())
	if err != nil {
		return nil, err
	}
	f := &file{name: "decisions.tsv", mediaType: "text/tab-separated-values; charset=utf-8"}
	return f, decisionfile.Table(decisions).WriteTSV(&f.body)
}

func (s *server) exportFile(r *http.Request) (*file, error) {
	format, ok := export.FormatNamed(r.PathValue("format"))
	if !ok {
		return nil, badRequest{fmt.Errorf("unknown format %q", r.PathValue("format"))}
	}
	rows, err := s.list.Rows(r.Context(), store.Filter{
		Kind: miner.Kind(r.FormValue("kind")), Review: store.Verdict(r.FormValue("review")), New: r.FormValue("new") != "",
	})
	if err != nil {
		return nil, err
	}
	f := &file{name: "abbreviations-" + format.Name + format.Extension, mediaType: format.MediaType}
	report, err := format.Write(&f.body, rows, export.Options{})
	f.notes = notesOn(format, report)
	return f, err
}

func notesOn(format export.Format, report export.Report) string {
	leftOut := map[export.Reason]int{}
	for _, omission := range report.LeftOut {
		leftOut[omission.Reason]++
	}
	notes := []string{fmt.Sprintf("%s: %s written: %d", format.Name, format.Content, report.Written)}
	for _, reason := range slices.Sorted(maps.Keys(leftOut)) {
		notes = append(notes, fmt.Sprintf("%d left out: %s", leftOut[reason], reason))
	}
	return strings.Join(notes, "\n")
}
