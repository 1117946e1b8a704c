package miner

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/segment/script"
)

var sampleDocs = sync.OnceValue(func() (docs []corpus.Document) {
	c, err := corpus.Open([]string{"../testdata/sample"}, corpus.Options{})
	if err != nil {
		panic(err)
	}
	for d, err := range c.Documents(context.Background()) {
		if err != nil {
			panic(err)
		}
		docs = append(docs, d)
	}
	return docs
})

func newMiner(t *testing.T, change func(*Options)) *Miner {
	t.Helper()
	opts := DefaultOptions()
	if change != nil {
		change(&opts)
	}
	m, err := New(opts)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mineWith(t *testing.T, m *Miner, docs []corpus.Document) *Result {
	t.Helper()
	result, err := m.Mine(t.Context(), Documents(docs))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var sampleMined struct {
	once   sync.Once
	result *Result
}

func sampleResult(t *testing.T) *Result {
	sampleMined.once.Do(func() { sampleMined.result = mineWith(t, newMiner(t, nil), sampleDocs()) })
	return sampleMined.result
}

func rewritten(docs []corpus.Document, change func(string) string) []corpus.Document {
	docs = slices.Clone(docs)
	for i := range docs {
		docs[i].Title, docs[i].Text = change(docs[i].Title), change(docs[i].Text)
	}
	return docs
}

func find(pairs []Pair, short, full string) (Pair, bool) {
	at := slices.IndexFunc(pairs, func(p Pair) bool { return p.Short == short && p.Full == full })
	if at < 0 {
		return Pair{}, false
	}
	return pairs[at], true
}

func TestTheSampleGivesItsPairsInItsOwnSpelling(t *testing.T) {
	result := sampleResult(t)
	for _, want := range [][3]string{{"北大", "北京大学", "北京大学"}, {"中研院", "中央研究院", "中央研究院"}, {"中选会", "中央选举委员会", "中央選舉委員會"}} {
		p, found := find(result.Pairs, want[0], want[1])
		if !found || p.Kind != Name || p.BothDocs == 0 || len(p.Evidence) == 0 {
			t.Errorf("%s = %s: got %+v", want[0], want[1], p)
		} else if got := result.Forms[p.Full].Spellings[0].Text; got != want[2] {
			t.Errorf("%s is spelled %s, want %s", p.Full, got, want[2])
		}
	}
	for key, f := range result.Forms {
		if f.Docs > f.TextDocs || len(f.Examples) > min(3, f.Docs) {
			t.Errorf("%s: %d articles, %d as text, %d examples", key, f.Docs, f.TextDocs, len(f.Examples))
		}
		for _, e := range f.Examples {
			if script.Fold(e.Sentence[e.Start:e.End]) != key {
				t.Errorf("%s is not at %d:%d of %q", key, e.Start, e.End, e.Sentence)
			}
		}
	}
}

func TestAnInventedPairIsMinedLikeTheRealOne(t *testing.T) {
	invent := strings.NewReplacer("中央選舉委員會", "星河測繪委員會", "中選會", "星測會")
	result := mineWith(t, newMiner(t, nil), rewritten(sampleDocs(), invent.Replace))
	if _, found := find(result.Pairs, "星测会", "星河测绘委员会"); !found {
		t.Errorf("the invented pair is not among %v", result.Pairs)
	}
}

func TestTraditionalAndSimplifiedCopiesGiveTheSamePairs(t *testing.T) {
	result := mineWith(t, newMiner(t, nil), rewritten(sampleDocs(), script.Fold))
	if !reflect.DeepEqual(result.Pairs, sampleResult(t).Pairs) {
		t.Errorf("got %v, want %v", result.Pairs, sampleResult(t).Pairs)
	}
}

func TestOrderShardsWorkersAndSpillingChangeNothing(t *testing.T) {
	docs := slices.Clone(sampleDocs())
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(docs), func(i, j int) { docs[i], docs[j] = docs[j], docs[i] })
	m := newMiner(t, func(o *Options) { o.Memory = MinMemory }) // everything is spilled
	m.shardBytes, m.opts.Workers = 2000, 8
	if !reflect.DeepEqual(mineWith(t, m, docs), sampleResult(t)) {
		t.Error("the results differ")
	}
}

func TestReprintsAreNoEvidence(t *testing.T) {
	result := mineWith(t, newMiner(t, nil), slices.Concat(sampleDocs(), rewritten(sampleDocs(), script.Fold), sampleDocs()))
	if want := sampleResult(t); !reflect.DeepEqual(result.Pairs, want.Pairs) || result.Articles != want.Articles || result.Duplicates != 2*want.Articles {
		t.Errorf("got %d pairs from %d articles and %d repeats", len(result.Pairs), result.Articles, result.Duplicates)
	}
}

func TestARepeatedSentenceIsKeptOnce(t *testing.T) {
	const boilerplate = "本文版权归清江日报所有未经许可不得转载。"
	docs := []corpus.Document{
		{Title: boilerplate, Text: "今天下雨。" + boilerplate + "\n" + boilerplate},
		{Title: "晴", Text: boilerplate + "明天放晴。今天下雨。"},
	}
	c, err := newMiner(t, nil).Prepare(t.Context(), Documents(docs))
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	all := ""
	for a, err := range c.Articles(t.Context()) {
		if err != nil || !strings.HasPrefix(a.Text, a.Title+"\n") || a.Tokens[len(a.Tokens)-1].End != len(a.Text) {
			t.Fatalf("%+v, %v", a, err)
		}
		all += a.Text
	}
	if strings.Count(all, boilerplate) != 1 || strings.Count(all, "今天下雨") != 2 || !strings.Contains(all, "明天放晴") {
		t.Errorf("what is left is %q", all)
	}
}

// partitions is a scheduler in miniature.
type partitions [][]byte

func (p partitions) Rewrite(_ context.Context, step string, planFile io.Reader) error {
	plan, err := io.ReadAll(planFile)
	for i := range p {
		var out bytes.Buffer
		err = errors.Join(err, MapStep(step, bytes.NewReader(plan), bytes.NewReader(p[i]), &out))
		p[i] = out.Bytes()
	}
	return err
}

func (p partitions) Count(_ context.Context, step string, planFile io.Reader) (io.ReadCloser, error) {
	plan, err := io.ReadAll(planFile)
	var mapped, merged bytes.Buffer
	for _, shards := range p {
		err = errors.Join(err, MapStep(step, bytes.NewReader(plan), bytes.NewReader(shards), &mapped))
	}
	shuffled := strings.Join(slices.Sorted(strings.Lines(mapped.String())), "")
	err = errors.Join(err, MergeStep(step, bytes.NewReader(plan), strings.NewReader(shuffled), &merged))
	return io.NopCloser(&merged), err
}

func TestASchedulerGivesTheSameResultAndDropsRepeatsAcrossParts(t *testing.T) {
	docs := sampleDocs()
	var cluster partitions
	for part, docs := range [][]corpus.Document{docs[:25], docs[15:]} {
		var out bytes.Buffer
		if err := Pack(Documents(docs), part, &out); err != nil {
			t.Fatal(err)
		}
		cluster = append(cluster, out.Bytes())
	}
	result, err := newMiner(t, nil).MineOn(t.Context(), cluster)
	if err != nil {
		t.Fatal(err)
	}
	want := *sampleResult(t)
	if want.Duplicates = 10; !reflect.DeepEqual(result, &want) {
		t.Error("the results differ")
	}
}

func TestTextWithoutPairsIsNoErrorButTextWithoutChineseIs(t *testing.T) {
	m := newMiner(t, nil)
	if result := mineWith(t, m, []corpus.Document{{Text: "今天下雨。"}, {Text: strings.Repeat("哈", 30000)}, {}}); len(result.Pairs) != 0 {
		t.Errorf("got %v", result.Pairs)
	}
	for _, docs := range [][]corpus.Document{nil, {{Text: "No Chinese, 123."}}} {
		if _, err := m.Mine(t.Context(), Documents(docs)); !errors.Is(err, ErrNoChinese) {
			t.Errorf("%v: got %v", docs, err)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, opts := range []Options{{Workers: -1}, {Examples: -1}, {MinScore: 1.5}, {Memory: 1 << 20}} {
		if _, err := New(opts); err == nil {
			t.Errorf("%+v: accepted", opts)
		}
	}
}

func TestAnAcronymIsCountedAsASearchEngineFindsIt(t *testing.T) {
	var docs []corpus.Document
	for _, text := range []string{"世界卫生组织（以下简称WHO）今天发布报告。", "乐队The Who来了。", "他唱了who这首歌。", "品牌WHOLE上市。"} {
		docs = append(docs, corpus.Document{Text: text})
	}
	result, err := newMiner(t, func(o *Options) { o.MinScore = 0.5 }).Mine(t.Context(), Documents(docs))
	if err != nil {
		t.Fatal(err)
	}
	if f := result.Forms["WHO"]; f == nil || f.Docs != 1 || f.TextDocs != 3 {
		t.Errorf("got %+v, want 1 article with the word and 3 with its letters", f)
	}
}

func TestAnAcceptedPairIsDescribedLikeAListedOne(t *testing.T) {
	m := newMiner(t, func(o *Options) { o.Accepted = []KnownPair{{Short: "滬", Full: "上海"}} })
	result := mineWith(t, m, []corpus.Document{{Text: "他在上海工作。", Date: "2024-03-02", Category: "社会"}, {Text: "上海下雨。"}})
	_, found := find(result.NearMisses, "沪", "上海")
	want := []Period{{Docs: 1}, {Month: "2024-03", Category: "社会", Docs: 1}}
	if f := result.Forms["上海"]; !found || len(f.Examples) != 2 || !slices.Equal(f.Periods, want) || !slices.Equal(result.Periods, want) {
		t.Errorf("got %+v and %+v", result.NearMisses, f)
	}
}
