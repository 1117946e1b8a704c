package suoxie

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/paper"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/store"
)

// settings are a run's options with nothing left open.
type settings struct {
	miner miner.Options
	paper paper.Options
	keep  bool
	// run is what the list records. Its Settings name every choice that departs from the defaults.
	run store.Run
}

// inheritable names the settings that pass from a run to the next update, and that a replacement drops.
var inheritable = []string{"method", "min-score", "model", "user-dict", "known"}

// settle makes the settings of a run from its options and, unless the list is new, its earlier runs.
func settle(ctx context.Context, opts Options, mode store.Mode, list *store.Store) (*settings, error) {
	s := &settings{run: store.Run{Version: Version(), Settings: map[string]string{}}}
	maps.Copy(s.run.Settings, opts.Settings)
	if err := s.record(opts); err != nil {
		return nil, err
	}
	if list != nil {
		runs, err := list.Runs(ctx)
		if err != nil {
			return nil, err
		}
		if len(runs) > 0 {
			inheritPrivacy(&opts, runs[len(runs)-1], mode)
			if mode == store.Update {
				err = s.continueRuns(ctx, &opts, list, runs)
			} else {
				s.warnOfDropped(&opts, runs[len(runs)-1])
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return s, s.complete(opts)
}

// record notes in the run what the options give, so that an update can do the same.
func (s *settings) record(opts Options) (err error) {
	note := func(name, value string) { s.run.Settings[name] = cmp.Or(s.run.Settings[name], value) }
	s.run.Attachments = map[string][]byte{}
	if opts.Method != "" {
		note("method", opts.Method)
	}
	if opts.MinScore != nil {
		note("min-score", fmt.Sprint(*opts.MinScore))
	}
	if len(opts.UserDicts) > 0 {
		note("user-dict", "FILE")
		if s.run.UserDict, err = readUserDicts(opts.UserDicts); err != nil {
			return err
		}
	}
	if opts.Known != nil {
		note("known", "FILE")
		if s.run.Attachments["known"], err = json.Marshal(opts.Known); err != nil {
			return err
		}
	}
	if opts.Model != nil {
		note("model", "FILE")
		var model bytes.Buffer
		err = opts.Model.Save(&model)
		s.run.Attachments["model"] = model.Bytes()
	}
	return err
}

// inheritPrivacy sees to it that a list made without article text gains none unasked.
func inheritPrivacy(opts *Options, last store.Run, mode store.Mode) {
	// Articles that were kept on request go too when the user now asks for no examples.
	keep, err := strconv.ParseBool(last.Settings["keep-articles"])
	if opts.KeepArticles == nil && err == nil && (!keep || opts.Examples == nil || last.Examples == 0) {
		opts.KeepArticles = &keep
	}
	if opts.Examples == nil && (mode == store.Update || last.Examples == 0) {
		opts.Examples = &last.Examples
	}
}

func (s *settings) warnOfDropped(opts *Options, last store.Run) {
	for _, name := range inheritable {
		if value, used := last.Settings[name]; used && s.run.Settings[name] == "" {
			opts.warnf("the last run used --%s %s; this one does not", name, value)
		}
	}
}

// continueRuns takes from the earlier runs what the options leave open.
func (s *settings) continueRuns(ctx context.Context, opts *Options, list *store.Store, runs []store.Run) error {
	last := runs[len(runs)-1]
	method := cmp.Or(last.Method, MethodEvidence)
	if opts.Method != "" && opts.Method != method {
		return methodError{list.Path(), method}
	}
	opts.Method = method
	for name, value := range opts.Paper.byName() {
		*value = cmp.Or(*value, last.Settings[name])
	}
	if score, chosen := chosenMinScore(runs); opts.MinScore == nil && chosen {
		opts.MinScore, s.run.Settings["min-score"] = &score, fmt.Sprint(score)
	}
	s.run.UserDict = cmp.Or(s.run.UserDict, last.UserDict)
	if err := inheritAttachments(ctx, opts, list); err != nil {
		return err
	}
	if model := last.Settings["model"]; model != "" && opts.Model == nil {
		opts.warnf("the last run used --model %s; this one uses the built-in model", model)
		delete(last.Settings, "model")
	}
	for _, name := range inheritable {
		if value := last.Settings[name]; value != "" && s.run.Settings[name] == "" {
			s.run.Settings[name] = store.ShareableName(strings.Trim(value, "[]"))
		}
	}
	return nil
}

// chosenMinScore returns the threshold that the user last chose for the list, if any.
// A default is not inherited, since it belongs to the built-in model of its day.
func chosenMinScore(runs []store.Run) (score float64, chosen bool) {
	for _, run := range slices.Backward(runs) {
		if _, given := run.Settings["min-score"]; given {
			return run.MinScore, true
		}
		if run.Mode != store.Update {
			break
		}
	}
	return 0, false
}

func inheritAttachments(ctx context.Context, opts *Options, list *store.Store) error {
	known, err := list.Attachment(ctx, "known")
	if err == nil && opts.Known == nil && len(known) > 0 {
		err = json.Unmarshal(known, &opts.Known)
	}
	if err != nil {
		return fmt.Errorf("the last run's known pairs: %w", err)
	}
	model, err := list.Attachment(ctx, "model")
	if err == nil && opts.Model == nil && len(model) > 0 {
		opts.Model, err = miner.LoadModel(bytes.NewReader(model))
	}
	if err != nil {
		return fmt.Errorf("the last run's model: %w", err)
	}
	return nil
}

// complete gives the default to whatever is still open.
func (s *settings) complete(opts Options) (err error) {
	s.run.Method, s.miner = cmp.Or(opts.Method, MethodEvidence), miner.DefaultOptions()
	switch {
	case s.run.Method != MethodEvidence && s.run.Method != MethodPaper:
		return OptionError(fmt.Sprintf("there is no method %q", opts.Method))
	case s.run.Method == MethodPaper && opts.Model != nil:
		return OptionError("--method paper takes no --model: it learns from the corpus")
	case s.run.Method == MethodPaper && opts.Known != nil:
		return OptionError("--method paper takes no --known")
	case s.run.Method == MethodPaper:
		s.miner.MinScore = 0 // the paper has no threshold
	}
	for _, name := range slices.Sorted(maps.Keys(opts.Paper.byName())) {
		if value := *opts.Paper.byName()[name]; value != "" {
			if s.run.Settings[name] = value; s.run.Method != MethodPaper {
				return OptionError("--" + name + " needs --method paper")
			}
		}
	}
	m := &s.miner
	m.MinScore, m.Examples = *cmp.Or(opts.MinScore, &m.MinScore), *cmp.Or(opts.Examples, &m.Examples)
	m.Known, m.Model, m.UserDicts = opts.Known, opts.Model, opts.UserDicts
	m.Workers, m.Memory, m.Progress, m.Warn = opts.Workers, opts.Memory, opts.Progress, opts.Warn
	s.run.MinScore, s.run.Examples = m.MinScore, cmp.Or(m.Examples, store.NoExamples)
	if s.keep = m.Examples > 0; opts.KeepArticles != nil {
		s.keep, s.run.Settings["keep-articles"] = *opts.KeepArticles, fmt.Sprint(*opts.KeepArticles)
	}
	s.paper, err = opts.Paper.options()
	s.paper.MinScore, s.paper.Workers = m.MinScore, m.Workers
	return err
}

// A methodError refuses to update a list by another method than it was mined by.
type methodError struct{ path, method string }

func (e methodError) Error() string {
	return fmt.Sprintf("%s was mined by the method %s, whose scores mean something else", e.path, e.method)
}

func (methodError) Hint() string { return "leave out --method, or mine afresh with --replace" }

func readUserDicts(paths []string) (string, error) {
	var all strings.Builder
	for _, path := range paths {
		// The segmenter reads the file again, and would find a pipe empty.
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return "", fmt.Errorf("user dictionary %s: not a regular file", path)
		}
		text, err := segment.ReadUserDict(path)
		if err != nil {
			return "", err
		}
		all.WriteString(strings.TrimSpace(text) + "\n")
	}
	return all.String(), nil
}

// newMiner returns a miner, and a function to call when it has done its work. Unless the options
// name user dictionaries, it segments with the text of userDict.
func newMiner(opts miner.Options, userDict string) (m *miner.Miner, done func(), err error) {
	done = func() {}
	if len(opts.UserDicts) == 0 && userDict != "" {
		file, err := os.CreateTemp("", "suoxie-")
		if err != nil {
			return nil, nil, err
		}
		opts.UserDicts, done = []string{file.Name()}, func() { os.Remove(file.Name()) }
		if _, err := file.WriteString(userDict); cmp.Or(err, file.Close()) != nil {
			done()
			return nil, nil, fmt.Errorf("cannot write the user dictionary to %s", file.Name())
		}
	}
	if m, err = miner.New(opts); err != nil {
		done()
	}
	return m, done, err
}
