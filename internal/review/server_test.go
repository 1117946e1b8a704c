package review

import (
	"cmp"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/listtest"
)

const (
	pairs     = "北大 北京大学\n工人 工作人员 score=0.2 stopped=low-score"
	rejection = `[{"short": "北大", "full": "北京大學", "review": "rejected"}]`
)

// send passes a request to the handler, as a POST if it has a body.
func send(h http.Handler, path, body string, headers map[string]string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, path, strings.NewReader(body))
	if body != "" {
		r.Method = http.MethodPost
	}
	r.Host = cmp.Or(headers["Host"], "127.0.0.1:8000")
	for name, value := range headers {
		r.Header.Set(name, value)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestOnlyThePageItselfIsAnswered(t *testing.T) {
	list := listtest.Open(t, pairs)
	h := Handler(list, Options{})
	for _, headers := range []map[string]string{
		{"Host": "other.example:8000"},
		{"Host": "127.0.0.1.other.example", "Origin": "http://127.0.0.1.other.example"},
		{"Origin": "http://other.example"},
		{"Origin": "http://127.0.0.1:9000"},
		{"Origin": "null"},
		{"Sec-Fetch-Site": "cross-site"},
		{"Sec-Fetch-Site": "same-site"},
	} {
		for path, body := range map[string]string{"/": "", "/api/list": "", "/download/csv": "", "/api/decisions": rejection} {
			if w := send(h, path, body, headers); w.Code != http.StatusForbidden {
				t.Errorf("%s with %v: status %d", path, headers, w.Code)
			}
		}
	}
	if decisions, err := list.Decisions(t.Context()); err != nil || len(decisions) > 0 {
		t.Errorf("refused requests left %v, %v", decisions, err)
	}
	own := map[string]string{"Host": "localhost:9000", "Origin": "http://localhost:9000", "Sec-Fetch-Site": "same-origin"}
	if w := send(h, "/api/decisions", rejection, own); w.Code != http.StatusOK {
		t.Errorf("the page's own request: status %d, %s", w.Code, w.Body)
	}
}

func TestThePortIsOnLoopbackOnly(t *testing.T) {
	listener, err := Listen(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if address := listener.Addr().String(); !strings.HasPrefix(address, "127.0.0.1:") {
		t.Errorf("listening on %s", address)
	}
}

func TestADecisionThatIsNotSavedIsAnError(t *testing.T) {
	list := listtest.Open(t, pairs)
	h := Handler(list, Options{})
	for _, body := range []string{"[", `[{"short": "北大", "full": " ", "review": "accepted"}]`, `[{"short": "北大", "full": "北京大学", "review": "maybe"}]`} {
		if w := send(h, "/api/decisions", body, nil); w.Code != http.StatusBadRequest {
			t.Errorf("%s: status %d", body, w.Code)
		}
	}
	list.Close()
	if w := send(h, "/api/decisions", rejection, nil); w.Code != http.StatusInternalServerError {
		t.Errorf("with the list closed: status %d", w.Code)
	}
}

func TestDownloadsFollowTheDecisions(t *testing.T) {
	h := Handler(listtest.Open(t, pairs+"\n清华 清华大学"), Options{})
	send(h, "/api/decisions", rejection, nil)
	for _, format := range export.Formats() {
		w := send(h, "/download/"+format.Name, "", nil)
		body := w.Body.String()
		if w.Code != http.StatusOK || strings.Contains(body, "北京大学") || !strings.Contains(body, "清华大学") && format.Name != "xlsx" {
			t.Errorf("%s: status %d\n%s", format.Name, w.Code, body)
		}
	}
	if body := send(h, "/download/decisions", "", nil).Body.String(); !strings.Contains(body, "北大\t北京大学\trejected") {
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
	use := regexp.MustCompile(`(?:data-text=|data-label=|\btext\()"(\w+)"`)
	names, _ := fs.Glob(page, "page/*")
	uses := 0
	for _, name := range names {
		for _, m := range use.FindAllStringSubmatch(read(name), -1) {
			if uses++; !translated[m[1]] {
				t.Errorf("%s: %s is not translated", name, m[1])
			}
		}
	}
	if uses == 0 {
		t.Error("found no words")
	}
}
