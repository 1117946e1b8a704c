package main

import (
	"testing"

	"github.com/suoxie/suoxie/store"
)

func TestUpdatesRaiseADefaultMinimumScoreOnce(t *testing.T) {
	for name, c := range map[string]struct {
		last store.Run
		want float64
	}{
		"after the first run": {store.Run{Mode: store.Create, MinScore: 0.8}, 0.86},
		"after an update":     {store.Run{Mode: store.Update, MinScore: 0.86}, 0.86},
		"with no threshold":   {store.Run{Mode: store.Replace}, 0},
		"chosen by the user":  {store.Run{Mode: store.Create, MinScore: 0.6, Settings: map[string]string{"min-score": "0.6"}}, 0.6},
	} {
		if got := minScoreAfter(c.last); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
