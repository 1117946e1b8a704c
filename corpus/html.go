package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// furnitureTags hold a site's menus and controls, not its article.
var furnitureTags = set("head nav aside footer noscript iframe svg select button textarea")

var (
	breakInChinese = regexp.MustCompile(`([^\x00-\x7F])[ \t]*\n\s*`)
	// tooDeep is how x/net/html words its own limit on nesting.
	tooDeep = "open stack of elements exceeds"
)

// readHTML reads a web page as one article.
func readHTML(s *source, r *bufio.Reader) error {
	src, err := readRecord(r)
	if err != nil {
		return err
	}
	if bytes.Count(src, []byte("<")) > MaxRecordFields {
		return errFieldCount
	}
	root, err := html.Parse(bytes.NewReader(src))
	if err != nil {
		if strings.Contains(err.Error(), tooDeep) {
			return fmt.Errorf("%w: %w", ErrLimit, err)
		}
		return err
	}
	var d Document
	var headline string
	for n := range root.Descendants() {
		switch {
		case n.Type != html.ElementNode:
		case n.Data == "title" && d.Title == "":
			d.Title = pageText(n)
		case n.Data == "h1" && headline == "":
			headline = cleanLine(pageText(n))
		case n.Data == "meta" && d.Date == "":
			name := cmp.Or(attribute(n, "property"), attribute(n, "name"), attribute(n, "itemprop"))
			if name == "article:published_time" || usualRole(name).part == partDate {
				d.Date = attribute(n, "content")
			}
		}
	}
	// <title> usually adds the site's name to the headline.
	if headline != "" && (d.Title == "" || strings.HasPrefix(cleanLine(d.Title), headline)) {
		d.Title = headline
	}
	d.Text = withoutTitle(clean(pageText(root)), cleanLine(d.Title))
	return s.begin(d).write(d.Text, true)
}

// withoutTitle drops the line of text that repeats the title.
func withoutTitle(text, title string) string {
	if title == "" {
		return text
	}
	return strings.TrimSpace(strings.Replace("\n"+text+"\n", "\n"+title+"\n", "\n", 1))
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func pageText(root *html.Node) string {
	var b strings.Builder
	var write func(n *html.Node, verbatim bool)
	write = func(n *html.Node, verbatim bool) {
		switch {
		case n.Type == html.TextNode && (verbatim || !strings.Contains(n.Data, "\n")):
			b.WriteString(n.Data)
		case n.Type == html.TextNode:
			// A line end in the source is no break, and Chinese has no spaces.
			b.WriteString(strings.ReplaceAll(breakInChinese.ReplaceAllString(n.Data, "$1"), "\n", " "))
		case n.Type == html.CommentNode, unseenTags[n.Data], furnitureTags[n.Data]:
		default:
			edge := strings.Repeat("\n", count(blockTags[n.Data]))
			if n.Data != "br" {
				b.WriteString(edge)
			}
			for child := range n.ChildNodes() {
				write(child, verbatim || n.Data == "pre")
			}
			b.WriteString(edge)
		}
	}
	write(root, false)
	return b.String()
}
