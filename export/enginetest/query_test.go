//go:build integration

package enginetest

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/expand"
	"github.com/suoxie/suoxie/internal/listtest"
)

// startParser returns a function that gives the clauses which Lucene's QueryParser finds in a query.
func startParser(t *testing.T) func(query string) (string, error) {
	var jars []string
	for _, name := range []string{"core", "analyzers-common", "queryparser"} {
		found, _ := filepath.Glob("/usr/share/java/lucene-" + name + "-8*.jar")
		if len(found) == 0 {
			t.Fatalf("no lucene-%s jar: install liblucene8-java", name)
		}
		jars = append(jars, found[0])
	}
	java := exec.Command("java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", strings.Join(jars, ":"), "testdata/Parse.java")
	java.Stderr = os.Stderr
	in, err := java.StdinPipe()
	check(t, err)
	out, err := java.StdoutPipe()
	check(t, err)
	check(t, java.Start())
	t.Cleanup(func() {
		in.Close()
		check(t, java.Wait())
	})
	answers := bufio.NewReader(out)
	return func(query string) (string, error) {
		fmt.Fprintln(in, encodeTerm(query))
		answer, err := answers.ReadString('\n')
		return strings.TrimSpace(answer), err
	}
}

func encodeTerm(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestLuceneParsesAnExpandedQueryIntoTheUsersTermsAndTheirAlternatives(t *testing.T) {
	list := listtest.Open(t, "北大 北京大学\n人大 人民代表大会\n人大 中国人民大学\nOR 手术室\nAT&T 美国(电话:电报*\nIMF 国际\"货币\\基金")
	expander, err := expand.New(t.Context(), list, expand.Options{Mode: expand.Query})
	check(t, err)
	defer expander.Close()
	parse := startParser(t)

	parts := strings.Split(`北大 人大 北京大学 手术室 imf 招生 AND OR NOT TO && || text: *:* \u5317 {!func} /北.*/ ~2 ^3 [a`, " ")
	parts = append(parts, strings.Split(`+-=&|!(){}[]^"~*?:\/<>' 　`+"\t\n", "")...)
	expanded := 0
	rapid.Check(t, func(t *rapid.T) {
		query := strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(parts), rapid.StringN(1, 3, -1)), 1, 12).Draw(t, "parts"), "")
		query = "a" + query // Lucene refuses an empty query.
		var want []string
		addTerms := func(text string) {
			for term := range strings.FieldsSeq(text) {
				want = append(want, encodeTerm(term))
			}
		}
		copied := 0
		for _, span := range expander.Alternatives(query) {
			addTerms(query[copied:span.Start])
			terms := encodeTerm(query[span.Start:span.End])
			for _, other := range span.Alternatives {
				terms += " " + encodeTerm(other.Text)
			}
			want, copied = append(want, "("+terms+")"), span.End
			expanded++
		}
		addTerms(query[copied:])
		if len(want) > 1 {
			want = []string{"(" + strings.Join(want, " ") + ")"}
		}
		written := expander.Rewrite(query)
		if got, err := parse(written); err != nil || got != want[0] {
			t.Fatalf("%q was written as %q, and parsed as %s, want %s (%v)", query, written, got, want[0], err)
		}
	})
	if expanded == 0 {
		t.Error("no query had alternatives")
	}
}
