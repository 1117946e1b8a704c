//go:build ignore

// Gen writes fold.txt and simplified.txt from OpenCC's character tables. It needs Debian's opencc
// and libopencc-data packages.
package main

import (
	"bytes"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/unicode/norm"
)

func main() {
	simplified := table("TSCharacters")
	step := map[rune]rune{}
	for _, name := range []string{"HKVariantsRev", "TWVariantsRev"} {
		for variant, standard := range table(name) {
			// These tables would turn Simplified 什么 into 什幺 and 著名 into 着名.
			if !inGB2312(variant) {
				step[variant] = standard
			}
		}
	}
	// Text converted from Big5 or PDF holds compatibility ideographs.
	for r := rune(0xF900); r <= 0xFAFF; r++ {
		step[r] = []rune(norm.NFC.String(string(r)))[0]
	}
	maps.Copy(step, simplified)

	var out bytes.Buffer
	for _, from := range slices.Sorted(maps.Keys(step)) {
		if to := settle(from, step, simplified); to != from {
			fmt.Fprintf(&out, "%c%c\n", from, to)
		}
	}
	write("fold.txt", out.Bytes())

	// A character that Big5 lacks and that has another Traditional form is only Simplified.
	out.Reset()
	traditional := table("STCharacters")
	for _, r := range slices.Sorted(maps.Keys(traditional)) {
		if traditional[r] != r && inGB2312(r) && !inBig5(r) {
			fmt.Fprintf(&out, "%c\n", r)
		}
	}
	write("simplified.txt", out.Bytes())
}

func write(path string, data []byte) {
	if err := os.WriteFile(path, data, 0o644); err != nil {
		log.Fatal(err)
	}
}

// inBig5 takes in only Big5's common characters: its rare ones and Hong Kong's include 机 and 体.
func inBig5(r rune) bool {
	code, err := traditionalchinese.Big5.NewEncoder().String(string(r))
	return err == nil && code >= "\xA4\x40" && code <= "\xC6\x7E"
}

// settle follows steps until none is left. A variant and its standard form may
// point at each other; the Simplified one of the two is the end.
func settle(r rune, step, simplified map[rune]rune) rune {
	for {
		next, ok := step[r]
		if !ok || next == r || simplified[next] == r {
			return r
		}
		r = next
	}
}

// table returns the first choice for each character of an OpenCC table.
func table(name string) map[rune]rune {
	text, err := exec.Command("sh", "-c", "opencc_dict -f ocd2 -t text -i /usr/share/opencc/"+name+".ocd2 -o /dev/stdout | cat").Output()
	if err != nil || len(text) == 0 {
		log.Fatalf("dump %s: %v", name, err)
	}
	first := map[rune]rune{}
	for line := range strings.Lines(string(text)) {
		runes := []rune(line)
		first[runes[0]] = runes[2]
	}
	return first
}

func inGB2312(r rune) bool {
	code, err := simplifiedchinese.GBK.NewEncoder().String(string(r))
	return err == nil && len(code) == 2 && code[0] >= 0xB0 && code[0] <= 0xF7 && code[1] >= 0xA1
}
