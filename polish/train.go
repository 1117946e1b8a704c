package polish

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/suoxie/suoxie/polish/paper"
)

// Parts names the parts of a model in the order in which they are trained.
var Parts = []string{"forms", "senses", "inflection", "paper"}

// TrainOptions configure Train.
type TrainOptions struct {
	// Only lists the Parts to train. Empty means all.
	Only []string
	// Log, if set, receives a line at each step.
	Log io.Writer
}

// Train fits a model and writes it to a folder, for Load. It uses one core,
// and the same data always gives the same files.
func Train(ctx context.Context, d Data, folder string, opts TrainOptions) error {
	if opts.Log == nil {
		opts.Log = io.Discard
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	f := collectForms(d.Manual, d.Automatic)
	for _, part := range Parts {
		if len(opts.Only) > 0 && !slices.Contains(opts.Only, part) {
			continue
		}
		fmt.Fprintln(opts.Log, "training", part)
		var content bytes.Buffer
		name, err := trainPart(ctx, part, d, f, &content, opts.Log)
		if err != nil {
			return fmt.Errorf("train %s: %w", part, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), content.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// trainPart writes one part to w, and returns the name of its file.
func trainPart(ctx context.Context, part string, d Data, f forms, w, log io.Writer) (string, error) {
	switch part {
	case "forms":
		return formsFile, f.Write(w)
	case "senses":
		m, err := trainSenses(ctx, d)
		if err != nil {
			return "", err
		}
		return sensesFile, m.Save(w)
	case "inflection":
		m, err := trainInflection(ctx, d, f)
		if err != nil {
			return "", err
		}
		return inflectionFile, m.Write(w)
	}
	rest, validation := d.Split(8)
	m, err := paper.Train(ctx, paper.Training{
		Manual: rest.Manual, Automatic: rest.Automatic, Validation: validation.Manual,
		Epochs: 50, EpochSize: 12800,
		Progress: func(epoch int, loss, accuracy float64) {
			fmt.Fprintf(log, "  epoch %d: validation loss %.3f, accuracy %.1f%%\n", epoch, loss, 100*accuracy)
		},
	})
	if err != nil {
		return "", err
	}
	return paperFile, m.Write(w)
}
