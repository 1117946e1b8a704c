package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/polish"
)

// format is the value of --format.
type format string

const (
	formatText format = "text"
	formatJSON format = "json"
)

func (f *format) String() string { return string(*f) }
func (f *format) Type() string   { return "text|json" }

func (f *format) Set(value string) error {
	if *f = format(value); *f != formatText && *f != formatJSON {
		return errors.New("want text or json")
	}
	return nil
}

// expanderFlags are shared by the commands that apply a model.
type expanderFlags struct {
	opts    polish.Options
	model   string
	format  format
	changed func(flag string) bool
}

func addExpanderFlags(cmd *cobra.Command) *expanderFlags {
	f := &expanderFlags{opts: polish.DefaultOptions(), format: formatText, changed: cmd.Flags().Changed}
	cmd.Flags().Var(&f.format, "format", "what to print")
	cmd.Flags().StringVar(&f.model, "model", "", "use the model that train wrote to `DIR`, not the embedded one")
	cmd.Flags().Float64Var(&f.opts.MinProbability, "min-probability", f.opts.MinProbability,
		"leave an abbreviation alone if its expansion is less likely than `P`")
	cmd.Flags().Float64Var(&f.opts.MinLetterProbability, "min-letter-probability", f.opts.MinLetterProbability,
		"leave a single letter alone if its sense is less likely than `P`")
	return f
}

func (f *expanderFlags) expander() (*polish.Expander, error) {
	for flag, p := range map[string]float64{"min-probability": f.opts.MinProbability, "min-letter-probability": f.opts.MinLetterProbability} {
		if !(p >= 0 && p <= 1) {
			return nil, fmt.Errorf("--%s %v is not between 0 and 1", flag, p)
		}
	}
	// "--min-probability 0" alone asks for an answer everywhere.
	if f.opts.MinProbability == 0 && !f.changed("min-letter-probability") {
		f.opts.MinLetterProbability = 0
	}
	if f.model != "" {
		var err error
		if f.opts.Model, err = readFolder(f.model, polish.Load); err != nil {
			return nil, err
		}
	}
	e, err := polish.New(f.opts)
	return e, failed(err)
}

// readFolder names the folder in an error, since a file system's paths do not.
func readFolder[T any](path string, read func(fs.FS) (T, error)) (T, error) {
	content, err := read(os.DirFS(path))
	if err != nil {
		return content, failed(fmt.Errorf("in %s: %w", path, err))
	}
	return content, nil
}

// heldOutShare says that --held-out sets one in so many examples aside.
const heldOutShare = 4
