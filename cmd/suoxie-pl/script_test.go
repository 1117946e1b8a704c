package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/suoxie/suoxie/polish"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"suoxie-pl": main}) }

func TestScripts(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata/script"}) }

func run(input string, args ...string) (code int, stdout, stderr string) {
	var out, messages bytes.Buffer
	code = Run(context.Background(), args, strings.NewReader(input), &out, &messages)
	return code, out.String(), messages.String()
}

func TestEverythingElseIsCopiedByteForByte(t *testing.T) {
	const around = "\ufeff a\t b \r\n\r\n\n中文 🙂\r"
	if code, got, _ := run(around+" np. x", "expand"); code != 0 || got != around+" na przykład x" {
		t.Errorf("exit %d, output %q", code, got)
	}
}

func TestOtherEncodingsFailAtTheirLine(t *testing.T) {
	for name, line := range map[string]string{"Windows-1250": "5 z\xb3", "UTF-16": "u\x00l\x00.\x00"} {
		code, stdout, stderr := run("np. tak\n"+line+"\nnp. nie\n", "expand")
		if code != 1 || stdout != "na przykład tak\n" || !strings.Contains(stderr, "standard input: line 2: invalid UTF-8") {
			t.Errorf("%s: exit %d, output %q, message %q", name, code, stdout, stderr)
		}
	}
}

func TestWrongCallsExitWith2(t *testing.T) {
	for _, call := range []string{
		"nonsense", "expand a b", "expand --format xml", "expand --min-probability 2", "expand --min-letter-probability -1",
		"train data", "train data --out m --only x", "eval", "eval data --held-out",
	} {
		if code, _, stderr := run("", strings.Fields(call)...); code != 2 || !strings.Contains(stderr, "hint:") {
			t.Errorf("%s: exit %d, message %q", call, code, stderr)
		}
	}
}

func TestALineIsAnsweredBeforeTheNextArrives(t *testing.T) {
	stdin, send := io.Pipe()
	receive, stdout := io.Pipe()
	defer send.Close()
	go Run(context.Background(), []string{"expand"}, stdin, stdout, io.Discard)
	if _, err := io.WriteString(send, "np. tak\n"); err != nil {
		t.Fatal(err)
	}
	if got, _ := bufio.NewReader(receive).ReadString('\n'); got != "na przykład tak\n" {
		t.Errorf("got %q", got)
	}
}

func TestALongLinesJSONAgreesWithItsText(t *testing.T) {
	line := strings.Repeat("Żółw \"szedł\" 2 km\tprzy ul. Długiej. ", 2*piece/30)
	_, text, _ := run(line, "expand")
	_, object, _ := run(line, "expand", "--format", "json")
	var got struct {
		Text, Expanded string
		Expansions     []polish.Expansion
	}
	if err := json.Unmarshal([]byte(object), &got); err != nil {
		t.Fatal(err)
	}
	if got.Text != line || got.Expanded != text || text == line || polish.Apply(line, got.Expansions) != text {
		t.Error("the text, the expanded text and the expansions disagree")
	}
}

func TestInputPastTheLimitIsRefusedAtItsLine(t *testing.T) {
	long := strings.Repeat("x", maxLine/2) + "\n"
	for input, want := range map[string]string{"\nx" + long[:len(long)-1] + long: "line 2: longer than 16 MB", long + long: "line 2: the paragraph is longer"} {
		if code, _, stderr := run(input, "expand", "--wrapped"); code != 1 || !strings.Contains(stderr, want) {
			t.Errorf("exit %d, message %q, want %q", code, stderr, want)
		}
	}
}
