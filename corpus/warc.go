package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/nlnwa/gowarc/v3"
)

// readWARC reads the pages in a web archive, or their text in a WET file. Each has its own encoding.
func (p *pass) readWARC(b blob) error {
	s, r := p.newSource(b, "WARC"), bufio.NewReader(b.r)
	records := gowarc.NewUnmarshaler(gowarc.WithSkipParseBlock(), gowarc.WithBufferMaxMemBytes(MaxRecordBytes))
	for number := 1; ; number++ {
		if rest, err := r.Peek(64); errors.Is(err, io.EOF) && len(bytes.TrimSpace(rest)) == 0 {
			return s.finish(nil)
		}
		record, _, faults, err := records.Unmarshal(r)
		if _, short := errors.AsType[*gowarc.ContentLengthError](errors.Join(faults...)); short || errors.Is(err, io.EOF) ||
			err == nil && !record.WarcHeader().Has(gowarc.ContentLength) {
			err = ErrCutOff
		}
		if err == nil {
			err = s.warcRecord(record, number)
		}
		if record != nil {
			record.Close()
		}
		if err != nil {
			return s.finish(locate(b.path, number, err))
		}
	}
}

func (s *source) warcRecord(record gowarc.WarcRecord, number int) error {
	header := record.WarcHeader()
	body, kind, err := payload(record)
	page := strings.Contains(kind, "html")
	if err == nil && !page && (record.Type() != gowarc.Conversion || !strings.HasPrefix(kind, "text/plain")) {
		return nil
	}
	var d Document
	if err == nil {
		text := s.decode(body, s.input.Path)
		if page {
			d, err = parsePage(text)
		} else {
			var all []byte
			all, err = readRecord(text)
			d.Title, d.Text = splitHeading(string(all))
		}
		s.report.StrayBytes += text.Strays
	}
	if e, placed := errors.AsType[*Error](err); placed {
		err = e.Err // Its line is within the page.
	}
	if err != nil {
		return s.broken(number, fmt.Errorf("%s: %w", shorten(header.Get(gowarc.WarcTargetURI), 200), err))
	}
	d.ID, d.Date = cmp.Or(header.Get(gowarc.WarcTargetURI), s.place(number)), cmp.Or(d.Date, header.Get(gowarc.WarcDate))
	return s.titledArticle(d)
}

// payload returns a record's content and its type, which is empty unless a server delivered it.
func payload(record gowarc.WarcRecord) (body io.Reader, kind string, err error) {
	kind = strings.ToLower(record.WarcHeader().Get(gowarc.ContentType))
	body, err = record.Block().RawBytes()
	if err != nil || record.Type() != gowarc.Response || !strings.HasPrefix(kind, "application/http") {
		return body, kind, err
	}
	rest := bufio.NewReader(body)
	response, err := http.ReadResponse(rest, nil) //nolint:bodyclose // It holds no connection.
	if err != nil || response.StatusCode != http.StatusOK {
		return nil, "", err
	}
	// Crawlers cut long pages short, and leave the stated length as it was.
	if body = rest; len(response.TransferEncoding) > 0 {
		body = response.Body
	}
	switch response.Header.Get("Content-Encoding") {
	case "gzip":
		body, err = gzip.NewReader(body)
	case "br":
		body = brotli.NewReader(body)
	}
	return body, strings.ToLower(cmp.Or(response.Header.Get("Content-Type"), "html")), err
}
