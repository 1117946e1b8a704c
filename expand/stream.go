package expand

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"strings"
	"unicode/utf8"
)

// maxPiece bounds memory. It is far longer than any article.
const maxPiece = 1 << 20

// A Piece is a stretch of a stream, and the changes to it.
type Piece struct {
	// Text is the input as it was, with its line ending.
	Text string
	// Offset is the number of bytes before Text, and Line the number, from 1, of the line where it starts.
	Offset int64
	Line   int
	// Matches have offsets within Text.
	Matches []Match
}

// Lines reads r a line at a time, and yields each line as soon as it is read.
// Each line is one text, but a full form in the 4,000 bytes before it also
// decides a sense unless the context is clearly against it.
// A line of over a megabyte comes in several pieces, cut at sentence ends.
func (e *Expander) Lines(r io.Reader) iter.Seq2[Piece, error] {
	return e.pieces(r, func(data []byte) int { return bytes.IndexByte(data, '\n') + 1 })
}

// Whole reads r as one text, so that a full form counts wherever it stands.
// More than a megabyte comes in several pieces.
func (e *Expander) Whole(r io.Reader) iter.Seq2[Piece, error] {
	return e.pieces(r, func([]byte) int { return 0 })
}

// pieces cuts r where end says, which returns 0 for "not yet".
func (e *Expander) pieces(r io.Reader, end func(data []byte) int) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, maxPiece), maxPiece)
		scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
			n := end(data)
			switch {
			case n == 0 && len(data) == maxPiece:
				n = lastBreak(data)
			case n == 0 && atEOF:
				n = len(data)
			}
			if n == 0 {
				return 0, nil, nil
			}
			return n, data[:n], nil
		})
		earlier, line := &memory{lastSeen: map[*meaning]int64{}}, 1
		for scanner.Scan() {
			p := e.read(scanner.Text())
			if !yield(Piece{Text: p.text, Offset: earlier.now, Line: line, Matches: e.find(p, earlier)}, nil) {
				return
			}
			earlier.pass(p)
			line += strings.Count(p.text, "\n")
		}
		if err := scanner.Err(); err != nil {
			yield(Piece{}, err)
		}
	}
}

// lastBreak returns the best place to cut data in its second half: after a
// line, a sentence or a clause, or at worst before its last character.
func lastBreak(data []byte) int {
	half := len(data) / 2
	for _, mark := range []string{"\n", "。", "\r", "，", " "} {
		if i := bytes.LastIndex(data[half:], []byte(mark)); i >= 0 {
			return half + i + len(mark)
		}
	}
	end := len(data) - 1
	for end > len(data)-utf8.UTFMax && !utf8.RuneStart(data[end]) {
		end--
	}
	return end
}
