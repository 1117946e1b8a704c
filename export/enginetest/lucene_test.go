//go:build integration

package enginetest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// lucene talks to testdata/Lucene.java.
type lucene struct {
	dir string
	in  *bufio.Writer
	out *bufio.Reader
}

func openSmartcn(t *testing.T, texts []string) index {
	l := startLucene(t, recipe(t, "solr-field"))
	oneLine := strings.NewReplacer("\n", "。", "\r", "")
	for _, text := range texts {
		fmt.Fprintln(l.in, "add", oneLine.Replace(text))
	}
	return l
}

func startLucene(t *testing.T, fieldType string) *lucene {
	t.Helper()
	var jars []string
	for _, name := range []string{"core", "analyzers-common", "analyzers-smartcn"} {
		found, _ := filepath.Glob("/usr/share/java/lucene-" + name + "-8*.jar")
		if len(found) == 0 {
			t.Fatalf("no lucene-%s jar: install liblucene8-java", name)
		}
		jars = append(jars, found[0])
	}
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "field.xml"), []byte(fieldType), 0o600))

	java := exec.Command("java", "-Xmx768m", "-XX:+UseSerialGC", "-cp", strings.Join(jars, ":"), "testdata/Lucene.java", dir)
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
	return &lucene{dir, bufio.NewWriter(in), bufio.NewReader(out)}
}

func (l *lucene) ask(t *testing.T, command string) string {
	t.Helper()
	fmt.Fprintln(l.in, command)
	check(t, l.in.Flush())
	answer, err := l.out.ReadString('\n')
	if err != nil {
		t.Fatalf("Lucene stopped at %q: %v", command, err)
	}
	return strings.TrimSuffix(answer, "\n")
}

func (l *lucene) load(t *testing.T, synonyms []byte) {
	check(t, os.WriteFile(filepath.Join(l.dir, "synonyms.txt"), synonyms, 0o600))
	l.ask(t, "reload")
}

func (l *lucene) search(t *testing.T, query string) (hits []int) {
	for field := range strings.FieldsSeq(l.ask(t, "search "+query)) {
		hit, err := strconv.Atoi(field)
		check(t, err)
		hits = append(hits, hit)
	}
	return hits
}
