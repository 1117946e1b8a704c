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
	t   *testing.T
	ctx context.Context
	// stopServer ends the review command.
	stopServer func()
}

func openReview(t *testing.T, args ...string) *reviewTab {
	serving, stop := context.WithCancel(t.Context())
	out, in := io.Pipe()
	var server sync.WaitGroup
	server.Go(func() {
		defer in.Close()
		if code := Run(serving, append([]string{"review"}, args...), nil, in, t.Output()); code != exitOK {
			t.Errorf("review: exit code %d", code)
		}
	})
	tab := &reviewTab{t: t, stopServer: func() { stop(); server.Wait() }}
	t.Cleanup(tab.stopServer)
	address, err := bufio.NewReader(out).ReadString('\n')
	mustSucceed(t, err)

	chromium, err := exec.LookPath("chromium")
	mustSucceed(t, err)
	opts := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("accept-lang", "en-US"), chromedp.StartTimeout(time.Minute))
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), opts...)
	t.Cleanup(closeBrowser)
	tab.ctx, _ = chromedp.NewContext(ctx)
	tab.do(chromedp.EmulateViewport(1280, 760), chromedp.Navigate(strings.TrimSpace(address)))
	tab.waitUntilLoaded()
	return tab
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

func (tab *reviewTab) choose(selector, value string) {
	tab.evaluate(fmt.Sprintf(`((e) => { e.value = %q; for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true})) })(document.querySelector(%q))`, value, selector))
}

// find searches for a term and leaves the keys to the pair that comes first.
func (tab *reviewTab) find(term, want string) {
	tab.t.Helper()
	tab.press("/")
	tab.enter(term)
	tab.see("#pair", want)
}

func (tab *reviewTab) download(format, name string) string {
	dir := tab.t.TempDir()
	_, err := chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	mustSucceed(tab.t, err)
	tab.do(chromedp.Click(chromedp.CSS("#open-download")), chromedp.Click(chromedp.CSS("#formats [value="+format+"]")))
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if len(data) > 0 {
			tab.press(kb.Escape)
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
	first := strings.Split(strings.Split(suoxieOutput(t, "list", "--sort", "gain", "--db", path), "\n")[1], "\t")
	tab.see("#pair", first[0]+"="+first[1])

	tab.find("甲方", "<b>甲=<script>ran=1</script><b>甲方")
	tab.see("#full-examples", "记者从<script>ran=1</script>")
	tab.find("青海所", "青岚海洋研究所")
	tab.see("#short-examples", "今天成立")
	if got := tab.evaluate(`[window.ran, document.querySelectorAll("body script, body img").length]`); got != ",0" {
		t.Errorf("article text became markup: %s", got)
	}
	tab.press("e")
	tab.see("#edit", "Enter")
	tab.enter(kb.Home + "国立")
	tab.see("#status", "Accepted: 青海所 = 国立青岚海洋研究所")
	tab.find("北京大學", "北大=北京大学")
	tab.press("r")
	tab.see("#status", "Rejected: 北大 = 北京大学")
	tab.find("中研院", "中研院=中央研究院")
	tab.press("r")
	tab.see("#progress", "✓ 1 · ✗ 3")

	tab.do(chromedp.Reload())
	tab.waitUntilLoaded()
	tab.see("#progress", "✓ 1 · ✗ 3")
	tab.press("ua") // undo reaches back past the reload, and returns to its pair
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
	list := listtest.Open(t, `
		港大 香港科技大学 score=0.6 docs=90,50,5
		港大 香港大学 score=0.4 stopped=low-score
		环保 环境保护 score=0.7 docs=80,50,5
		北大 北京大学 score=0.8 docs=70,50,5
		清华 清华大学 score=0.9 docs=60,50,5
		浙大 浙江大学 score=0.95
		浙大 国立浙江大学 score=0.96`)
	tab := openReview(t, "--db", list.Path())
	tab.see("#rivals", "香港大学")
	tab.press("1tsrg") // at once: keys pressed during a save must wait their turn
	tab.see("#empty", "Skipped: 1")
	tab.press("s")
	tab.see("#pair", "北大")
	tab.press("jc")
	tab.see("#progress", "5 of 7 reviewed")
	decisions := suoxieOutput(t, "decisions", "export", "--db", list.Path())
	for _, want := range []string{"香港大学\taccepted", "香港科技大学\trejected", "环境保护\taccepted\tterm", "国立浙江大学\taccepted"} {
		if !strings.Contains(decisions, want) {
			t.Errorf("no %q in\n%s", want, decisions)
		}
	}

	tab.choose("#language", "zh-Hant")
	tab.see("footer", "略過")
	tab.choose("#language", "zh-Hans")
	tab.see("footer", "跳过")
	tab.choose("#language", "en")

	tab.stopServer()
	tab.press("aa")
	tab.see("#error", "Not saved")
	tab.see("#pair", "清华")
	tab.see("#progress", "5 of 7 reviewed")
}

func TestBrowserDrawsOnlyTheVisibleRowsOfALongList(t *testing.T) {
	path := oldList(t, 20000)
	started := time.Now()
	tab := openReview(t, "--db", path)
	t.Logf("Chromium started and the page loaded in %v", time.Since(started))
	tab.see("#progress", "1 of 20,001")
	started = time.Now()
	tab.press(strings.Repeat("a", 50))
	tab.see("#progress", "51 of 20,001")
	t.Logf("a decision took %v", time.Since(started)/50)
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
	tab.choose("[name=review]", "")
	tab.see("#queue", "✓")
	tab.see("#reasons", "+")
	if out := os.Getenv("SUOXIE_SCREENSHOT"); out != "" {
		png, err := chromedp.Run(tab.ctx, chromedp.CaptureScreenshot())
		mustSucceed(t, err)
		mustSucceed(t, os.WriteFile(out, png, 0o644))
	}
}
