package polish

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"github.com/suoxie/suoxie/maxent"
	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/paper"
)

// A Model is what Train learns: the forms of each word, which sense fits a
// context, and which form. It is safe for concurrent use.
type Model struct {
	forms      forms
	senses     *maxent.Model
	inflection *inflect.Model
	// Paper is the paper's network, which is kept for comparison.
	Paper *paper.Model
}

// The files of a model's folder.
const (
	formsFile      = "forms.tsv"
	sensesFile     = "senses.json"
	inflectionFile = "inflection.bin"
	paperFile      = "paper.bin"
)

//go:embed model
var embedded embed.FS

// Embedded returns the model that comes with the package. The licences of
// its training data are in model/NOTICE.
func Embedded() (*Model, error) { return loadEmbedded() }

var loadEmbedded = sync.OnceValues(func() (*Model, error) {
	folder, err := fs.Sub(embedded, "model")
	if err != nil {
		return nil, err
	}
	m, err := load(folder)
	if err != nil {
		return nil, err
	}
	return m, m.forms.check()
})

// Load reads a folder that Train wrote, in this release or an earlier one.
// Words that the table has gained since take their forms from the embedded model.
func Load(folder fs.FS) (*Model, error) {
	m, err := load(folder)
	if err != nil {
		return nil, err
	}
	var current forms
	if err := readFile(embedded, "model/"+formsFile, &current, readForms); err != nil {
		return nil, err
	}
	m.forms.fillFrom(current)
	return m, nil
}

func load(folder fs.FS) (*Model, error) {
	var m Model
	err := errors.Join(
		readFile(folder, formsFile, &m.forms, readForms),
		readFile(folder, sensesFile, &m.senses, maxent.Load),
		readFile(folder, inflectionFile, &m.inflection, inflect.Read),
		readFile(folder, paperFile, &m.Paper, paper.Read),
	)
	if err != nil {
		return nil, err
	}
	if m.senses.Names == nil || m.senses.Classes() != 2 {
		return nil, fmt.Errorf("%s: not a model of senses", sensesFile)
	}
	return &m, nil
}

func readFile[T any](folder fs.FS, name string, into *T, read func(io.Reader) (T, error)) error {
	f, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	if *into, err = read(f); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
