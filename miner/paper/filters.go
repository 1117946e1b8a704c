package paper

import (
	"slices"
	"strings"
)

// A Filter drops pairs before the best candidate is chosen.
type Filter struct {
	Name    string
	Rejects func(short, full Word) bool
}

// AllFilters returns the filters of Experiments 13 to 16, in that order.
func AllFilters() []Filter {
	return []Filter{
		{Name: "consecutive", Rejects: isConsecutive},    // 银行 in 中国商业银行
		{Name: "one-shorter", Rejects: isOneCharShorter}, // 水公司 for 水泥公司
		{Name: "odd-length", Rejects: isTooShortForOdd},  // 农会 for 农业委员会
		{Name: "unknown-word", Rejects: hasUnknownWord},  // 巴斯克 for 哈巴罗夫斯克
	}
}

func isConsecutive(short, full Word) bool { return strings.Contains(full.Text, short.Text) }

func isOneCharShorter(short, full Word) bool { return full.length()-short.length() == 1 }

func isTooShortForOdd(short, full Word) bool {
	return short.length() < 3 && slices.Contains([]int{5, 7, 9}, full.length())
}

// hasUnknownWord stands in for CKIP's class "unknown word". That is the words
// which the dictionary lacks (x), and the filter is aimed at transliterated
// names, many of which gojieba's dictionary does hold (nrt).
func hasUnknownWord(short, full Word) bool {
	unknown := []string{"x", "nrt"}
	return slices.Contains(unknown, short.Tag) || slices.Contains(unknown, full.Tag)
}
