package align

import (
	"strings"
	"testing"
)

func TestAlignmentPrefersWordStartsAndTheLastCharacter(t *testing.T) {
	for _, c := range []struct{ short, words, want string }{
		{"中研院", "中央/研究院", "[中]央/[研]究[院]"},
		{"国资委", "国务院/国有/资产/管理/委员会", "国务院/[国]有/[资]产/管理/[委]员会"},
		{"高院", "最高/法院/高级/法院", "最高/法院/[高]级/法[院]"},
		{"清华", "清华/大学", "[清华]/大学"},
		{"IMF", "国际/货币/基金", "国际/货币/基金"},
	} {
		var starts []bool
		for word := range strings.SplitSeq(c.words, "/") {
			starts = append(append(starts, true), make([]bool, len([]rune(word))-1)...)
		}
		got := Pattern(c.short, strings.ReplaceAll(c.words, "/", ""), func(i int) bool { return i < len(starts) && starts[i] })
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.short, got, c.want)
		}
	}
}
