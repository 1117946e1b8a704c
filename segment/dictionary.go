package segment

import (
	_ "embed"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/klauspost/compress/zstd"

	"github.com/suoxie/suoxie/internal/han"
)

//go:embed data/words.zst
var packedWords []byte

// The sum and the least of the frequencies in packedWords.
const totalFrequency, leastFrequency = 60_076_664, 2

// A dictionary finds a word's frequency and tag, which gojieba does not tell.
// It is a hash table of offsets into the dictionary's own text: a third of the
// memory of a map, and nothing for the garbage collector to scan.
type dictionary struct {
	lines string // "word frequency tag\n"
	// A slot is 0, or a line's offset plus 1 above 8 bits of its word's hash.
	slots []uint32
	seed  maphash.Seed
	// byFirst has the runs of lines that start with a character.
	byFirst map[rune][]string
	user    map[string]userWord
	bonds   bonds
}

func loadDictionary() (*dictionary, error) {
	words, err := zstd.DecodeTo(nil, packedWords)
	if err != nil {
		return nil, err
	}
	lines := unsafe.String(&words[0], len(words))
	d := &dictionary{
		lines:   lines,
		slots:   make([]uint32, 1<<bits.Len(uint(strings.Count(lines, "\n")))),
		seed:    maphash.MakeSeed(),
		byFirst: map[rune][]string{},
		user:    map[string]userWord{},
	}
	offset, run := 0, 0
	for line := range strings.Lines(lines) {
		word := line[:strings.IndexByte(line, ' ')]
		slot, check := d.hash(word)
		for d.slots[slot] != 0 {
			slot = (slot + 1) & (len(d.slots) - 1)
		}
		d.slots[slot] = uint32(offset+1)<<8 | uint32(check)
		d.bonds.add(word)
		offset += len(line)
		if first := han.First(word); first != han.First(lines[offset:]) {
			d.byFirst[first], run = append(d.byFirst[first], lines[run:offset]), offset
		}
	}
	return d, nil
}

func (d *dictionary) hash(word string) (slot int, check uint8) {
	h := maphash.String(d.seed, word)
	return int(uint32(h>>8) & uint32(len(d.slots)-1)), uint8(h)
}

// find returns 0 and "" for a word that is absent.
func (d *dictionary) find(word string) (frequency int, tag string) {
	if w, ok := d.user[word]; ok {
		return w.frequency, w.tag
	}
	return d.findBuiltIn(word)
}

func (d *dictionary) findBuiltIn(word string) (frequency int, tag string) {
	slot, check := d.hash(word)
	for ; d.slots[slot] != 0; slot = (slot + 1) & (len(d.slots) - 1) {
		if uint8(d.slots[slot]) != check {
			continue
		}
		line := d.lines[d.slots[slot]>>8-1:]
		if strings.IndexByte(line, ' ') == len(word) && line[:len(word)] == word {
			return parseEntry(line[len(word)+1:])
		}
	}
	return 0, ""
}

// split returns the likeliest split of word into shorter words, and its probability.
func (d *dictionary) split(word string) (parts []string, probability float64) {
	type step struct {
		from           int
		logProbability float64
	}
	best := make([]step, len(word)+1) // the last step of each prefix's likeliest split
	for i := range word {
		for end := i; end < len(word); {
			_, size := utf8.DecodeRuneInString(word[end:])
			single := end == i
			end += size
			frequency, _ := d.find(word[i:end])
			if single {
				frequency = max(frequency, leastFrequency) // what cppjieba gives an unknown character
			} else if frequency == 0 || end-i == len(word) {
				continue
			}
			p := best[i].logProbability + math.Log(float64(frequency)/totalFrequency)
			if best[end] == (step{}) || p > best[end].logProbability {
				best[end] = step{i, p}
			}
		}
	}
	for end := len(word); end > 0; end = best[end].from {
		parts = append(parts, word[best[end].from:end])
	}
	slices.Reverse(parts)
	return parts, math.Exp(best[len(word)].logProbability)
}

// parseEntry reads the "frequency tag\n" that s begins with.
func parseEntry(s string) (frequency int, tag string) {
	i := 0
	for ; s[i] != ' '; i++ {
		frequency = frequency*10 + int(s[i]-'0')
	}
	return frequency, s[i+1 : strings.IndexByte(s, '\n')]
}
