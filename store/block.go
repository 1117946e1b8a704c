package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/segment/script"
)

// Kept articles are stored in blocks. A block is a zstd frame of fields that each end in a zero
// byte: its alphabet in UTF-8, commonest character first, and then the fields of each article,
// with every character as the varint of its place in the alphabet, from 1. Chinese compresses
// smaller and faster so than as UTF-8, and a search folds the alphabet instead of the text.

// blockBytes is about how much text a block holds.
const blockBytes = 1 << 20

// A keptArticle is a document with the day, as YYYY-MM-DD, on which it was first kept.
type keptArticle struct {
	corpus.Document
	added string
}

const articleFields = 6

func (a *keptArticle) fields() [articleFields]*string {
	return [...]*string{&a.Title, &a.Text, &a.ID, &a.Category, &a.Date, &a.added}
}

// Neither constructor fails with these options.
var (
	compressor   = sync.OnceValue(func() *zstd.Encoder { e, _ := zstd.NewWriter(nil, zstd.WithWindowSize(blockBytes)); return e })
	decompressor = sync.OnceValue(func() *zstd.Decoder { d, _ := zstd.NewReader(nil); return d })
)

// A blockWriter keeps its buffers from one block to the next.
type blockWriter struct {
	// codes holds, by character, first its count and then its place.
	codes []uint32
	plain []byte
}

func (w *blockWriter) encode(articles []keptArticle) []byte {
	if w.codes == nil {
		w.codes = make([]uint32, unicode.MaxRune+1)
	}
	var alphabet []rune
	for i := range articles {
		for _, field := range articles[i].fields() {
			for _, r := range *field {
				if w.codes[r]++; w.codes[r] == 1 {
					alphabet = append(alphabet, r)
				}
			}
		}
	}
	slices.SortFunc(alphabet, func(a, b rune) int { return cmp.Or(cmp.Compare(w.codes[b], w.codes[a]), cmp.Compare(a, b)) })
	for i, r := range alphabet {
		w.codes[r] = uint32(i + 1)
	}
	plain := w.plain[:0]
	plain = append(plain, strings.ReplaceAll(string(alphabet), "\x00", " ")+"\x00"...)
	for i := range articles {
		for _, field := range articles[i].fields() {
			for _, r := range *field {
				plain = binary.AppendUvarint(plain, uint64(w.codes[r]))
			}
			plain = append(plain, 0)
		}
	}
	for _, r := range alphabet {
		w.codes[r] = 0
	}
	w.plain = plain
	return compressor().EncodeAll(plain, nil)
}

// decodeBlock returns a block's articles whose title or text holds one of the forms, or all if there are none.
func decodeBlock(data []byte, forms []string) ([]keptArticle, error) {
	plain, err := decompressor().DecodeAll(data, nil)
	fields := bytes.Split(plain, []byte{0})
	if err != nil || len(fields) < 2 || (len(fields)-2)%articleFields != 0 {
		return nil, ErrArticlesDamaged
	}
	abc := alphabet([]rune("\uFFFD" + string(fields[0])))
	search := abc.searchFor(forms)
	var articles []keptArticle
	var text []byte
	for coded := range slices.Chunk(fields[1:len(fields)-1], articleFields) {
		if len(forms) > 0 && !search.finds(coded[0]) && !search.finds(coded[1]) {
			continue
		}
		var a keptArticle
		for i, field := range a.fields() {
			text = text[:0]
			for _, code := range abc.codes(coded[i]) {
				text = utf8.AppendRune(text, abc[code])
			}
			*field = string(text)
		}
		articles = append(articles, a)
	}
	return articles, nil
}

// An alphabet holds a block's characters by their codes. The code 0 stands for any that it lacks.
type alphabet []rune

// codes yields the offset and the code of each character of a field.
func (abc alphabet) codes(field []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, code, shift := 0, uint(0), uint(0)
		for i, b := range field {
			if code |= uint(b&0x7f) << (shift & 31); b >= 0x80 {
				shift += 7
				continue
			}
			if code >= uint(len(abc)) {
				code = 0
			}
			if !yield(start, int(code)) {
				return
			}
			start, code, shift = i+1, 0, 0
		}
	}
}

// Loosen folds a character as a search of the kept articles does: to Simplified and to lower case.
func Loosen(r rune) rune { return unicode.ToLower(script.FoldRune(r)) }

// A search finds forms in coded text.
type search struct {
	loose alphabet
	// starting holds, by code, the forms that begin with that character.
	starting [][][]rune
}

func (abc alphabet) searchFor(forms []string) search {
	byFirst := map[rune][][]rune{}
	for _, form := range forms {
		if runes := []rune(strings.Map(Loosen, form)); len(runes) > 0 {
			byFirst[runes[0]] = append(byFirst[runes[0]], runes)
		}
	}
	s := search{make(alphabet, len(abc)), make([][][]rune, len(abc))}
	for code, r := range abc {
		s.loose[code] = Loosen(r)
		s.starting[code] = byFirst[s.loose[code]]
	}
	return s
}

func (s search) finds(field []byte) bool {
	for at, code := range s.loose.codes(field) {
		for _, form := range s.starting[code] {
			if s.begins(field[at:], form) {
				return true
			}
		}
	}
	return false
}

func (s search) begins(field []byte, form []rune) bool {
	for _, code := range s.loose.codes(field) {
		if s.loose[code] != form[0] {
			return false
		}
		if form = form[1:]; len(form) == 0 {
			return true
		}
	}
	return false
}
