package text

import (
	"iter"
	"unicode/utf8"
	"unsafe"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/segment"
)

// ShardBytes is the text that a shard holds: enough for its vocabulary to pay off, and little
// enough for every worker to have one in memory.
const ShardBytes = 4 << 20

// A Shard is a part of the corpus that a worker can read on its own.
type Shard struct {
	// Number tells two copies of an article apart. No result depends on it.
	Number   uint64
	Articles []Article

	// Segmenting sets the rest.
	Dropped int                 // repeated articles
	Words   rounds.Flat[Word]   // the shard's vocabulary
	Letters string              // the folded text of all Words
	Tags    []string            // that Words have
	Tokens  rounds.Flat[uint32] // indexes into Words, article after article
}

// An Article is a document in a shard.
type Article struct {
	ID, Category, Date string
	// Text is the title, a line break and the body, as spelled. Segmenting removes its repeated sentences.
	Text        string
	TitleLength int // in bytes
	Fingerprint uint64
	// Tokens[First:End] are the article's, and its body starts at the token First+Body.
	First, End, Body uint32
}

// Arrays implements rounds.Bulky.
func (s *Shard) Arrays() []rounds.Array { return []rounds.Array{&s.Words, &s.Tokens} }

// WithoutText returns a copy of the shard for the rounds that read only its tokens.
func (s *Shard) WithoutText() Shard {
	light := *s
	light.Articles = make([]Article, len(s.Articles))
	for i, a := range s.Articles {
		light.Articles[i] = Article{Fingerprint: a.Fingerprint, First: a.First, End: a.End, Body: a.Body}
	}
	return light
}

// TokensOf returns an article's tokens, those of its title first.
func (s *Shard) TokensOf(a *Article) []uint32 { return s.Tokens[a.First:a.End] }

// Text returns a word, folded.
func (s *Shard) Text(w *Word) string { return s.Letters[w.Start:w.End] }

// Spell returns the folded text of a run of tokens.
func (s *Shard) Spell(tokens []uint32) string {
	var buffer [96]byte
	text := buffer[:0]
	for _, t := range tokens {
		text = append(text, s.Text(&s.Words[t])...)
	}
	return string(text)
}

// Size estimates the bytes that the shard takes in memory.
func (s *Shard) Size() int64 {
	size := len(s.Letters) + 4*cap(s.Tokens) + cap(s.Words)*int(unsafe.Sizeof(Word{}))
	for i := range s.Articles {
		a := &s.Articles[i]
		size += int(unsafe.Sizeof(*a)) + len(a.Text) + len(a.ID)
	}
	return int64(size)
}

// Pack groups documents into shards of about the given size, numbered from first.
func Pack(docs iter.Seq2[corpus.Document, error], first uint64, size int, emit func(*Shard) error) error {
	s, held := &Shard{Number: first}, 0
	for d, err := range docs {
		if err != nil {
			return err
		}
		text := d.Title + "\n" + d.Text
		s.Articles = append(s.Articles, Article{ID: d.ID, Category: d.Category, Date: d.Date, Text: text, TitleLength: len(d.Title)})
		if held += len(text) + int(unsafe.Sizeof(Article{})); held >= size {
			next := &Shard{Number: s.Number + 1}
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

// TaggedTokens returns an article's tokens as the segmenter gave them.
func (s *Shard) TaggedTokens(a *Article) []segment.Token {
	tokens := make([]segment.Token, a.End-a.First)
	offset := 0
	for i, t := range s.TokensOf(a) {
		w := &s.Words[t]
		tokens[i] = segment.Token{Text: s.Text(w), Tag: s.Tags[w.FineTag], Start: offset}
		for range w.Length {
			_, size := utf8.DecodeRuneInString(a.Text[offset:])
			offset += size
		}
		tokens[i].End = offset
	}
	return tokens
}

// MaxClauseTokens bounds the scratch space that a text without punctuation needs.
const MaxClauseTokens = 256

// Clauses yields the start and end of each stretch of tokens that no stop word crosses.
func (s *Shard) Clauses(tokens []uint32) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := 0; start < len(tokens); {
			end := start
			for end < len(tokens) && end-start < MaxClauseTokens && s.Words[tokens[end]].Role != Stop {
				end++
			}
			if end > start && !yield(start, end) {
				return
			}
			start = max(end, start+1)
		}
	}
}
