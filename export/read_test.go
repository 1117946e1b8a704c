package export

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhatEnginesReturnIsRead(t *testing.T) {
	const both, oneWay, replacing = "[甲 乙]>[甲 乙]", "[甲]>[甲 乙]", "[甲]>[乙]"
	filter := func(members string) string {
		return `{"news": {"settings": {"index": {"analysis": {"filter": {"stop": {"type": "stop"}, "ours": {"type": "synonym_graph", ` + members + `}}}}}}}`
	}
	for text, want := range map[string]string{
		"# none": "",
		"甲 => 乙": replacing,
		`{"synonymMappings": {"initArgs": {"ignoreCase": true}, "managedMap": {"甲": ["乙"]}}}`: replacing,

		`{"count": 1, "synonyms_set": [{"id": "a", "synonyms": "甲, 乙"}]}`: both,
		`{"count": 0, "synonyms_set": []}`:                                "",
		`{"synonyms": ["甲 => 乙"]}`:                                        replacing,
		`["甲, 乙"]`:                                                        both,
		filter(`"synonyms": ["# ours", "甲, 乙"]`):                          both,
		filter(`"synonyms": ["甲, 乙"], "expand": "false"`):                 "[甲 乙]>[甲]",

		`{}`:           "",
		`{"甲": ["乙"]}`: oneWay,
		`{"stopWords": [], "distinctAttribute": null, "synonyms": {"甲": ["乙"]}}`: oneWay,
		`{"stopWords": ["的"], "synonyms": {}}`:                                   "",

		`{"name": "s", "items": [{"id": "a", "root": "甲", "synonyms": ["乙"]}]}`: oneWay,
		`[{"name": "s", "items": [{"id": "a", "synonyms": ["甲", "乙"]}]}]`:       both,
		`{"synonyms": [{"id": "a", "root": "", "synonyms": ["甲", "乙"]}]}`:       both,
	} {
		rules, err := ReadSynonyms(strings.NewReader(text), "ours")
		got := strings.Join(spell(rules, func(r SynonymRule) string { return fmt.Sprint(r.From, ">", r.To) }), " ")
		if err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestABrokenPartialOrForeignFileIsRefusedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"a, b\na => b => c": "ours:2: more than one =>",
		"a =>":              "ours:1: no term on one side",
		"Zz01A01= 港口 码头\nZz01A02= 船 舟":                        "ours:1: not Solr syntax",
		"北大，北京大学":                                             "ours:1: not Solr syntax",
		"s(100000001,1,'abstain',v,1,0).":                     "ours:1: not Solr syntax",
		"short,full,score,docs\n北大,北京大学,0.9,5\n中行,中国银行,0.8,4": "ours:2: not Solr syntax",

		`{"北大": "北京大学"}`:     "ours: not the synonyms of",
		`{"synonyms_set": [`: "ours: not the synonyms of",
		`[1]`:                "ours: not the synonyms of",
		`{"error": {"type": "resource_not_found_exception"}, "status": 404}`: "ours: not the synonyms of",
		`{"count": 250, "synonyms_set": [{"id": "a", "synonyms": "a, b"}]}`:  "ours: holds only 1 of the set's 250 rules",
		`{"f": {"type": "synonym", "synonyms_path": "ours.txt"}}`:            "ours: a filter's rules are not here but in ours.txt",
		`{"synonyms": ["a => b => c"]}`:                                      "ours: more than one =>",
	} {
		if _, err := ReadSynonyms(strings.NewReader(text), "ours"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestSynonymsAreNoWordList(t *testing.T) {
	ik, _ := FormatNamed("ik")
	for _, text := range []string{`{"甲": ["乙"]}`, "甲 => 甲, 乙"} {
		if _, err := ik.ReadExisting(strings.NewReader(text), "ours"); err == nil {
			t.Errorf("%s was read", text)
		}
	}
}
