package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var updateDocs = flag.Bool("update-docs", false, "rewrite the reference in docs/commands.md from the help text")

const (
	commandsDoc     = "../../docs/commands.md"
	referenceMarker = "<!-- The rest is made from the help text: go test ./cmd/suoxie -run TestTheDocs -update-docs -->\n"
)

func TestTheDocsDescribeEveryCommandAndFlag(t *testing.T) {
	data, err := os.ReadFile(commandsDoc)
	if err != nil {
		t.Fatal(err)
	}
	guide, reference, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), referenceMarker)
	var want strings.Builder
	for _, cmd := range newRootCommand().Commands() {
		describeCommand(t, &want, cmd)
	}
	if *updateDocs {
		if err := os.WriteFile(commandsDoc, []byte(guide+referenceMarker+want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if reference != want.String() {
		t.Error("docs/commands.md is behind the help text; run: go test ./cmd/suoxie -run TestTheDocs -update-docs")
	}
}

func describeCommand(t *testing.T, doc *strings.Builder, cmd *cobra.Command) {
	if cmd.Hidden {
		return
	}
	if cmd.Short == "" {
		t.Errorf("%s has no description", cmd.CommandPath())
	}
	fmt.Fprintf(doc, "\n### %s\n\n%s.\n\n```\n%s\n", strings.TrimPrefix(cmd.CommandPath(), "suoxie "), cmd.Short, cmd.UseLine())
	if cmd.Long != "" {
		fmt.Fprintf(doc, "\n%s\n", cmd.Long)
	}
	if cmd.Example != "" {
		fmt.Fprintf(doc, "\n%s\n", cmd.Example)
	}
	doc.WriteString("```\n")
	if cmd.HasAvailableLocalFlags() {
		doc.WriteString("\n| flag | default | meaning |\n|---|---|---|\n")
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		if usage == "" {
			t.Errorf("%s --%s has no description", cmd.CommandPath(), f.Name)
		}
		preset := strings.Trim(f.DefValue, "[]")
		if preset == "0" || preset == "false" {
			preset = ""
		}
		if !f.Hidden {
			fmt.Fprintf(doc, "| `%s` | %s | %s |\n", strings.TrimSpace("--"+f.Name+" "+value), preset, strings.ReplaceAll(usage, "|", `\|`))
		}
	})
	for _, sub := range cmd.Commands() {
		describeCommand(t, doc, sub)
	}
}
