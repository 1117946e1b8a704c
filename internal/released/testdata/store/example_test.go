package store_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

func Example() {
	if err := saveAndReview(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 滬 上海 manual
	// 北大 北京大学 inferred
}

func saveAndReview(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "abbreviations.db")

	// A Result normally comes from miner.Miner.Mine.
	mined := &miner.Result{Pairs: []miner.Pair{
		{Short: "北大", Full: "北京大学", Score: 0.98, Kind: miner.Name, Source: miner.Inferred},
		{Short: "工人", Full: "工作人员", Score: 0.61, Kind: miner.Term, Source: miner.Inferred},
	}}
	if err := store.Save(ctx, path, store.Create, mined, store.Run{Method: "evidence"}); err != nil {
		return err
	}

	list, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	defer list.Close()
	err = list.Decide(ctx,
		store.Decision{Short: "工人", Full: "工作人員", Verdict: store.Rejected},
		store.Decision{Short: "滬", Full: "上海", Verdict: store.Accepted, Kind: miner.Name})
	if err != nil {
		return err
	}
	rows, err := list.Rows(ctx, store.Filter{})
	for _, r := range rows {
		fmt.Println(r.Short.Text, r.Full.Text, r.Source)
	}
	return err
}
