package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A part is what a field gives to a Document.
type part uint8

const (
	noPart part = iota
	partText
	partTitle
	partID
	partDate
	partCategory
	partMeta // a group of fields about the article
)

// A role is a field's part, and its rank among the fields for that part.
type role struct {
	part part
	rank uint8
}

// The ranks of a text field, best first. Other parts use the first three.
const (
	rankNamed = iota
	rankUsual
	rankRare
	rankParagraph
	rankSummary
)

// usualNames are spelled as nameKey gives them, less any of namePrefixes.
var usualNames = map[role]string{
	{partText, rankUsual}: `text content contents body encoded bodytext textcontent contenttext plaintext
		正文 内容 內容 内文 內文 全文 文本 本文 正文内容 正文內容 文本内容 文本內容`,
	{partText, rankRare}: `article news story html contenthtml bodyhtml txt document passage sentence transcript
		文章 新闻 新聞 报道 報導 原文 文字 详情 詳情 详细内容 詳細內容`,
	{partText, rankParagraph}: "p para paragraph paragraphs 段落",
	{partText, rankSummary}:   "description desc summary abstract 摘要 简介 簡介 描述",
	{partTitle, rankUsual}:    "title headline contenttitle 标题 標題 题目 題目 主标题 主標題",
	{partTitle, rankRare}:     "subject heading h1 hl1 题名 題名 篇名 主旨",
	{partID, rankUsual}:       "id docno guid uuid 编号 編號 文献号",
	{partID, rankRare}:        "url link 链接 连接 連結 网址 網址",
	{partDate, rankUsual}: `date pubdate published publishdate publisheddate publishedat datepublished publishtime pubtime
		日期 发布日期 發布日期 發佈日期 发布时间 發布時間 發佈時間 发表时间 發表時間`,
	{partDate, rankRare}:      "time datetime timestamp createdat updated 时间 時間",
	{partCategory, rankUsual}: "category section channel 分类 分類 类别 類別 栏目 欄目 频道 頻道 分类名",
	{partCategory, rankRare}:  "categories topic label group 版面",
	{partMeta, rankUsual}:     "meta metadata head header info",
}

var namePrefixes = strings.Fields("news article doc item post page main full raw 新闻 新聞 文章 报道 報導")

var usualRoles = func() map[string]role {
	roles := map[string]role{}
	for r, names := range usualNames {
		for name := range strings.FieldsSeq(names) {
			roles[name] = r
		}
	}
	return roles
}()

// nameKey reduces the spellings of a field's name to one: Full Text,
// full_text and fullText are all "fulltext".
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`_-*:："'`, r) {
			return dropped
		}
		return unicode.ToLower(r)
	}, normalize(name))
}

func usualRole(name string) role {
	if r, ok := usualRoles[name]; ok || len(name) > 100 {
		return r
	}
	key := withoutNote(nameKey(name))
	if r, ok := usualRoles[key]; ok {
		return r
	}
	for _, prefix := range namePrefixes {
		if rest, ok := strings.CutPrefix(key, prefix); ok && len(rest) > 1 {
			return usualRoles[rest]
		}
	}
	return role{}
}

// withoutNote drops the brackets from a name like 正文（必填）.
func withoutNote(key string) string {
	if i := strings.IndexAny(key, "(（"); i > 0 && (strings.HasSuffix(key, ")") || strings.HasSuffix(key, "）")) {
		return key[:i]
	}
	return key
}

// A naming gives fields their roles, by the user's names and the usual ones.
type naming struct{ given []*givenName }

type givenName struct {
	name, flag string
	part       part
	path       []string
	found      bool
}

func newNaming(opts Options) *naming {
	n := &naming{}
	add := func(name, flag string, p part) {
		n.given = append(n.given, &givenName{name: name, flag: flag, part: p, path: strings.Split(nameKey(name), ".")})
	}
	for _, name := range opts.textFields() {
		add(name, "--text-field", partText)
	}
	if opts.TitleField != "" {
		add(opts.TitleField, "--title-field", partTitle)
	}
	return n
}

// byNumber reports whether the user gave the text's column by its number.
func (n *naming) byNumber() bool {
	return slices.ContainsFunc(n.given, func(g *givenName) bool { return g.part == partText && isNumber(g.name) })
}

// isText reports whether the user named the column of that number as text.
func (n *naming) isText(column int) bool {
	return slices.ContainsFunc(n.given, func(g *givenName) bool { return g.part == partText && g.name == fmt.Sprint(column) })
}

// role returns the role of a field of parent, which may be nil.
func (n *naming) role(parent *node, name string) role {
	for _, g := range n.given {
		if g.matches(parent, name) {
			g.found = true
			return role{g.part, rankNamed}
		}
	}
	return usualRole(name)
}

func (g *givenName) matches(parent *node, name string) bool {
	if nameKey(name) == nameKey(g.name) {
		return true
	}
	for i := len(g.path) - 1; nameKey(name) == g.path[i]; i-- {
		if i == 0 || parent == nil {
			return i == 0
		}
		parent, name = parent.parent, parent.name
	}
	return false
}

// found returns the given names that have been met, for another naming to note.
func (n *naming) found() (names []string) {
	for _, g := range n.given {
		if g.found {
			names = append(names, g.name)
		}
	}
	return names
}

func (n *naming) note(found []string) {
	for _, g := range n.given {
		g.found = g.found || slices.Contains(found, g.name)
	}
}

// check refuses a given name that no input had: it is mistyped. in is the first input.
func (n *naming) check(in Input) error {
	for _, g := range n.given {
		if g.found {
			continue
		}
		err := fmt.Errorf("no field %q among %s", g.name, list(in.Fields, 30))
		if len(in.Fields) == 0 {
			err = fmt.Errorf("no field %q: the input is %s, which has no fields", g.name, in.Format)
		}
		return &Error{Path: in.Path, Err: err, hint: "correct or leave out " + g.flag}
	}
	return nil
}
