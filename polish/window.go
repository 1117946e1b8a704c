package polish

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// A long passage is read a few sentences at a time, so that memory does not
// grow with it. A margin on each side gives them their context.
const (
	windowSize = 32 << 10
	margin     = 2 << 10
)

// A window is the bytes from start to end of a text, read with those from before to after.
type window struct{ before, start, end, after int }

// windows covers a text. No window reaches beyond its line or, if the text is
// wrapped, its paragraph.
func windows(text string, wrapped bool) iter.Seq[window] {
	return func(yield func(window) bool) {
		first, last := 0, 0
		for line := range strings.Lines(text) {
			last += len(line)
			if wrapped && strings.TrimSpace(line) != "" && last < len(text) {
				continue
			}
			passage := text[first:last]
			for start := 0; start < len(passage); {
				end := runeStart(passage, start+windowSize)
				if !yield(window{first + runeStart(passage, start-margin), first + start, first + end, first + runeStart(passage, end+margin)}) {
					return
				}
				start = end
			}
			first = last
		}
	}
}

// runeStart returns the offset in text of the character that holds byte at.
func runeStart(text string, at int) int {
	at = min(max(at, 0), len(text))
	for back := 1; back < utf8.UTFMax && at > 0 && at < len(text) && !utf8.RuneStart(text[at]); back++ {
		at--
	}
	return at
}
