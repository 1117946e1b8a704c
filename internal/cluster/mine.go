package cluster

import (
	"context"
	"fmt"
	"io"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
)

// A Scheduler is a [miner.Scheduler] that can also load a corpus.
type Scheduler interface {
	miner.Scheduler
	// Load runs [Pack] over the parts, keeps the shards and returns the receipts.
	Load(ctx context.Context, parts []string) (io.ReadCloser, error)
}

// Mine has the scheduler's workers read the input, in at most the given number of parts, and
// mines it there. It returns the result and the fingerprints of the articles. Afterwards the
// input's report describes what the workers read.
func Mine(ctx context.Context, m *miner.Miner, s Scheduler, input *corpus.Corpus, parts int) (*miner.Result, []uint64, error) {
	fingerprints, err := load(ctx, s, input, parts)
	if err != nil {
		return nil, nil, err
	}
	result, err := m.MineOn(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	// A line's checksum cannot show that another line is missing, or there twice.
	if mined := result.Articles + result.Duplicates; mined != len(fingerprints) {
		return nil, nil, fmt.Errorf("shards were lost or doubled: %d articles were read and %d mined", len(fingerprints), mined)
	}
	return result, fingerprints, nil
}

func load(ctx context.Context, s Scheduler, input *corpus.Corpus, most int) (fingerprints []uint64, err error) {
	parts, err := input.Split(min(most, miner.MaxParts))
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, miner.ErrNoChinese
	}
	orders := make([]string, len(parts))
	for i, part := range parts {
		orders[i] = formatLine(partLine, order{i, part})
	}
	receipts, err := s.Load(ctx, orders)
	if err != nil {
		return nil, err
	}
	defer receipts.Close()
	reports, answered := make([]corpus.PartReport, len(parts)), map[int]bool{}
	for r, err := range readLines[receipt](receipts, receiptLine) {
		switch {
		case err != nil:
			return nil, fmt.Errorf("read the input: %w", err)
		case r.Fault != nil:
			return nil, r.Fault
		case r.Number < 0 || r.Number >= len(parts) || answered[r.Number]:
			return nil, fmt.Errorf("part %d of the input was read once too often", r.Number)
		}
		reports[r.Number], answered[r.Number] = r.Report, true
		fingerprints = append(fingerprints, r.Fingerprints...)
	}
	if len(answered) < len(parts) {
		return nil, fmt.Errorf("only %d of the input's %d parts were read", len(answered), len(parts))
	}
	return fingerprints, input.Join(reports)
}
