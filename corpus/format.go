package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/suoxie/suoxie/internal/han"
)

// A format is a kind of text file.
type format struct {
	name string
	read func(*source, *bufio.Reader) error
}

const wikiName = "MediaWiki"

var (
	formatText      = &format{"text", readText}
	formatJSONLines = &format{"JSON Lines", readJSONLines}
	formatJSON      = &format{"JSON", readJSON}
	formatTable     = &format{"CSV", readSeparated}
	formatHTML      = &format{"HTML", readHTML}
	formatMarkdown  = &format{"Markdown", readMarkdown}
	formatXML       = &format{"XML", readXML}
	formatWiki      = &format{wikiName, readXML}
	formatDocs      = &format{"<doc> records", readDocs}

	formatByExt = map[string]*format{
		".txt": formatText, ".text": formatText,
		".jsonl": formatJSONLines, ".ndjson": formatJSONLines, ".jl": formatJSONLines, ".json": formatJSON,
		".csv": formatTable, ".tsv": formatTable, ".tab": formatTable, ".psv": formatTable,
		".html": formatHTML, ".htm": formatHTML, ".shtml": formatHTML, ".xhtml": formatHTML,
		".md": formatMarkdown, ".markdown": formatMarkdown,
		".xml": formatXML, ".rss": formatXML, ".atom": formatXML,
	}
)

const prolog = `(?is)^(?:<\?.*?\?>\s*|<!--.*?-->\s*)*`

// Each starts with a single ^, or it would be tried at every byte.
var (
	startsJSON        = regexp.MustCompile(`^(?:(?:\[\s*)*\{\s*["}]|\[\s*"(?:[^"\\]|\\.)*(?:"\s*[,\]]|$))`)
	startsHTML        = regexp.MustCompile(prolog + `<(?:!doctype\s+html|html|head|meta)[\s>]`)
	startsWiki        = regexp.MustCompile(prolog + `<mediawiki[\s>]`)
	startsDocs        = regexp.MustCompile(`(?i)^(?:<\w+>\s*)?<doc[\s>]`)
	startsXML         = regexp.MustCompile(`(?i)^<(?:\?xml|(?:rss|feed)[\s>])`)
	startsRecord      = regexp.MustCompile(`^<[^<>]+>\s*<`)
	closesBody        = regexp.MustCompile(`(?i)</(?:content|text|description|正文|内容|內容|內文)>`)
	startsFrontMatter = regexp.MustCompile(`^---\n[\w-]+:`)
	// A table of pairs has these first columns. Solr rules are lines such as "a => a, b".
	startsPairs = regexp.MustCompile(`^(?:abbreviation[,\t]full_form[,\t\n]|(?:#.*\n|\n)*(?:[^\n，。]+ => [^\n，。]+, [^\n，。]+(?:\n|$)){1,3}(?:$|[^\n，。]+ => ))`)
)

// foreignFormats are refused, since their markup would be mined as prose.
var foreignFormats = []struct {
	name, ext string
	starts    *regexp.Regexp
	hint      string
}{
	{
		"an SQL dump", ".sql", regexp.MustCompile(`(?i)^\s*(?:(?:--.*)?\n)*(?:-- (?:MySQL|MariaDB|phpMyAdmin|PostgreSQL) |/\*(?:!\d{5} |\s*Navicat)|(?:CREATE|DROP) TABLE |INSERT INTO |PRAGMA \w+=|SET NAMES )`),
		"load it into its database and export the table as CSV or JSON, as with mysqlsh --result-format=ndjson or psql's \\copy",
	},
	{
		"a CoNLL-U treebank", ".conllu", regexp.MustCompile(`^(?:#.*\n)*1(?:\t[^\t\n]+){9}\n2\t[^\t\n]{1,8}\t.*\t_`),
		"take its sentences, as with sed -n 's/^# text = //p'",
	},
	{
		"a bracketed treebank", ".mrg", regexp.MustCompile(`^(?:<.*>\n)*\(\s*(?:ROOT\s*|TOP\s*)?(?:\([A-Z][\w=-]*\s+){2}`),
		"take its words, as with NLTK's BracketParseCorpusReader",
	},
}

// sniff names the format from the start of a file and, where that leaves
// doubt, its extension: dumps are often called .txt, .dat or nothing.
func sniff(head []byte, ext string, names *naming) *format {
	head = bytes.Trim(head, " \r\n")
	start := bytes.TrimSpace(head[:min(len(head), 4096)])
	byExt := formatByExt[ext]
	switch {
	case byExt == formatMarkdown:
		return formatMarkdown
	case byExt == formatJSON, byExt == formatJSONLines, startsJSON.Match(start):
		return sniffJSON(bytes.TrimSpace(head), byExt)
	case startsHTML.Match(start):
		return formatHTML
	case startsWiki.Match(start):
		return formatWiki
	case startsDocs.Match(start) && bytes.Contains(start, []byte("<field name=")): // Solr's
		return formatXML
	case startsDocs.Match(start), hasMagic(start, "<") && bytes.Contains(start, []byte("<contenttitle>")):
		return formatDocs
	case byExt != formatHTML && (startsXML.Match(start) || startsRecord.Match(start) && closesBody.Match(head)):
		return formatXML
	case byExt != nil && byExt != formatText:
		return byExt
	case startsFrontMatter.Match(start):
		return formatMarkdown
	case looksSeparated(head, names):
		return formatTable
	}
	return formatText
}

// sniffJSON tells a value a line from values that span lines.
func sniffJSON(head []byte, byExt *format) *format {
	first, rest, severalLines := bytes.Cut(head, []byte("\n"))
	first = bytes.TrimSpace(first)
	switch {
	case hasMagic(first, "[") && (byExt != formatJSONLines || !jsontext.Value(first).IsValid()), string(first) == "{":
		return formatJSON
	case byExt == formatJSONLines, severalLines && (jsontext.Value(first).IsValid() || hasMagic(rest, "{")):
		return formatJSONLines
	}
	return formatJSON
}

// readEncoded decodes a text file and reads it in the format that it has.
func (p *pass) readEncoded(b blob, raw []byte) error {
	d := p.decode(b.r, b.path)
	if bytes.Contains(raw, []byte("<contenttitle>")) {
		d.Unmapped = sogouParagraph
	}
	r := tidy(d, b.bufferSize())
	head, err := peek(r, sampleBytes)
	if err != nil {
		return err
	}
	// A folder's English notes and settings need not parse.
	if !b.named && len(head) < r.Size() && !mayHoldChinese(string(head)) {
		p.report.passOver(b.path, NoChinese)
		return nil
	}
	start := head[:min(len(head), 4096)]
	if startsPairs.Match(start) {
		p.report.passOver(b.path, PairList)
		return nil
	}
	for _, f := range foreignFormats {
		if f.starts.Match(start) || b.ext() == f.ext {
			return &Error{Path: b.path, Err: errors.New(f.name + " is not read"), hint: f.hint}
		}
	}
	f := sniff(head, b.ext(), p.names)
	s := p.newSource(b, f.name)
	err = f.read(s, r)
	s.input.Encoding = d.Name()
	p.report.StrayBytes += d.Strays
	return s.finish(err)
}

func mayHoldChinese(s string) bool {
	return han.In(s) || strings.Contains(s, `\u`) || strings.Contains(s, "&#")
}
