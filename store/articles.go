package store

// ArticlesSuffix is what the file of a list's kept articles adds to the list's name.
const ArticlesSuffix = ".articles"
