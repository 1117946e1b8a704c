package expand_test

import (
	"testing"

	"github.com/suoxie/suoxie/expand"
)

func TestAQueryGetsItsAlternatives(t *testing.T) {
	const more = "CBA 澳洲联邦银行 share=0.02\nA股 人民币普通股\nAT&T 美国电话:电报\n昨晚 昨天晚上 kind=term\n中国 中华人民共和国\n"
	checkRewritings(t, newExpander(t, pairs+more, congressAndUniversity(), expand.Options{Mode: expand.Query}), []rewriting{
		{"an abbreviation", "北大 招生", "(北大 OR 北京大学) 招生"},
		{"without a space", "北大招生简章", "(北大 OR 北京大学) 招生简章"},
		{"a full form", "报考北京大学", "报考 (北京大学 OR 北大)"},
		{"any case", "imf ａ股", "(imf OR 国际货币基金组织) (ａ股 OR 人民币普通股 OR A股)"},
		{"the corpus's script too", "环保", "(环保 OR 环境保护 OR 環境保護 OR 環保)"},
		{"every open sense", "人大 地址", "(人大 OR 人民代表大会 OR 中国人民大学) 地址"},
		{"a sense closed", "人大 教授 学生 课程", "(人大 OR 中国人民大学) 教授 学生 课程"},
		{"a transparent term", "昨晚 中国", "(昨晚 OR 昨天晚上) 中国"},
		{"a minor sense", "cba 赛程", ""},
		{"a minor sense's full form", "澳洲联邦银行", ""},
		{"longer names", "北大青鸟学费 《北大往事》", ""},
		{"syntax", `a:b (北大)^2 -"x\ NOT <3`, `a\:b \( (北大 OR 北京大学) \)\^2 \-\"x\\ "NOT" "<3"`},
		{"syntax in the list", "美国电话:电报", `(美国电话\:电报 OR AT\&T)`},
	})
}

func TestOpenSensesShareTheWeight(t *testing.T) {
	spans := newExpander(t, pairs, congressAndUniversity(), expand.DefaultOptions()).Alternatives("去 人大")
	if len(spans) != 1 || spans[0].Start != 4 || spans[0].End != 10 || len(spans[0].Alternatives) != 2 {
		t.Fatalf("got %+v", spans)
	}
	if a, b := spans[0].Alternatives[0].Weight, spans[0].Alternatives[1].Weight; a < b || b < 0.3 || a+b > 1.001 {
		t.Errorf("weights %v and %v", a, b)
	}
}
