package decisionfile_test

import (
	"os"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/decisionfile"
)

func TestKnownPairsAsUsersHaveThem(t *testing.T) {
	const both = "北大=北京大学 沪=上海"
	for _, c := range []struct{ name, text, want string }{
		{"synonyms.txt", "# mine\n北京大学, 北大\n沪 => 上海\n番茄,西红柿\ntv, television\n", both + " =西红柿"},
		{"pairs.csv", "\uFEFF我的词表\r\n\r\n全称;简称;类型\r\n北京大学;北大;学校\r\n上海;沪;\r\n清华大学;;\r\n", both + " =清华大学"},
		{"pairs.csv", "北大,北京大学\n\"沪\",\"上海\"\n", both},
		{"pairs.tsv", "北京大学\t北大\n沪\t上海\n", both},
		{"pairs.txt", "北大 北京大学\n沪＝上海\n", both},
		{"names.txt", "北京大学\n\n 清华大学 \n", "=北京大学 =清华大学"},
		{"names.csv", "名称,地址\n北京大学,海淀区\n", "=北京大学"},
		{"labels.tsv", "abbreviation\tfull_form\tlabel\n北大\t北京大学\tname\n工人\t工作人员\twrong\n环保\t环境保护局\tedge\n", "北大=北京大学:name 工人≠工作人员 环保≠环境保护局"},
		{"list.json", `[{"abbreviation": "北大", "full_form": "北京大学", "review": "unreviewed"}]`, "北大=北京大学"},
		{"pairs.csv", "1,北大,北京大学\n2,沪,上海\n", both},
		{"pairs.txt", "缩略词,原词\n北大,北京大学\n沪,上海\n", both},
		{"tagged.txt", "北大: 北京/ns 大学/n\n沪: 上海_NR\nn: 清华/nz 大学/n\n", both + " =清华大学"},
		{"tagged.csv", "简称,全称\n北大,北京/ns 大学/n\n", "北大=北京大学"},
		{"cut.txt", "北大：北京 大学\n2. 沪 上海\n", both},
		{"brackets.txt", "北京大学（北大）\n上海 (简称：“沪”)\n世界卫生组织(WHO)\n华润（集团）有限公司\n", both + " WHO=世界卫生组织 =华润（集团）有限公司"},
		{"jieba.txt", "北京大学 100 nt\n清华大学 nt\n复旦大学 5\n南京大学 nt 7\n", "=北京大学 =清华大学 =复旦大学 =南京大学"},
		{"names.tsv", "北京大学\tPeking University\n", "=北京大学"},
		{"names.txt", "全称\n中国地质大学（武汉）\n", "=中国地质大学（武汉）"},
		{"header.csv", "简称,全称\n", ""},
		{"empty.txt", "", ""},
		{"judged.txt", "北大,北京大厦,rejected\n", "error"},
		{"swapped.tsv", "short\tfull\n北京大学\t北大\n", "error"},
		{"english.txt", "No Chinese here\n", "error"},
	} {
		known, err := decisionfile.ReadKnown(strings.NewReader(c.text), c.name)
		var got []string
		for _, p := range known {
			got = append(got, strings.TrimSuffix(p.Short+map[bool]string{false: "=", true: "≠"}[p.Wrong]+p.Full+":"+string(p.Kind), ":"))
		}
		if err != nil {
			got = []string{"error"}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %v (%v), want %s", c.text, got, err, c.want)
		}
	}
}

func TestAnAmbiguousLineOfKnownPairsIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"1,北大,北京大学,name\n":                 "known.csv:1: no column",
		"1,北大,北京大学,name\n2,环保,环境保护,term\n": "known.csv:1: no column",
		"# mine\n\n短语,完整说法\n北大,北京大学\n":     `known.csv:3: in "短语,完整说法" no term abbreviates`,
		"北京大学\r\n中国地质大学（武汉）\r\n":           `known.csv:2: in "中国地质大学（武汉）" no term abbreviates`,
		"北京大学\n中国 科学院\n":                   `known.csv:2: in "中国 科学院" no term abbreviates`,
	} {
		if known, err := decisionfile.ReadKnown(strings.NewReader(text), "known.csv"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", text, known, err, want)
		}
	}
}

func TestTheProjectsLabelsAreAFileOfKnownPairs(t *testing.T) {
	data, err := os.ReadFile("../../labels/pairs.tsv")
	if err != nil {
		t.Fatal(err)
	}
	known, err := decisionfile.ReadKnown(strings.NewReader(string(data)), "pairs.tsv")
	wrong := 0
	for _, p := range known {
		if p.Wrong {
			wrong++
		}
	}
	if want := strings.Count(string(data), "\twrong\n") + strings.Count(string(data), "\tedge\n"); err != nil || wrong < want-want/100 || wrong == len(known) {
		t.Errorf("%d pairs, %d of them wrong; want %d wrong: %v", len(known), wrong, want, err)
	}
}
