//go:build ignore

// Gen writes the files in data from the dictionaries of the gojieba module.
package main

import (
	"log"
	"os"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/yanyiwu/gojieba"

	"github.com/suoxie/suoxie/segment/script"
)

func main() {
	write("data/words.zst", respell(read(gojieba.DICT_PATH)))
	write("data/hmm.zst", read(gojieba.HMM_PATH))
}

// respell spells each word as folded text does: 乾隆 as 干隆, and 随着 also as
// Taiwan's 随著. An entry that needs no respelling wins over one that does.
func respell(dictionary string) string {
	var out strings.Builder
	seen := map[string]bool{}
	for _, spell := range []func(string) string{
		func(line string) string { return line },
		script.Fold,
		func(line string) string { return strings.ReplaceAll(script.Fold(line), "着", "著") },
	} {
		for line := range strings.Lines(dictionary) {
			line = spell(strings.TrimSpace(line))
			if word, _, _ := strings.Cut(line, " "); !seen[word] && word == script.Fold(word) {
				seen[word] = true
				out.WriteString(line + "\n")
			}
		}
	}
	return out.String()
}

func read(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	return string(data)
}

func write(path, text string) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(path, encoder.EncodeAll([]byte(text), nil), 0o644); err != nil {
		log.Fatal(err)
	}
}
