package review

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

const (
	pairs     = "北大 北京大学\n工人 工作人员 score=0.2 stopped=low-score"
	rejection = `{"short": "北大", "changes": [{"full": "北京大學", "verdict": "rejected"}]}`
)

// A client sends requests to a handler as its page does.
type client struct {
	handler http.Handler
	base    string
}

func clientOf(list *store.Store) client {
	handler, base := Handler(list, Options{})
	return client{handler, base}
}

// send makes a POST if it has a body.
func (c client) send(path, body string, headers map[string]string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, c.base+path, strings.NewReader(body))
	if body != "" {
		r.Method = http.MethodPost
	}
	r.Host = cmp.Or(headers["Host"], "127.0.0.1:8000")
	for name, value := range headers {
		r.Header.Set(name, value)
	}
	w := httptest.NewRecorder()
	c.handler.ServeHTTP(w, r)
	return w
}

func (c client) wantRefused(t *testing.T, headers map[string]string) {
	t.Helper()
	for path, body := range map[string]string{"": "", "main.js": "", "api/list": "", "api/download/csv": "", "api/decisions": rejection} {
		if w := c.send(path, body, headers); w.Code != http.StatusForbidden {
			t.Errorf("%s%s with %v: status %d", c.base, path, headers, w.Code)
		}
	}
}

func TestOnlyThePageAtThePrintedAddressIsAnswered(t *testing.T) {
	list := listtest.Open(t, pairs)
	c := clientOf(list)
	for _, base := range []string{"/", "//", clientOf(list).base, c.base[:len(c.base)-2] + "/"} {
		client{c.handler, base}.wantRefused(t, nil)
	}
	for _, headers := range []map[string]string{
		{"Host": "other.example:8000"}, {"Origin": "http://127.0.0.1:9000"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"},
	} {
		c.wantRefused(t, headers)
	}
	if decisions, err := list.Decisions(t.Context()); err != nil || len(decisions) > 0 {
		t.Errorf("refused requests left %v, %v", decisions, err)
	}
	own := map[string]string{"Host": "localhost:9000", "Origin": "http://localhost:9000", "Sec-Fetch-Site": "same-origin"}
	if w := c.send("api/decisions", rejection, own); w.Code != http.StatusOK {
		t.Errorf("the page's own request: status %d, %s", w.Code, w.Body)
	}
	link := map[string]string{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
	if w := c.send("", "", link); w.Code != http.StatusOK {
		t.Errorf("a link to the page: status %d", w.Code)
	}
	if w := (client{c.handler, strings.TrimSuffix(c.base, "/")}).send("", "", nil); w.Header().Get("Location") != c.base {
		t.Errorf("without the last slash: status %d", w.Code)
	}
}

func TestADecisionThatIsNotSavedIsAnError(t *testing.T) {
	list := listtest.Open(t, pairs)
	c := clientOf(list)
	for _, body := range []string{
		"{", `{"short": "北大", "typed": {"short": "北大", "full": " "}}`, `{"short": "北大", "changes": [{"full": "北京大学", "verdict": "maybe"}]}`,
	} {
		if w := c.send("api/decisions", body, nil); w.Code != http.StatusBadRequest {
			t.Errorf("%s: status %d", body, w.Code)
		}
	}
	c.send("api/decisions", rejection, nil)
	if w := c.send("api/decisions", rejection, nil); w.Code != http.StatusConflict {
		t.Errorf("on a card that has changed: status %d", w.Code)
	}
	list.Close()
	if w := c.send("api/decisions", rejection, nil); w.Code != http.StatusInternalServerError {
		t.Errorf("with the list closed: status %d", w.Code)
	}
}

func TestDownloadsFollowTheDecisions(t *testing.T) {
	c := clientOf(listtest.Open(t, pairs+"\n清华 清华大学"))
	c.send("api/decisions", rejection, nil)
	download := func(format string) string {
		var f file
		if w := c.send("api/download/"+format, "", nil); json.Unmarshal(w.Body.Bytes(), &f) != nil {
			t.Fatalf("%s: status %d, %s", format, w.Code, w.Body)
		}
		return string(f.Body)
	}
	for _, format := range export.Formats() {
		if body := download(format.Name); strings.Contains(body, "北京大学") || !strings.Contains(body, "清华大学") && format.Name != "xlsx" {
			t.Errorf("%s:\n%s", format.Name, body)
		}
	}
	if body := download("decisions"); !strings.Contains(body, "北大\t北京大学\trejected") {
		t.Errorf("decisions:\n%s", body)
	}
}

func TestEveryWordOfThePageHasThreeLanguages(t *testing.T) {
	read := func(name string) string {
		data, err := page.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	translated := map[string]bool{}
	for _, m := range regexp.MustCompile(`(\w+): \[(?:\s*"[^"]+",?){3}\s*\]`).FindAllStringSubmatch(read("page/text.js"), -1) {
		translated[m[1]] = true
	}
	use := regexp.MustCompile(`(?:data-text=|data-label=|\btext\(|Fault\()"(\w+)"`)
	names, _ := fs.Glob(page, "page/*")
	uses := 0
	for _, name := range names {
		for _, m := range use.FindAllStringSubmatch(read(name), -1) {
			if uses++; !translated[m[1]] {
				t.Errorf("%s: %s is not translated", name, m[1])
			}
		}
	}
	for _, fault := range faults {
		if !translated[fault.key] {
			t.Errorf("the fault %s is not translated", fault.key)
		}
	}
	if uses == 0 {
		t.Error("found no words")
	}
}
