package rounds_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/internal/rounds"
)

type numbers struct {
	Values rounds.Flat[uint64]
	Note   string
}

func (n *numbers) Arrays() []rounds.Array { return []rounds.Array{&n.Values} }

// repeated counts the numbers that occur at least as often as the plan says.
var repeated = rounds.Round[numbers, int, int]{
	Name: "repeated", Light: true,
	Counter: func(*int) func(*numbers, *rounds.Tally[int]) {
		return func(s *numbers, into *rounds.Tally[int]) {
			for _, n := range s.Values {
				count, _ := into.At(n * 0x9e3779b97f4a7c15)
				*count++
			}
		}
	},
	Merge: func(into, from *int) { *into += *from },
	Keep:  func(floor, count *int) bool { return *count >= *floor },
}

var halve = rounds.Transform[numbers, int]{
	Name: "halve",
	Open: func(*int) (func(*numbers), func(), error) {
		return func(s *numbers) {
			for i := range s.Values {
				s.Values[i] /= 2
			}
		}, func() {}, nil
	},
}

func local(t rapid.TB, values []uint64, shardSize, workers int, memory int64) *rounds.Local[numbers] {
	l := rounds.NewLocal(rounds.LocalOptions[numbers]{
		Workers: workers, ShardMemory: memory, RowMemory: memory, TallyBytes: int64(16 * shardSize),
		Trim: func(s *numbers) numbers { return numbers{Values: s.Values} },
		Size: func(s *numbers) int64 { return int64(8 * len(s.Values)) }, Progress: func(string, int, int) {},
	})
	for chunk := range slices.Chunk(values, shardSize) {
		if err := l.Add(&numbers{slices.Clone(chunk), "note"}); err != nil {
			t.Fatal(err)
		}
	}
	return l
}

func TestCountsAreRightWhateverTheShardsWorkersAndMemory(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Uint64Range(0, 60), 0, 200).Draw(t, "values")
		l := local(t, values, rapid.IntRange(1, 50).Draw(t, "shard"), rapid.IntRange(1, 5).Draw(t, "workers"), rapid.Int64Range(0, 2000).Draw(t, "memory"))
		floor := 2
		if err := halve.Run(context.Background(), l, &floor); err != nil {
			t.Fatal(err)
		}
		for shard, err := range l.All() {
			if err != nil || shard.Note != "note" {
				t.Fatalf("a whole shard is %v, %v", shard, err)
			}
		}
		rows, err := repeated.Run(context.Background(), l, &floor)
		if err = errors.Join(err, l.Close()); err != nil {
			t.Fatal(err)
		}
		all, want, got := map[uint64]int{}, map[uint64]int{}, map[uint64]int{}
		for _, v := range values {
			key := v / 2 * 0x9e3779b97f4a7c15
			if all[key]++; all[key] >= floor {
				want[key] = all[key]
			}
		}
		for i, key := range rows.Keys {
			got[key] = rows.Values[i]
		}
		if !reflect.DeepEqual(got, want) || len(got) != rows.Len() || !slices.IsSorted(rows.Keys) {
			t.Fatalf("got %v, want %v in key order", rows, want)
		}
	})
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("spilled files are left: %v", left)
	}
}

func TestSpillingWithoutATemporaryFolderFails(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir()+"/missing")
	l := local(t, nil, 1, 1, 0)
	if err := l.Add(&numbers{Values: []uint64{1}}); err == nil || !strings.Contains(err.Error(), "missing") {
		t.Errorf("got %v, want an error that names the folder", err)
	}
}

func TestACancelledRoundFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := repeated.Run(ctx, local(t, []uint64{1, 1}, 1, 2, 1<<20), new(int)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// relay is a scheduler that passes one worker's lines on, after tampering with them.
type relay struct {
	shards []byte
	tamper func(string) string
}

func (r relay) Rewrite(context.Context, string, io.Reader) error { return errors.ErrUnsupported }

func (r relay) Count(_ context.Context, _ string, planFile io.Reader) (io.ReadCloser, error) {
	plan, err := io.ReadAll(planFile)
	if err != nil {
		return nil, err
	}
	var mapped, merged bytes.Buffer
	if err := repeated.MapLines(bytes.NewReader(plan), bytes.NewReader(r.shards), &mapped); err != nil {
		return nil, err
	}
	err = repeated.MergeLines(bytes.NewReader(plan), strings.NewReader(r.tamper(mapped.String())), &merged)
	return io.NopCloser(&merged), err
}

func TestLostOrDamagedLinesFailARemoteRound(t *testing.T) {
	var shards bytes.Buffer
	if err := rounds.WriteLine(&shards, 0, &numbers{Values: []uint64{7, 7, 8}}); err != nil {
		t.Fatal(err)
	}
	run := func(tamper func(string) string) (rounds.Table[int], error) {
		floor := 2
		return repeated.Run(t.Context(), &rounds.Remote[numbers]{Scheduler: relay{shards.Bytes(), tamper}}, &floor)
	}
	if rows, err := run(func(s string) string { return s }); err != nil || !slices.Equal(rows.Values, []int{2}) {
		t.Fatalf("untouched lines gave %v, %v", rows, err)
	}
	for name, tamper := range map[string]func(string) string{
		"cut off":     func(s string) string { return s[:len(s)-9] },
		"lost":        func(s string) string { return s[strings.Index(s, "\n")+1:] },
		"not grouped": func(s string) string { return s + s },
	} {
		if _, err := run(tamper); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
