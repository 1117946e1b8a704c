package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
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
		"nonsense", "expand a b", "expand --format xml", "expand --min-probability 2",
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
