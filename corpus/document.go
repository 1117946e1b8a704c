package corpus

// A Document is one article.
type Document struct {
	// ID is the input's own id for the article, or else its file, relative to the input that was given, and place.
	ID       string `json:"id,omitempty"`
	Title    string `json:"title,omitempty"`
	Text     string `json:"text"`
	Category string `json:"category,omitempty"`
	// Date is YYYY-MM-DD, or empty if the input gives none.
	Date string `json:"date,omitempty"`
}
