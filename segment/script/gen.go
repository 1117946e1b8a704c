//go:build ignore

// Gen writes fold.txt, simplified.txt and the folder tables from OpenCC's tables. It needs
// Debian's opencc and libopencc-data packages.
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

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/unicode/norm"

	"github.com/suoxie/suoxie/internal/han"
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

	pack("traditional", "STCharacters", "STPhrases")
	pack("simplified", "TSPhrases")
	pack("taiwan", "TWVariants")
	pack("hongkong", "HKVariants")
}

// pack joins OpenCC's tables into one of the folder tables.
func pack(name string, sources ...string) {
	all := map[string]string{}
	for _, source := range sources {
		maps.Copy(all, phrases(source))
	}
	var out []byte
	for _, from := range slices.Sorted(maps.Keys(all)) {
		if han.Length(from) != han.Length(all[from]) {
			log.Fatalf("%s and %s differ in length", from, all[from])
		}
		out = fmt.Appendf(out, "%s\t%s\n", from, all[from])
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		log.Fatal(err)
	}
	write("tables/"+name+".zst", encoder.EncodeAll(out, nil))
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

// table is phrases for a table of characters.
func table(name string) map[rune]rune {
	first := map[rune]rune{}
	for from, to := range phrases(name) {
		first[han.First(from)] = han.First(to)
	}
	return first
}

// phrases returns the first choice for each entry of an OpenCC table.
func phrases(name string) map[string]string {
	text, err := exec.Command("sh", "-c", "opencc_dict -f ocd2 -t text -i /usr/share/opencc/"+name+".ocd2 -o /dev/stdout | cat").Output()
	if err != nil || len(text) == 0 {
		log.Fatalf("dump %s: %v", name, err)
	}
	first := map[string]string{}
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		first[fields[0]] = fields[1]
	}
	return first
}

func inGB2312(r rune) bool {
	code, err := simplifiedchinese.GBK.NewEncoder().String(string(r))
	return err == nil && len(code) == 2 && code[0] >= 0xB0 && code[0] <= 0xF7 && code[1] >= 0xA1
}
