package corpus

// A Report accounts for everything that a pass over a corpus met.
type Report struct {
	// Inputs are the files and archive members that were read, in order.
	Inputs []Input `json:"inputs"`
	// PassedOver counts the files that were not read, by reason.
	PassedOver map[Reason]int `json:"passed_over,omitempty"`
	// Articles counts records with text; Documents counts their windows.
	Articles  int `json:"articles"`
	Documents int `json:"documents"`
	// Skipped counts the broken records left out under Options.SkipBad.
	Skipped int `json:"skipped"`
	// StrayBytes counts what did not decode under Options.Encoding.
	StrayBytes int `json:"stray_bytes"`
}

// A Reason says why a file was passed over.
type Reason string

// The reasons to pass over a file in a folder or an archive.
const (
	Hidden    Reason = "hidden"
	NotText   Reason = "not text"
	NoChinese Reason = "no Chinese text"
	Database  Reason = "database"
)

// An Input describes one file, or one member of an archive.
type Input struct {
	Path     string `json:"path"`
	Format   string `json:"format"`
	Encoding string `json:"encoding"`
	Articles int    `json:"articles"`
}
