package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
)

// A line end in a page's source is no break, and Chinese has no spaces.
var breakInChinese = regexp.MustCompile(`([^\x00-\x7F])[ \t]*\n\s*`)

func readHTML(s *source, r *bufio.Reader) error {
	d, err := parsePage(r)
	if err != nil {
		return err
	}
	return s.titledArticle(d)
}

// parsePage finds the article in a web page. Its Text is still HTML.
func parsePage(r io.Reader) (d Document, err error) {
	src, err := readRecord(r)
	if err != nil {
		return d, err
	}
	if bytes.Count(src, []byte("<")) > MaxRecordFields {
		return d, errFieldCount
	}
	root, err := html.Parse(bytes.NewReader(src))
	if err != nil { // Any bytes parse, unless they nest too deep.
		return d, fmt.Errorf("%w: %w", ErrLimit, err)
	}
	var headline string
	for n := range root.Descendants() {
		switch {
		case n.Type == html.ElementNode && n.Data == "h1" && headline == "":
			headline = cleanLine(render(n))
		case n.Type == html.ElementNode && n.Data == "nav" && !strings.Contains(render(n), "。"): // One that is never closed holds the article too.
			n.FirstChild, n.LastChild = nil, nil
		case n.Type == html.ElementNode && n.Data == "a" && n.Parent.Data == "li" && n.Parent.FirstChild == n.Parent.LastChild:
			n.FirstChild, n.LastChild = nil, nil // Readability keeps menus beside an article of one paragraph.
		case n.Type == html.ElementNode && n.Data == "meta" && len(n.Attr) == 2 && usualRole(n.Attr[0].Val).part == partDate:
			d.Date = n.Attr[1].Val
		case n.Type == html.TextNode && n.Parent.Data != "pre" && strings.Contains(n.Data, "\n"):
			n.Data = strings.ReplaceAll(breakInChinese.ReplaceAllString(n.Data, "$1"), "\n", " ")
		}
	}
	parser := readability.NewParser()
	parser.CharThresholds = 100 // The default of 500 is a long article in Chinese.
	article, err := parser.ParseAndMutate(root, nil)
	if err != nil || article.Node == nil {
		return d, err
	}
	d.Title, d.Text = article.Title(), render(article.Node)
	// Readability counts words by spaces, so it leaves the site's name in a Chinese title.
	if headline != "" && strings.HasPrefix(cleanLine(d.Title), headline) {
		d.Title = headline
	}
	if published, err := article.PublishedTime(); err == nil {
		d.Date = cmp.Or(d.Date, published.Format(time.DateOnly))
	}
	return d, nil
}

func render(n *html.Node) string {
	var b strings.Builder
	_ = html.Render(&b, n) // A parsed tree renders, and a Builder takes all.
	return b.String()
}
