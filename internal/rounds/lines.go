package rounds

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"
)

// A Step is a round or a transform as a scheduler's worker sees it: a filter from lines to lines.
//
// A line is a number, a tab and a value (gob, zstd with a checksum, base64), so a line that is
// cut off or damaged is an error. The number is a shard's own, or the bucket of some rows.
type Step interface {
	// StepName returns the name by which the scheduler asks for the step.
	StepName() string
	// MapLines reads shards, and writes rows by bucket or, for a transform, the new shards.
	MapLines(plan, shards io.Reader, out io.Writer) error
	// MergeLines reads all rows of some buckets, a bucket at a time, and writes them merged.
	MergeLines(plan, rows io.Reader, out io.Writer) error
}

// StepName implements [Step].
func (r Round[S, P, V]) StepName() string { return r.Name }

// StepName implements [Step].
func (t Transform[S, P]) StepName() string { return t.Name }

// MapLines implements [Step].
func (r Round[S, P, V]) MapLines(planFile, shards io.Reader, out io.Writer) error {
	plan, err := readPlan[P](planFile)
	if err != nil {
		return err
	}
	var tally Tally[V]
	count := r.Counter(plan)
	flush := func() error {
		defer tally.clear()
		for b, part := range tally.rows.split() {
			if err := WriteLine(out, b, &part); err != nil {
				return err
			}
		}
		return nil
	}
	err = readLines(shards, func(_ int, shard *S) error {
		if count(shard, &tally); r.size(&tally.rows) < tallyBytes {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}

// MergeLines implements [Step].
func (r Round[S, P, V]) MergeLines(planFile, rows io.Reader, out io.Writer) error {
	plan, err := readPlan[P](planFile)
	if err != nil {
		return err
	}
	var tally Tally[V]
	current := -1
	flush := func() error {
		if current < 0 {
			return nil
		}
		merged := r.finish(plan, &tally)
		return WriteLine(out, current, &merged)
	}
	err = readLines(rows, func(bucket int, part *Table[V]) error {
		if bucket != current {
			if err := flush(); err != nil {
				return err
			}
			current = bucket
		}
		r.absorb(&tally, part)
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// MapLines implements [Step].
func (t Transform[S, P]) MapLines(planFile, shards io.Reader, out io.Writer) error {
	plan, err := readPlan[P](planFile)
	if err != nil {
		return err
	}
	rewrite, done, err := t.Open(plan)
	if err != nil {
		return err
	}
	defer done()
	return readLines(shards, func(number int, shard *S) error {
		rewrite(shard)
		return WriteLine(out, number, shard)
	})
}

// MergeLines implements [Step].
func (t Transform[S, P]) MergeLines(_, _ io.Reader, _ io.Writer) error {
	return fmt.Errorf("%s rewrites shards and has nothing to merge", t.Name)
}

func readPlan[P any](file io.Reader) (*P, error) {
	plan, err := decode[P](file)
	if err != nil {
		return nil, fmt.Errorf("read the plan: %w", err)
	}
	return plan, nil
}

// WriteLine writes a shard, or a bucket's rows, as one line.
func WriteLine[T any](out io.Writer, number int, value *T) error {
	data, err := encode(value)
	if err != nil {
		return err
	}
	line := base64.StdEncoding.AppendEncode(fmt.Appendf(nil, "%d\t", number), zstd.EncodeTo(nil, data))
	_, err = out.Write(append(line, '\n'))
	return err
}

func readLines[T any](in io.Reader, each func(number int, value *T) error) error {
	reader := bufio.NewReader(in)
	for n := 1; ; n++ {
		line, err := reader.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if len(line) == 0 {
			return nil
		}
		number, value, err := parseLine[T](line)
		if err != nil {
			return fmt.Errorf("line %d is cut off or damaged: %w", n, err)
		}
		if err := each(number, value); err != nil {
			return err
		}
	}
}

func parseLine[T any](line []byte) (int, *T, error) {
	head, payload, _ := bytes.Cut(line, []byte{'\t'})
	number, err := strconv.ParseUint(string(head), 10, 62)
	if err != nil {
		return 0, nil, errors.New("it starts with no number")
	}
	packed, err := base64.StdEncoding.AppendDecode(nil, payload)
	if err != nil {
		return 0, nil, err
	}
	data, err := zstd.DecodeTo(nil, packed)
	if err != nil {
		return 0, nil, err
	}
	value, err := decode[T](bytes.NewReader(data))
	return int(number), value, err
}
