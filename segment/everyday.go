package segment

// DictionaryFrequency is Frequency in the built-in dictionary alone, whatever was added to it.
func (s *Segmenter) DictionaryFrequency(word string) int {
	frequency, _ := s.words.findBuiltIn(word)
	return frequency
}
