package script

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/suoxie/suoxie/internal/han"
)

// A Script is a way of writing Chinese.
type Script int

// The scripts. Text that reads the same in both, such as 北大, is Either.
const (
	Either Script = iota
	Simplified
	Traditional
)

// simplifiedLines has one line for each common character that Traditional text does not use.
//
//go:embed simplified.txt
var simplifiedLines string

var simplifiedOnly = sync.OnceValue(func() map[rune]bool {
	set := map[rune]bool{}
	for line := range strings.Lines(simplifiedLines) {
		set[han.First(line)] = true
	}
	return set
})

// Of returns the script that more of the characters of s belong to alone.
func Of(s string) Script {
	simplified, lead := simplifiedOnly(), 0
	for _, r := range s {
		if simplified[r] {
			lead++
		} else if FoldRune(r) != r && han.Is(r) {
			lead--
		}
	}
	switch {
	case lead > 0:
		return Simplified
	case lead < 0:
		return Traditional
	}
	return Either
}
