package review

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

func TestARejectionGivesTheNextCandidateItsTurnAndALaterRunReopensACard(t *testing.T) {
	const pairs = "港大 香港科技大学 score=0.9 docs=100,5,2\n港大 港口大厦 score=0.5 stopped=low-score"
	list := listtest.Open(t, pairs)
	after := func(full string, verdict store.Verdict) []Card {
		t.Helper()
		if err := list.Decide(t.Context(), store.Decision{Short: "港大", Full: full, Verdict: verdict}); err != nil {
			t.Fatal(err)
		}
		cards, err := Queue(t.Context(), list, store.Filter{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return cards
	}
	if cards := after("香港科技大学", store.Rejected); len(cards) != 1 || cards[0].Gain() != 25 {
		t.Errorf("after a rejection: %+v", cards)
	}
	if cards := after("香港大学", store.Accepted); len(cards) != 0 {
		t.Errorf("after an acceptance: %+v", cards)
	}
	listtest.Save(t, list.Path(), store.Replace, pairs+"\n港大 香港大会堂")
	if cards := after("香港大学", store.Accepted); len(cards) != 1 {
		t.Errorf("after a run that lists another pair: %+v", cards)
	}
}

func TestEveryListedPairIsOnItsCardAndAnUnreviewedOneKeepsItOpen(t *testing.T) {
	fulls := []string{"人民代表大会", "全国人民代表大会", "中国人民大学", "人民大学", "人口大国", "人民大会堂", "人才大厦", "人均最大", "人事大权", "人生大事", "人气大增"}
	rapid.Check(t, func(t *rapid.T) {
		var rows []store.Row
		for _, full := range rapid.SliceOfNDistinct(rapid.SampledFrom(fulls), 1, -1, rapid.ID).Draw(t, "fulls") {
			r := store.Row{
				Short: store.Form{Key: "人大", Docs: 10}, Full: store.Form{Key: full}, SenseKey: full,
				MinedScore: rapid.Float64Range(0.01, 1).Draw(t, "score"),
				StoppedBy:  rapid.SampledFrom([]string{"", "low-score"}).Draw(t, "stop"),
				Review:     rapid.SampledFrom([]store.Verdict{store.Unreviewed, store.Accepted, store.Rejected}).Draw(t, "review"),
			}
			r.Listed = r.Review == store.Accepted || r.StoppedBy == "" && r.Review == store.Unreviewed
			rows = append(rows, r)
		}
		card := Cards(rows, nil)[0]
		for _, r := range rows {
			shown := slices.ContainsFunc(card.Candidates(), func(c store.Row) bool { return c.Full.Key == r.Full.Key })
			if r.Listed && (!shown || r.Review == store.Unreviewed && !card.Open) {
				t.Fatalf("%s is shown: %v, and the card is open: %v", r.Full.Key, shown, card.Open)
			}
		}
		if !card.Open && card.Gain() > 0 || card.Doubt > card.FirstDoubt {
			t.Fatalf("the gain does not fit: %+v", card)
		}
	})
}
