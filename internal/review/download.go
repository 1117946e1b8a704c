package review

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/decisionfile"
	"github.com/suoxie/suoxie/internal/querylog"
	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A file is a download. It is made whole before it is sent, so that a failure is never a short file.
type file struct {
	Name      string     `json:"name"`
	MediaType string     `json:"mediaType"`
	Body      []byte     `json:"body"`
	Written   int        `json:"written"`
	LeftOut   []*leftOut `json:"leftOut"`
}

// A leftOut is what an export omits for one reason. It names every accepted pair, and the first of the others.
type leftOut struct {
	Reason   words    `json:"reason"`
	Accepted bool     `json:"accepted"`
	Count    int      `json:"count"`
	First    []string `json:"first"`
}

const mostNamed = 3

func (s *server) download(r *http.Request) (file, error) {
	var body bytes.Buffer
	if r.PathValue("format") == "decisions" {
		decisions, err := s.list.Decisions(r.Context())
		if err == nil {
			err = decisionfile.Table(decisions).WriteTSV(&body)
		}
		return file{"decisions.tsv", "text/tab-separated-values; charset=utf-8", body.Bytes(), len(decisions), []*leftOut{}}, err
	}
	format, ok := export.FormatNamed(r.PathValue("format"))
	if !ok {
		return file{}, serve.BadRequest(fmt.Errorf("unknown format %q", r.PathValue("format")))
	}
	var filter store.Filter
	if r.FormValue("new") != "" {
		filter = s.newFilter()
	}
	filter.Kind, filter.Review = miner.Kind(r.FormValue("kind")), store.Verdict(r.FormValue("review"))
	rows, err := s.list.Rows(r.Context(), filter)
	if err != nil {
		return file{}, err
	}
	report, err := format.Write(&body, rows, export.Options{})
	return file{"abbreviations-" + format.Name + format.Extension, format.MediaType, body.Bytes(), report.Written, groupOmissions(report, rows)}, err
}

// groupOmissions puts those of accepted pairs first.
func groupOmissions(report export.Report, rows []store.Row) []*leftOut {
	accepted := map[[2]string]string{}
	for _, r := range rows {
		if r.Review == store.Accepted {
			short, full := querylog.Key(r.Short.Key), querylog.Key(r.Full.Key)
			for _, terms := range [][2]string{{short, full}, {full, short}, {short}, {full}} {
				accepted[terms] = r.Short.Text + " = " + r.Full.Text
			}
		}
	}
	type kind struct {
		reason   export.Reason
		accepted bool
	}
	groups, byKind, named := []*leftOut{}, map[kind]*leftOut{}, map[string]bool{}
	for _, omission := range report.LeftOut {
		pair, isAccepted := accepted[[2]string{querylog.Key(omission.From), querylog.Key(omission.To)}]
		if omission.Reason == export.RareSpelling || named[pair] {
			continue // the pair's other spellings are written, or it has been named
		}
		k := kind{omission.Reason, isAccepted}
		if byKind[k] == nil {
			byKind[k] = &leftOut{Reason: reasonWords(k.reason), Accepted: isAccepted}
			at := len(groups)
			if isAccepted {
				at = 0
			}
			groups = slices.Insert(groups, at, byKind[k])
		}
		group := byKind[k]
		if group.Count++; isAccepted {
			group.First, named[pair] = append(group.First, pair), true
		} else if group.Count <= mostNamed {
			group.First = append(group.First, omission.String())
		}
	}
	return groups
}

// chineseReasons holds, in Simplified and Traditional, why an export with no options omits something.
var chineseReasons = map[export.Reason][2]string{
	export.Unlisted:     {"词对已被拒绝或未收录", "詞對已被拒絕或未收錄"},
	export.Ambiguous:    {"简称还有其他义项，搜索时会一并找到", "簡稱還有其他義項，搜尋時會一併找到"},
	export.InsideWords:  {"简称经常只是其他词的一部分", "簡稱經常只是其他詞的一部分"},
	export.OrdinaryWord: {"全称只能解释简称的少数用例，它可能是普通词语", "全稱只能解釋簡稱的少數用例，它可能是普通詞語"},
	export.MinorSense:   {"全称不是这个简称通常的意思", "全稱不是這個簡稱通常的意思"},
	export.NameTail:     {"全称多半只是其他名称的结尾", "全稱多半只是其他名稱的結尾"},
	export.Eliminated:   {"默认分词器会丢弃其中的英文停用词或外文，继而拒绝整个文件", "預設分詞器會丟棄其中的英文停用詞或外文，繼而拒絕整個檔案"},
	export.Punctuation:  {"含有标点或符号，会被分词器丢弃", "含有標點或符號，會被分詞器丟棄"},
	export.Space:        {"词典文件不能收录含空格的词", "詞典檔案不能收錄含空格的詞"},
	export.LongKey:      {"Meilisearch 会忽略超过 3 个词的键", "Meilisearch 會忽略超過 3 個詞的鍵"},
	export.FullKey:      {"Meilisearch 会忽略一个键超出 50 条或 100 个词的同义词", "Meilisearch 會忽略一個鍵超出 50 條或 100 個詞的同義詞"},
	export.FullSet:      {"Elasticsearch 的同义词集最多 10,000 条，solr 格式没有上限", "Elasticsearch 的同義詞集最多 10,000 條，solr 格式沒有上限"},
}

func reasonWords(reason export.Reason) words {
	english, chinese := string(reason), chineseReasons[reason]
	return words{english, cmp.Or(chinese[0], english), cmp.Or(chinese[1], english)}
}
