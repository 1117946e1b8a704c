package corpus

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/suoxie/suoxie/internal/han"
)

func set(words string) map[string]bool {
	s := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

var (
	// blockTags start a new line.
	blockTags = set(`address article aside blockquote body br caption center dd details div dl dt
		fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav
		ol option p pre section summary table tbody td tfoot th thead title tr ul`)
	// unseenTags hold nothing that is read as part of the text.
	unseenTags = set("script style template rt rp")
	colourCode = regexp.MustCompile(`\x1b\[[\d;]*m`)
	// rEscape is how R writes a character that a file's encoding lacks.
	rEscape = regexp.MustCompile(`<U\+([0-9A-F]{4,8})>`)
)

// stripMarkup removes the HTML tags and entities from running text. Angle
// brackets around anything else stay: people write titles in them.
func stripMarkup(text string) string {
	if strings.Contains(text, "<U+") {
		text = rEscape.ReplaceAllString(text, "&#x$1;")
	}
	if strings.Contains(text, "\x1b[") {
		text = colourCode.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "-{") {
		text = chooseVariants(text)
	}
	// The second round is for HTML that was escaped to be stored.
	for range 2 {
		if strings.Contains(text, "<") {
			text = stripTags(text)
		}
		unescaped := html.UnescapeString(text)
		if unescaped == text {
			break
		}
		text = unescaped
	}
	return text
}

func stripTags(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	z := html.NewTokenizer(strings.NewReader(text))
	var raw []byte
	unseen := "" // the element whose content is being dropped
	lastEnd := map[string]int{}
	for at := 0; ; {
		kind := z.Next()
		raw = append(raw[:0], z.Raw()...) // Reading the tag's name changes it.
		at += len(raw)
		name, isTag := tagName(z, kind, raw)
		if kind == html.StartTagToken && isTag && unseen == "" && unseenTags[name] {
			if _, known := lastEnd[name]; !known {
				lastEnd[name] = max(strings.LastIndex(text, "</"+name), strings.LastIndex(text, "</"+strings.ToUpper(name)))
			}
			if lastEnd[name] >= at {
				unseen = name
				continue
			}
		}
		// An element that is never closed must not swallow the article.
		z.NextIsNotRawText()
		switch {
		case kind == html.ErrorToken:
			if han.In(string(raw)) || !bytes.HasPrefix(raw, []byte("</")) {
				b.Write(raw)
			}
			return b.String()
		case unseen != "":
			if kind == html.EndTagToken && name == unseen {
				unseen = ""
			}
		case isTag && blockTags[name]:
			b.WriteByte('\n')
		case isTag, kind == html.DoctypeToken:
		case kind == html.CommentToken && bytes.HasPrefix(raw, []byte("<![CDATA[")):
			b.Write(bytes.TrimSuffix(raw[len("<![CDATA["):], []byte("]]>")))
		case kind == html.CommentToken && (bytes.HasSuffix(raw, []byte("-->")) || !han.In(string(raw))):
		default:
			b.Write(raw)
		}
	}
}

// tagName returns the name of the token, and whether it is really markup.
func tagName(z *html.Tokenizer, kind html.TokenType, raw []byte) (string, bool) {
	if kind != html.StartTagToken && kind != html.EndTagToken && kind != html.SelfClosingTagToken {
		return "", false
	}
	tag, more := z.TagName()
	name := string(tag)
	words, values := false, false
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		values = values || len(value) > 0
		words = words || han.In(string(key))
	}
	switch {
	case han.In(name), words && !values: // a<b的时候，c>d
		return name, false
	case values, kind != html.StartTagToken:
		return name, true
	}
	known := atom.Lookup([]byte(name)) != 0 || name == "o:p"
	return name, known && len(bytes.Fields(raw)) <= 2
}
