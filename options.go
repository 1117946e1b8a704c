package suoxie

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/suoxie/suoxie/miner"
)

// The mining methods.
const (
	MethodEvidence = "evidence"
	MethodPaper    = "paper" // the published method, as package miner/paper has it
)

// Options configure a run. Whatever is left zero is the command's default or, in an update, what
// the last run used. A replacement inherits only that the list holds no examples or keeps no articles.
type Options struct {
	// Method is MethodEvidence or MethodPaper. An update cannot change it.
	Method string
	Paper  PaperSettings
	// MinScore is the score from which a pair is listed.
	MinScore *float64
	// Examples is the number of sentences stored for each form. With 0 the list holds no article text.
	Examples *int
	// KeepArticles says whether to keep the articles beside the list. By default they are kept,
	// unless Examples is 0.
	KeepArticles *bool
	// KeepSince forgets older articles once this run has mined them. It is not inherited.
	KeepSince time.Time
	// UserDicts are files of extra words for the segmenter.
	UserDicts []string
	// Known is what the user already has: see [ReadKnown]. An empty slice that is not nil drops the last run's.
	Known []miner.KnownPair
	// Model scores the candidates instead of the built-in one.
	Model *miner.Model
	// Sources are the files that Known and Model were read from. The list counts them among its
	// inputs, which the command overwrites with no output.
	Sources []string

	// Workers, Memory and Progress are as in miner.Options.
	Workers  int
	Memory   int64
	Progress func(miner.Progress)
	// Warn, if set, is told what the user should know but does not stop the run.
	Warn func(message string)
	// Settings are only recorded, in the view runs.
	Settings map[string]string
}

// An OptionError is a choice of options that contradict each other.
type OptionError string

func (e OptionError) Error() string { return string(e) }

func (o *Options) warnf(format string, args ...any) {
	if o.Warn != nil {
		o.Warn(fmt.Sprintf(format, args...))
	}
}

// Version returns this module's version, as the Go tool stamped it into the program.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/suoxie/suoxie" && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
