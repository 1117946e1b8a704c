package corpus

import (
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
)

// MaxDocumentBytes is the longest Text that a Document has. A longer article
// is cut into windows, because two forms that share a book say little.
const MaxDocumentBytes = 32 << 10

// The bounds of a window, in bytes: 500 to 2,000 characters, like news.
const minWindow, maxWindow = 1500, 6000

// windowEnd returns where the first window of text ends. The choice depends
// on the text near the cut and not on its offset, so that two copies of a
// passage soon fall into the same windows and are seen as repeats.
func windowEnd(text string) int {
	if len(text) <= maxWindow {
		return len(text)
	}
	if end := beforeHeading(text); end > 0 {
		return end
	}
	for _, marks := range []string{"\n", "。！？!?", "；;，,、 "} {
		if end := lowestCut(text, marks); end > 0 {
			return end
		}
	}
	end := maxWindow
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// beforeHeading finds the first line in reach that reads as a headline, where
// a file of joined articles most likely starts its next one.
func beforeHeading(text string) int {
	at, afterHeading := 0, false
	for line := range strings.Lines(text[:maxWindow]) {
		heading := strings.HasSuffix(line, "\n") && isHeading(line[:len(line)-1])
		if heading && !afterHeading && at >= minWindow/2 {
			return at
		}
		at, afterHeading = at+len(line), heading
	}
	return 0
}

// lowestCut returns the place after one of marks that has the lowest hash.
func lowestCut(text, marks string) (best int) {
	var lowest uint32
	for at := minWindow; ; {
		i := strings.IndexAny(text[at:maxWindow], marks)
		if i < 0 {
			return best
		}
		mark, size := utf8.DecodeRuneInString(text[at+i:])
		at += i + size
		if mark != '\n' {
			at = maxWindow - len(strings.TrimLeft(text[at:maxWindow], closers))
		}
		if hash := crc32.ChecksumIEEE([]byte(text[at-24 : at])); best == 0 || hash < lowest {
			best, lowest = at, hash
		}
	}
}

// splitHeading takes the first line of text for its title, if it reads as one.
func splitHeading(text string) (title, rest string) {
	if title, rest, ok := strings.Cut(text, "\n"); ok && isHeading(title) && strings.ContainsAny(rest, "。！？") {
		return title, rest
	}
	return "", text
}

// isHeading reports whether line is short and is no sentence.
func isHeading(line string) bool {
	last := han.Last(line)
	return len(line) <= 180 && han.In(line) && !strings.Contains(line, "。") && !strings.ContainsRune("，,；;：:、", last)
}
