//go:build integration && unix

package main

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

// threeCards are in the queue's order.
const threeCards = `
	浙大 浙江大学 score=0.7 docs=90,5,2
	浙大 国立浙江大学 score=0.6 sense=浙江大学
	环保 环境保护 score=0.7 docs=50,5,2
	北大 北京大学 score=0.7`

// seeInView waits until the element is wholly in the window, with nothing over it.
func (tab *reviewTab) seeInView(selector string) {
	tab.t.Helper()
	tab.await(fmt.Sprintf(`((e) => { const r = e.getBoundingClientRect();
		return r.height > 0 && [r.top + 2, r.bottom - 2].every((y) => e.contains(document.elementFromPoint(r.left + r.width / 2, y)))
	})(document.querySelector(%q))`, selector), "true")
}

func TestBrowserNeverOverwritesAnotherTabsDecision(t *testing.T) {
	a, path := openPairs(t, threeCards)
	b := a.another()
	for i, keys := range []string{"a", "r", "n"} {
		full := []string{"浙江大学", "国立浙江大学", "浙江大学"}[i]
		suoxieOutput(t, "reject", "浙大", full, "--note", keys, "--db", path)
		b.press(keys)
		b.see("#error", "decided on elsewhere")
		b.see("#senses", "Note: "+keys)
	}
	rejected := []string{"浙大 浙江大学 rejected name n", "浙大 国立浙江大学 rejected name r"}

	a.press("sta")
	a.see("#status", "Accepted: 环保")
	b.press("sa")
	b.see("#senses", "AcceptedTerm")
	b.see("#error", "decided on elsewhere")
	wantDecisions(t, path, append(rejected, "环保 环境保护 accepted term")...)

	b.press("r")
	b.see("#status", "Rejected: 环保")
	a.press("u")
	a.see("#error", "decided on elsewhere")
	a.see("#senses", "Rejected")
	wantDecisions(t, path, append(rejected, "环保 环境保护 rejected term")...)
}

func TestBrowserWritesNothingToAnotherListOnTheSamePort(t *testing.T) {
	tab, _ := openPairs(t, threeCards)
	tab.press("a")
	tab.see("#status", "Accepted")
	tab.stopServer()
	address, err := url.Parse(tab.address)
	mustSucceed(t, err)
	if address.Hostname() != "127.0.0.1" {
		t.Errorf("the page is at %s", address)
	}
	other := listtest.Open(t, threeCards).Path()
	suoxieOutput(t, "accept", "浙大", "浙江大学", "--db", other)
	startReview(t, "--db", other, "--port", address.Port())
	for _, keys := range []string{"u", "sa"} {
		tab.press(keys)
		tab.see("#error", "Not saved: This address is no longer valid")
	}
	tab.see("#short", "北大")
	wantDecisions(t, other, "浙大 浙江大学 accepted name")
}

func TestBrowserCorrectionsKeepTheKindTheSpellingAndTheNote(t *testing.T) {
	tab, path := openPairs(t, `
		北大 北方大国 score=0.6 kind=term docs=90,5,2
		北大 北京大学 score=0.5
		京大 京都大道 score=0.6 kind=term docs=80,5,2
		台大 台灣大學 score=0.7 docs=50,5,2
		无线 wifi无线网络 score=0.7 docs=40,5,2
		环保 环境保护 score=0.7`)
	erase := strings.Repeat(kb.Backspace, 8)
	for _, typed := range []string{"北京大学", "北京大学", "臺灣大學", "WiFi无线网络"} {
		short := tab.evaluate(visibleText("#short"))
		tab.edit("e", erase+typed)
		tab.see("#status", "Accepted: "+short+" = "+typed)
	}
	corrected := []string{
		"北大 北方大国 rejected term", "北大 北京大学 accepted name", "京大 京都大道 rejected term", "京大 北京大学 accepted name",
		"台大 臺灣大學 accepted name", "无线 WiFi无线网络 accepted name",
	}
	wantDecisions(t, path, corrected...)
	if got := suoxieOutput(t, "lookup", "台大", "--db", path); !strings.Contains(got, "台大\t臺灣大學\t") {
		t.Errorf("the list lost the typed spelling:\n%s", got)
	}

	suoxieOutput(t, "reject", "环保", "环境保护", "--note", "too general", "--db", path)
	tab.do(chromedp.Reload())
	tab.waitUntilLoaded()
	tab.find("环保", "Note: too general")
	tab.press("c")
	tab.see("#status", "Cleared")
	wantDecisions(t, path, corrected...)
	tab.press("u")
	tab.see("#senses", "Note: too general")
	wantDecisions(t, path, append(corrected, "环保 环境保护 rejected name too general")...)
}

func TestBrowserDecidesNoCardUnseen(t *testing.T) {
	tab, path := openPairs(t, threeCards)
	var x, y float64
	_, err := fmt.Sscanf(tab.evaluate(`((r) => [r.x + 9, r.y + 9])(document.querySelector("[data-action=accept]").getBoundingClientRect())`), "%f,%f", &x, &y)
	mustSucceed(t, err)
	tab.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	tab.see("#short", "环保")
	tab.do(chromedp.KeyEvent(" "))

	// An input method's keys, and the Enter that Safari sends just after a composition.
	tab.evaluate(`document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Process", code: "KeyA", isComposing: true, bubbles: true}))`)
	tab.press("/")
	tab.evaluate(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", keyCode: 229, bubbles: true}))`)
	tab.await(`document.activeElement.id`, "search")
	tab.press(kb.Escape + "s")
	tab.see("#short", "北大")
	wantDecisions(t, path, "浙大 浙江大学 accepted name", "浙大 国立浙江大学 accepted name")

	tab.evaluate(`document.querySelector("[name=order]").focus()`)
	tab.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowDown)
	tab.await(`document.querySelector("[name=order]").value`, "docs")
	tab.see("#short", "环保")

	// What is typed for the editor before it opens.
	tab.evaluate(`document.activeElement.blur() || [..."a+rn"].map((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))`)
	tab.see("#editor", "Add a pair")
	tab.press(kb.Escape + "k")
	tab.see("#short", "环保")
	wantDecisions(t, path, "浙大 浙江大学 accepted name", "浙大 国立浙江大学 accepted name", "环保 环境保护 accepted name")
}

func TestBrowserSearchesAllPairsAndPutsTheExactOneFirst(t *testing.T) {
	path := listtest.Open(t, "").Path()
	pairs := "市府 市政府 score=0.3 stopped=low-score\n市府 市立政府大楼 score=0.4 stopped=low-score\n"
	for _, city := range []string{"北", "中", "南", "高", "竹"} {
		pairs += fmt.Sprintf("%s市府 台%[1]s市政府 score=0.99\n", city)
	}
	listtest.Save(t, path, store.Replace, pairs)
	listtest.Save(t, path, store.Replace, pairs+"北大 北京大学")
	tab := openReview(t, "--db", path, "--new", "--min-score", "0.5")
	tab.await(`document.querySelectorAll("#queue [role=option]").length`, "1")
	tab.see("#short", "北大")
	tab.find("市府 = 市政府", "市政府")
	tab.await(`document.querySelectorAll("#queue [role=option]").length`, "6")
	tab.await(`"(" + document.querySelector("#short").innerText + " " + document.querySelector(".pointed .full").innerText`, "(市府 市政府")
}

func TestBrowserFollowsAnUpdate(t *testing.T) {
	tab, path := openPairs(t, threeCards, "--new")
	tab.see("#short", "浙大")
	listtest.Save(t, path, store.Update, threeCards+"\n清华 清华大学 score=0.99")
	tab.see("#notice", "A run has updated the list")
	tab.see("#short", "清华")
	tab.await(`document.querySelectorAll("#queue [role=option]").length`, "1")
}

func TestBrowserKeepsTheCardItsErrorAndItsButtonsInView(t *testing.T) {
	pairs := threeCards
	for i := range 14 {
		pairs += fmt.Sprintf("\n北大 北%s大 score=0.95", strings.Repeat(string(rune('甲'+i)), 3))
	}
	tab, _ := openPairs(t, pairs)
	tab.do(chromedp.EmulateViewport(1366, 680))
	tab.find("北大", "北京大学")
	tab.seeInView("footer")
	tab.do(chromedp.EmulateViewport(680, 700), chromedp.Reload())
	tab.waitUntilLoaded()
	tab.find("大", "大学")
	tab.stopServer()
	tab.press("a")
	tab.see("#error", "Not saved")
	for _, selector := range []string{"#error", "#short", ".candidate", "footer"} {
		tab.seeInView(selector)
	}
	tab.press("s")
	tab.await(`document.querySelector("#messages").innerText.includes("Not saved")`, "false")
}

func TestBrowserWarnsOfALostRuleAndSpeaksChineseThroughout(t *testing.T) {
	tab, _ := openPairs(t, "浙大 浙江大学")
	tab.edit("e", ",杭州")
	tab.see("#status", "Accepted")
	tab.download("csv", "abbreviations-csv.csv")
	tab.do(chromedp.Click(chromedp.CSS("#formats [value=solr]")))
	tab.see("#download-notes", "Warning: you accepted 浙大 = 浙江大学,杭州, but the file lacks it: a term has punctuation")
	tab.press(kb.Escape)

	tab.speak("zh-Hant")
	tab.do(chromedp.Click(chromedp.CSS("#open-download")), chromedp.Click(chromedp.CSS("#formats [value=solr]")))
	tab.see("#download-notes", "浙大 = 浙江大学,杭州 未寫入檔案：含有標點")
	tab.press(kb.Escape + "k")
	tab.edit("+", "浙")
	tab.see("#error", "未儲存：簡稱應寫在前面")
	tab.await(`document.querySelector("#editor[open] [name=full]")?.value`, "浙")
}
