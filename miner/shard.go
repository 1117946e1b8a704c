package miner

import (
	"iter"
	"unsafe"

	"github.com/suoxie/suoxie/corpus"
)

// shardBytes is the text that a shard holds: enough for its vocabulary to pay off, and little
// enough for every worker to have one in memory.
const shardBytes = 4 << 20

// A shard is a part of the corpus that a worker can read on its own.
type shard struct {
	// Number tells two copies of an article apart. No result depends on it.
	Number   uint64
	Articles []article

	// Segmenting sets the rest.
	Dropped int      // repeated articles
	Words   []word   // the shard's vocabulary
	Letters string   // the folded text of all Words
	Tags    []string // that Words have
	Tokens  []uint32 // indexes into Words, article after article
}

// An article is a document in a shard.
type article struct {
	ID, Category, Date string
	// Text is the title, a line break and the body, as spelled. Segmenting removes its repeated sentences.
	Text        string
	TitleLength int // in bytes
	Fingerprint uint64
	// Tokens[First:End] are the article's, and its body starts at the token First+Body.
	First, End, Body uint32
}

func (s *shard) tokens(a *article) []uint32 { return s.Tokens[a.First:a.End] }

func (s *shard) text(w *word) string { return s.Letters[w.Start:w.End] }

// spell returns the folded text of a run of tokens.
func (s *shard) spell(tokens []uint32) string {
	var buffer [96]byte
	text := buffer[:0]
	for _, t := range tokens {
		text = append(text, s.text(&s.Words[t])...)
	}
	return string(text)
}

func (s *shard) size() int64 {
	size := len(s.Letters) + 4*cap(s.Tokens) + cap(s.Words)*int(unsafe.Sizeof(word{}))
	for i := range s.Articles {
		a := &s.Articles[i]
		size += int(unsafe.Sizeof(*a)) + len(a.Text) + len(a.ID)
	}
	return int64(size)
}

// pack groups documents into shards of about the given size, numbered from first.
func pack(docs iter.Seq2[corpus.Document, error], first uint64, size int, emit func(*shard) error) error {
	s, held := &shard{Number: first}, 0
	for d, err := range docs {
		if err != nil {
			return err
		}
		text := d.Title + "\n" + d.Text
		s.Articles = append(s.Articles, article{ID: d.ID, Category: d.Category, Date: d.Date, Text: text, TitleLength: len(d.Title)})
		if held += len(text) + int(unsafe.Sizeof(article{})); held >= size {
			next := &shard{Number: s.Number + 1}
			if err := emit(s); err != nil {
				return err
			}
			s, held = next, 0
		}
	}
	if held == 0 {
		return nil
	}
	return emit(s)
}
