package han

import "strings"

// The marks of a definition.
const (
	OpeningBrackets = "(（[［【〔﹙﹝"
	ClosingBrackets = ")）]］】〕﹚﹞"
	OpeningQuotes   = "“‘「『\"'＂《〈"
	ClosingQuotes   = "”’」』\"'＂》〉"
)

// Joiners stand between the items of a list.
const Joiners = "、和与及"

// IsJoiner reports whether a word is one of the [Joiners].
func IsJoiner(word string) bool {
	return len(word) == len("、") && strings.ContainsRune(Joiners, First(word))
}

// The words of a definition, as regular expressions over text folded to Simplified.
const (
	// Hereafter limits a definition to the text at hand: 以下简称.
	Hereafter = `(?:以下|下文|下面|后文|本文|文中|下)[中均都，,]?`
	// Called announces an abbreviation.
	Called = `(?:简称|略称|缩写)`
	// AlsoCalled announces another name, which may be the shorter or the longer one.
	AlsoCalled = `(?:又称|俗称|通称|也称|亦称|统称|合称|并称|也就是|即)`
	// InFull announces a full form.
	InFull = `(?:的?(?:中文)?全[称名])`
	// Copula may follow any of these words.
	Copula = `(?:为|作|做|是)?`
	// ForeignName may share the brackets of a definition: 国际货币基金组织（International Monetary Fund，IMF）.
	ForeignName = `(?:英文名?称?[:：]?)?\p{Latin}[\p{Latin}\d .,'’&-]*`
)
