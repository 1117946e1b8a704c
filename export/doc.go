// Package export writes a list of abbreviations as synonym rules for search
// engines, as word lists for segmenters, and as tables.
package export
