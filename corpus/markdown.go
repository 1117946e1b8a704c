package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"go.yaml.in/yaml/v3"
)

var (
	// The HTML is only stripped, never shown, so raw HTML may pass.
	markdown = goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough),
		goldmark.WithRendererOptions(html.WithUnsafe()),
	)
	frontMatter = regexp.MustCompile(`(?s)^\s*(?:---|\+\+\+) *\n(\s*[\pL\w-]+ *[:：=].*?\n)(?:---|\+\+\+|\.\.\.) *\n`)
	// shortcode matches the template calls of Hugo and Jekyll.
	shortcode    = regexp.MustCompile(`\{\{[<%].*?[>%]\}\}|\{%.*?%\}`)
	firstHeading = regexp.MustCompile(`^\s*<h1>(.+)</h1>`)
)

// readMarkdown reads a file as one article.
func readMarkdown(s *source, r *bufio.Reader) error {
	src, err := readRecord(r)
	if err != nil {
		return err
	}
	var d Document
	if m := frontMatter.FindSubmatch(src[:min(len(src), sampleBytes)]); m != nil {
		d, src = readFrontMatter(s, m[1]), src[len(m[0]):]
	}
	page, err := renderMarkdown(src)
	if err != nil {
		return err
	}
	if m := firstHeading.FindStringSubmatch(page[:min(len(page), 1000)]); m != nil {
		d.Title = cmp.Or(d.Title, m[1])
	}
	d.Text = page
	return s.titledArticle(d)
}

// readFrontMatter takes what it can: the article is whole without it.
func readFrontMatter(s *source, src []byte) Document {
	var root yaml.Node
	if yaml.Unmarshal(src, &root) != nil || len(root.Content) == 0 {
		return Document{}
	}
	n := &node{}
	for pairs := root.Content[0].Content; len(pairs) > 1; pairs = pairs[2:] {
		n.add(s.names, pairs[0].Value, pairs[1].Value)
	}
	return s.describe(n)
}

// renderMarkdown converts in pieces, since the parser takes quadratic time
// over a long run of unmatched brackets or stars.
func renderMarkdown(src []byte) (string, error) {
	const piece = 8 << 10
	if bytes.Contains(src, []byte("{{")) || bytes.Contains(src, []byte("{%")) {
		src = shortcode.ReplaceAll(src, nil)
	}
	var out bytes.Buffer
	for len(src) > 0 {
		end := len(src)
		if end > piece {
			if end = bytes.LastIndex(src[:piece], []byte("\n\n")); end <= 0 {
				end = bytes.LastIndexByte(src[:piece], '\n')
			}
		}
		if end <= 0 { // A line this long is text or a picture's data.
			line, _, _ := bytes.Cut(src[1:], []byte("\n"))
			end = 1 + len(line)
		}
		if end > piece || nestsTooDeep(src[:end]) {
			out.Write(src[:end])
		} else if err := markdown.Convert(src[:end], &out); err != nil {
			return "", err
		}
		if out.Len() > 2*MaxRecordBytes {
			return "", errRecordSize
		}
		src = src[end:]
	}
	// Stars stay behind where CommonMark's rules fail beside Chinese punctuation.
	return strings.ReplaceAll(out.String(), "**", ""), nil
}

// nestsTooDeep spots a line that opens hundreds of lists or quotations: a rule.
func nestsTooDeep(src []byte) bool {
	for line := range bytes.Lines(src) {
		if len(line)-len(bytes.TrimLeft(line, ">-+*0123456789.) \t")) > 2*MaxNesting {
			return true
		}
	}
	return false
}
