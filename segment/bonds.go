package segment

// bonds tells where no dictionary word can cross from one character to the next. It is a Bloom
// filter of the words of two characters, and of every three in a row in a longer word.
// A false positive only makes a piece longer.
type bonds [1 << bondBits]uint64

const bondBits = 17

// probe returns the cell and the two bits for three characters, or for two if c is 0.
// The first two choose the cell, so that one read from memory serves both questions.
func probe(a, b, c rune) (cell, bits uint64) {
	const odd = 0x9e3779b97f4a7c15
	pair := (uint64(a)<<21 | uint64(b)) * odd
	all := (pair>>20 + uint64(c)) * odd
	return pair >> (64 - bondBits), 1<<(all>>58) | 1<<(all>>52&63)
}

func (f *bonds) add(word string) {
	runes := []rune(word)
	if len(runes) == 2 {
		runes = append(runes, 0)
	}
	for ; len(runes) >= 3; runes = runes[1:] {
		cell, bits := probe(runes[0], runes[1], runes[2])
		f[cell] |= bits
	}
}

// mark sets bound[i] if a word may hold both text[i] and text[i+1].
func (f *bonds) mark(text []rune, bound []bool) {
	lastTriple := uint64(1)
	for i := range len(text) - 1 {
		third := rune(0)
		if i+2 < len(text) {
			third = text[i+2]
		}
		cell, two := probe(text[i], text[i+1], 0)
		_, three := probe(text[i], text[i+1], third)
		pair, triple := two&^f[cell], three&^f[cell] // 0 if the filter has it
		bound[i], lastTriple = min(pair, triple, lastTriple) == 0, triple
	}
}
