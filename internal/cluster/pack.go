package cluster

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"iter"
	"syscall"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
)

// The words that start a line which is no shard.
const (
	partLine    = "part"
	receiptLine = "receipt"
)

// An order asks a worker to read one part of the corpus.
type order struct {
	Number int
	Part   corpus.Part
}

// A receipt says what became of an order.
type receipt struct {
	Number       int
	Report       corpus.PartReport
	Fingerprints []uint64
	Fault        *inputError
}

// An inputError is a fault in a file. It travels in the receipt, since a retry would not mend it
// and a worker's own message would end up in a log on another machine.
type inputError struct{ Message, Advice string }

func (e *inputError) Error() string { return e.Message }
func (e *inputError) Hint() string  { return e.Advice }

// Pack reads parts, one a line, and writes the shards of each and then its receipt.
func Pack(ctx context.Context, parts io.Reader, out io.Writer) error {
	for o, err := range readLines[order](parts, partLine) {
		if err != nil {
			return err
		}
		r := receipt{Number: o.Number}
		err = miner.Pack(r.note(o.Part.Documents(ctx, &r.Report)), o.Number, out)
		if bad, ok := errors.AsType[*corpus.Error](err); ok && !mayPass(bad) {
			r.Fault, err = &inputError{bad.Error(), bad.Hint()}, nil
		}
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintln(out, formatLine(receiptLine, r)); err != nil {
			return err
		}
	}
	return nil
}

// mayPass reports whether the fault is the machine's, so that the scheduler should try again.
func mayPass(err error) bool {
	errno, ok := errors.AsType[syscall.Errno](err)
	return ok && errno != syscall.ENOENT && errno != syscall.EACCES
}

func (r *receipt) note(docs iter.Seq2[corpus.Document, error]) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
		for doc, err := range docs {
			if err == nil {
				r.Fingerprints = append(r.Fingerprints, miner.Fingerprint(doc))
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}

// formatLine uses gob because JSON would garble a file name that is not UTF-8.
func formatLine[T order | receipt](kind string, value T) string {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		panic(err) // both types are encodable
	}
	return kind + "\t" + base64.StdEncoding.EncodeToString(data.Bytes())
}

func readLines[T order | receipt](in io.Reader, kind string) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		lines := bufio.NewReader(in)
		for n := 1; ; n++ {
			var value T
			line, err := lines.ReadBytes('\n')
			if errors.Is(err, io.EOF) && len(line) == 0 {
				return
			}
			if err == nil || errors.Is(err, io.EOF) {
				payload := bytes.NewReader(bytes.TrimPrefix(line, []byte(kind+"\t")))
				if err = gob.NewDecoder(base64.NewDecoder(base64.StdEncoding, payload)).Decode(&value); err != nil {
					err = fmt.Errorf("line %d is no whole %s: %w", n, kind, err)
				}
			}
			if !yield(value, err) || err != nil {
				return
			}
		}
	}
}
