package corpus

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// wikiRecord finds the pages at or below n.
func (s *source) wikiRecord(n *node) error {
	if n.name == "page" {
		return s.wikiPage(n)
	}
	for _, f := range n.fields {
		if err := s.wikiRecord(f); err != nil {
			return err
		}
	}
	return nil
}

// wikiPage hands on the last revision of a page in a MediaWiki dump, if it is an article.
func (s *source) wikiPage(page *node) error {
	var text string
	for _, f := range page.fields {
		switch {
		case f.name == "redirect", f.name == "ns" && f.text() != "0":
			return nil
		case f.name == "revision":
			text = f.best(partText).text()
		}
	}
	if strings.HasPrefix(text, "#") { // a redirect in an older dump
		return nil
	}
	return s.article(Document{ID: page.best(partID).text(), Title: page.best(partTitle).text(), Text: stripWikitext(text)})
}

var (
	wikiUnseen = regexp.MustCompile(`(?is)<!--.*?-->|<ref\b[^<>]*/>|<(?:ref|references|gallery|math|chem|score|timeline|imagemap|source|syntaxhighlight)\b[^<>]*>.*?</(?:ref|references|gallery|math|chem|score|timeline|imagemap|source|syntaxhighlight)>`)
	wikiMarks  = regexp.MustCompile(`(?m)''+|^[*#:;]+|^=+ *| *=+ *$|^-{4,}|__[A-Z]+__|</?(?:nowiki|poem|onlyinclude|noinclude|includeonly)>|\[(?:https?:)?//[^\s\]]+ ?([^\]\n]*)\]`)
	// wikiAside matches a link to a picture, a category or another language.
	wikiAside   = regexp.MustCompile(`^\s*(?:(?i:file|image|category)|文件|檔案|档案|图像|圖像|分类|分類|[a-z]{2,3}(?:-[a-z]+)*):`)
	wikiClosers = map[string]string{"{{": "}}", "[[": "]]", "{|": "|}"}
)

// stripWikitext leaves the prose of a page, without tables, notes and templates.
func stripWikitext(text string) string {
	type opening struct {
		closer string
		at     int
	}
	var open []opening
	var out []byte
	for text = wikiUnseen.ReplaceAllString(text, ""); text != ""; {
		two := text[:min(len(text), 2)]
		if n := len(open) - 1; n >= 0 && two == open[n].closer {
			at := open[n].at
			out, open, text = append(out[:at], wikiShown(two, string(out[at:]))...), open[:n], text[2:]
		} else if strings.IndexByte("{[", two[0]) >= 0 && wikiClosers[two] != "" && len(open) < MaxNesting {
			open, text = append(open, opening{wikiClosers[two], len(out)}), text[2:]
		} else {
			out, text = append(out, text[0]), text[1:]
		}
	}
	// What is never closed cannot be told from markup, up to the end of its paragraph.
	for _, o := range slices.Backward(open) {
		paragraph, _, _ := bytes.Cut(out[o.at:], []byte("\n\n"))
		out = slices.Delete(out, o.at, o.at+len(paragraph))
	}
	return wikiMarks.ReplaceAllString(string(out), "$1")
}

// wikiShown returns the words that a link or a template puts into its sentence.
func wikiShown(closer, inner string) string {
	args := strings.Split(inner, "|")
	name := strings.ToLower(strings.TrimSpace(args[0]))
	switch {
	case closer == "]]" && !wikiAside.MatchString(inner):
		return strings.TrimPrefix(cmp.Or(args[len(args)-1], args[0]), ":")
	case closer != "}}" || len(args) == 1:
	case name == "lang" && len(args) > 2, name == "tsl" && len(args) > 3:
		return args[len(args)-1]
	case strings.HasPrefix(name, "lang-"), strings.HasPrefix(name, "link-"), name == "le", name == "nowrap":
		return args[1]
	}
	return ""
}

var (
	variantMarkup = regexp.MustCompile(`-\{(?:([A-Za-z-]+)\|)?([^{}\n]*)\}-`)
	variantName   = regexp.MustCompile(`^\s*zh[a-z-]*\s*:`)
)

// chooseVariants resolves MediaWiki's -{zh-hans:软件;zh-hant:軟體}-, which WikiExtractor leaves, to the first wording.
func chooseVariants(text string) string {
	return variantMarkup.ReplaceAllStringFunc(text, func(markup string) string {
		m := variantMarkup.FindStringSubmatch(markup)
		if strings.ContainsAny(m[1], "HT-") { // a rule for the page, which shows nothing
			return ""
		}
		if name := variantName.FindString(m[2]); name != "" {
			first, _, _ := strings.Cut(m[2][len(name):], ";")
			return strings.TrimSpace(first)
		}
		return m[2]
	})
}
