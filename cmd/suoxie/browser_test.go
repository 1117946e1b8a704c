//go:build integration && unix

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

// A reviewTab is the review page, open in Chromium.
type reviewTab struct {
	t       *testing.T
	ctx     context.Context
	address string
	// stopServer ends the review command.
	stopServer func()
}

// startReview runs the review command until stop is called or the test ends.
func startReview(t *testing.T, args ...string) (address string, stop func()) {
	serving, cancel := context.WithCancel(t.Context())
	out, in := io.Pipe()
	var server sync.WaitGroup
	server.Go(func() {
		defer in.Close()
		if code := Run(serving, append([]string{"review"}, args...), nil, in, t.Output()); code != exitOK {
			t.Errorf("review: exit code %d", code)
		}
	})
	stop = func() { cancel(); server.Wait() }
	t.Cleanup(stop)
	address, err := bufio.NewReader(out).ReadString('\n')
	mustSucceed(t, err)
	return strings.TrimSpace(address), stop
}

func openReview(t *testing.T, args ...string) *reviewTab {
	tab := &reviewTab{t: t}
	tab.address, tab.stopServer = startReview(t, args...)
	chromium, err := exec.LookPath("chromium")
	mustSucceed(t, err)
	opts := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.NoFirstRun, chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("accept-lang", "en-US"), chromedp.StartTimeout(time.Minute))
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), opts...)
	t.Cleanup(closeBrowser)
	tab.ctx = ctx
	return tab.another()
}

// another opens the same page in a new tab.
func (tab *reviewTab) another() *reviewTab {
	other := *tab
	other.ctx, _ = chromedp.NewContext(tab.ctx)
	other.do(chromedp.EmulateViewport(1280, 760), chromedp.Navigate(tab.address))
	other.waitUntilLoaded()
	return &other
}

// openPairs opens the page on a new list, and returns the list's path too.
func openPairs(t *testing.T, pairs string, args ...string) (*reviewTab, string) {
	path := listtest.Open(t, pairs).Path()
	return openReview(t, append(args, "--db", path)...), path
}

// wantDecisions checks the list's decisions against lines of "SHORT FULL DECISION KIND NOTE".
func wantDecisions(t *testing.T, path string, want ...string) {
	t.Helper()
	var got []string
	for _, line := range strings.Split(strings.TrimSpace(suoxieOutput(t, "decisions", "export", "--db", path)), "\n")[1:] {
		got = append(got, strings.Join(strings.Fields(strings.Join(strings.Split(line, "\t")[:5], " ")), " "))
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("the decisions are %q, want %q", got, want)
	}
}

func (tab *reviewTab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	mustSucceed(tab.t, chromedp.Do(tab.ctx, steps...))
}

// press presses keys that the page takes for itself. Unlike a keyboard, chromedp would go on
// to type their characters.
func (tab *reviewTab) press(keys string) {
	tab.t.Helper()
	tab.do(chromedp.KeyEvent(keys, func(p *input.DispatchKeyEventParams) { p.Text, p.UnmodifiedText = "", "" }))
}

// tick presses a digit with Shift.
func (tab *reviewTab) tick(digit int) { tab.t.Helper(); tab.press(")!@#$%^&*("[digit : digit+1]) }

// edit presses a key that opens the editor, types, and presses Enter.
func (tab *reviewTab) edit(key, text string) {
	tab.t.Helper()
	tab.press(key)
	tab.see("#editor", "Esc")
	tab.enter(text)
}

func (tab *reviewTab) enter(text string) { tab.t.Helper(); tab.do(chromedp.KeyEvent(text + kb.Enter)) }

func (tab *reviewTab) evaluate(expression string) string {
	tab.t.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	mustSucceed(tab.t, err)
	return value
}

// await waits until the expression's value contains want.
func (tab *reviewTab) await(expression, want string) {
	tab.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		got := tab.evaluate(expression)
		if strings.Contains(got, want) {
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("%s is %q, want %q", expression, got, want)
		}
	}
}

func (tab *reviewTab) waitUntilLoaded() { tab.await(`"loaded" in document.body.dataset`, "true") }

func visibleText(selector string) string {
	return fmt.Sprintf(`((e) => e.checkVisibility() ? e.innerText.replaceAll("\n", "") : "")(document.querySelector(%q))`, selector)
}

func (tab *reviewTab) see(selector, want string) {
	tab.t.Helper()
	tab.await(visibleText(selector), want)
}

func (tab *reviewTab) speak(language string) {
	tab.evaluate(fmt.Sprintf(`((e) => { e.value = %q; e.dispatchEvent(new Event("change")) })(document.querySelector("#language"))`, language))
}

// find searches for a term and leaves the keys to the card that comes first.
func (tab *reviewTab) find(term, want string) {
	tab.t.Helper()
	tab.press("/")
	tab.enter(term)
	tab.see("#card", want)
}

func (tab *reviewTab) download(format, name string) string {
	dir := tab.t.TempDir()
	_, err := chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	mustSucceed(tab.t, err)
	tab.do(chromedp.Click(chromedp.CSS("#open-download")), chromedp.Click(chromedp.CSS("#formats [value="+format+"]")))
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if len(data) > 0 {
			return string(data)
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("no download: %v", err)
		}
	}
}

func TestBrowserDecisionsSurviveAReloadAndANewRun(t *testing.T) {
	dir := t.TempDir()
	path, article := filepath.Join(dir, "list.db"), filepath.Join(dir, "article.jsonl")
	record, err := json.Marshal(map[string]string{
		"id": `"><img src=x onerror=ran=1>`, "category": "<script>ran=1</script>",
		"text": "<script>ran=1</script>青岚海洋研究所（以下简称青海所）今天成立。",
	})
	mustSucceed(t, err)
	mustSucceed(t, os.WriteFile(article, record, 0o600))
	suoxieOutput(t, "mine", sampleFolder, article, "--db", path)
	// Reading an article strips its tags, so a second pair brings some in past the reader.
	listtest.Save(t, path, store.Update, "<b>甲 <script>ran=1</script><b>甲方 score=0.99")

	tab := openReview(t, "--db", path)
	first := strings.Split(strings.Split(suoxieOutput(t, "list", "--near-misses", "--db", path), "\n")[1], "\t")
	tab.see("#short", first[1])
	tab.see("#senses", first[2])

	tab.find("甲方", "<b>甲")
	tab.see(".full-example", "记者从<script>ran=1</script>")
	tab.find("青海所", "青岚海洋研究所")
	tab.see("#both-examples", "今天成立")
	if got := tab.evaluate(`[window.ran, document.querySelectorAll("body script, body img").length]`); got != ",0" {
		t.Errorf("article text became markup: %s", got)
	}
	tab.edit("e", kb.Home+"国立")
	tab.see("#status", "Accepted: 青海所 = 国立青岚海洋研究所")
	tab.find("北大 = 北京大學", "北大")
	tab.press("r")
	tab.see("#status", "Rejected: 北大 = 北京大学")
	tab.find("中研院", "中央研究院")
	tab.press("r")
	tab.see("#progress", "settled: 3")

	tab.do(chromedp.Reload())
	tab.waitUntilLoaded()
	tab.see("#progress", "settled: 3")
	tab.press("u") // undo reaches back past the reload, and returns to its card
	tab.see("#status", "Undone: 中研院")
	tab.press("1")
	tab.see("#status", "Accepted: 中研院 = 中央研究院")

	suoxieOutput(t, "mine", sampleFolder, article, "--db", path, "--replace")
	exported := suoxieOutput(t, "export", "--format", "solr", "--db", path)
	terms := strings.FieldsFunc(exported, func(r rune) bool { return !unicode.IsLetter(r) })
	for full, want := range map[string]bool{"国立青岚海洋研究所": true, "青岚海洋研究所": false, "中央研究院": true, "北京大学": false} {
		if slices.Contains(terms, full) != want {
			t.Errorf("%s in the export: want %v\n%s", full, want, exported)
		}
	}
	if got := tab.download("solr", "abbreviations-solr.txt"); got != exported {
		t.Errorf("the download differs from the export:\n%s", got)
	}
}

func TestBrowserKeysWorkThroughTheQueue(t *testing.T) {
	tab, path := openPairs(t, `
		港大 香港科技大学 score=0.6 docs=900,50,5
		港大 香港大学 score=0.4 stopped=low-score
		今年 今明两年 score=0.5 docs=1000,50,5 stopped=low-score
		环保 环境保护 score=0.7 docs=400,50,5
		北大 北京大学 score=0.8 docs=300,50,5
		清华 清洁华北 score=0.45 docs=200,50,5 stopped=low-score
		人大 人民代表大会 score=0.45 docs=100,50,5 stopped=low-score
		人大 中国人民大学 score=0.4 stopped=low-score
		人大 人口大国 score=0.2 stopped=low-score`)
	tab.see("#progress", "0% of the expected gain")
	tab.press("!2ntasr") // at once: keys pressed during a save must wait their turn
	tab.see("#short", "人大")
	tab.press("a")
	tab.see("#status", "Nothing is ticked")
	tab.tick(1)
	tab.press("2")
	tab.see("#empty", "Skipped: 1")
	tab.see("#progress", "92% of the expected gain · cards settled: 5")
	wantDecisions(t, path, "港大 香港科技大学 rejected name", "港大 香港大学 accepted name", "今年 no abbreviation", "环保 环境保护 accepted term",
		"清华 清洁华北 rejected name", "人大 人民代表大会 accepted name", "人大 中国人民大学 accepted name")
	tab.press("s")
	tab.see("#short", "北大")

	tab.speak("zh-Hant")
	tab.see("footer", "略過")
	tab.speak("zh-Hans")
	tab.see("footer", "跳过")
	tab.speak("en")

	tab.stopServer()
	tab.press("aa")
	tab.see("#error", "Not saved")
	tab.see("#short", "北大")
	tab.see("#progress", "settled: 5")
}

func TestBrowserAddsAPairAndASecondSense(t *testing.T) {
	tab, path := openPairs(t, "人大 人民代表大会 score=0.8\n北大 北京大学")
	tab.edit("+", "中国人民大学")
	tab.see("#short", "北大")
	tab.press("/")
	tab.enter("沪 = 上海") // a search that finds nothing offers the pair
	tab.see("#editor", "Add a pair")
	tab.enter("")
	tab.see("#status", "Accepted: 沪 = 上海")
	tab.see("#senses", "Added by hand")
	wantDecisions(t, path, "人大 人民代表大会 accepted name", "人大 中国人民大学 accepted name", "沪 上海 accepted name")
	tab.press("u")
	tab.see("#status", "Undone: 沪")
	tab.press(kb.Escape)
	tab.see("#short", "北大")
	wantDecisions(t, path, "人大 人民代表大会 accepted name", "人大 中国人民大学 accepted name")
}

func TestBrowserShowsUsesFromArticlesWithBothFormsAndCountsAnAddedPair(t *testing.T) {
	dir := t.TempDir()
	path, articles := filepath.Join(dir, "list.db"), filepath.Join(dir, "articles.jsonl")
	mustSucceed(t, os.WriteFile(articles, []byte(`{"text": "青岚海洋研究所（以下简称青海所）今天成立。"}
{"text": "青海所的船昨天出海，去向还没有公布。"}
{"text": "青岚海事所今年搬到了码头。工人说，青海所的牌子是新挂上去的。"}`), 0o600))
	suoxieOutput(t, "mine", sampleFolder, articles, "--db", path)
	tab := openReview(t, "--db", path)
	tab.find("青海所", "青岚海洋研究所")
	tab.edit("+", "青岚海事所")
	tab.find("青海所 = 青岚海事所", "青岚海事所")
	tab.see("#both-examples", "青海所的牌子")
	tab.stopServer()
	if got := suoxieOutput(t, "lookup", "青岚海事所", "--format", "json", "--db", path); !strings.Contains(got, `"full_docs": 1, "both_docs": 1`) {
		t.Errorf("the added pair was not counted: %s", got)
	}
}

func TestBrowserDrawsOnlyTheVisibleRowsOfALongList(t *testing.T) {
	tab := openReview(t, "--db", oldList(t, 20000))
	tab.press(strings.Repeat("a", 20))
	tab.see("#progress", "settled: 21")
	tab.await(`document.querySelectorAll("#queue [role=option]").length < 60`, "true")
	tab.find("甲19999", "甲方单位19999")
}

// TestBrowserScreenshot makes the picture for the docs, and keeps it if SUOXIE_SCREENSHOT names a file.
func TestBrowserScreenshot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "abbreviations.db")
	suoxieOutput(t, "mine", sampleFolder, "--db", path)
	for short, full := range map[string]string{"工信部": "工业和信息化部", "台鐵": "台灣鐵路", "央行": "中央銀行", "中科院": "中国科学院"} {
		suoxieOutput(t, "accept", short, full, "--db", path)
	}
	tab := openReview(t, "--db", path)
	tab.do(chromedp.EmulateViewport(1280, 620))
	tab.evaluate(`[...document.querySelectorAll("#queue b")].find((b) => b.textContent === "人大")?.click()`)
	tab.see("#reasons", "+")
	tab.see("#short-examples", tab.evaluate(visibleText("#short")))
	if out := os.Getenv("SUOXIE_SCREENSHOT"); out != "" {
		png, err := chromedp.Run(tab.ctx, chromedp.CaptureScreenshot())
		mustSucceed(t, err)
		mustSucceed(t, os.WriteFile(out, png, 0o644))
	}
}
