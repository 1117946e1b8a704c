package api_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/internal/serve/api"
	"github.com/suoxie/suoxie/store"
)

func TestExpandAnswersEachLineAndFollowsDecisions(t *testing.T) {
	list := listtest.Open(t, "北大 北京大学\n中国 中华人民共和国")
	handler, err := api.New(t.Context(), list.Path(), api.Options{})
	if err != nil {
		t.Fatal(err)
	}
	post := func(parameters, body string) *httptest.ResponseRecorder {
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/expand"+parameters, strings.NewReader(body)))
		return answer
	}
	for _, c := range []struct {
		parameters, body string
		status           int
		want             string
	}{
		{"", "中国\n去北大", http.StatusOK, `"expansions":[]}` + "\n" + `{"line":2,"text":"去北大","expanded":"去北大（北京大学）","expansions":[{"start":3,`},
		{"?all&mode=replace", "中国", http.StatusOK, `"expanded":"中华人民共和国"`},
		{"?mode=query", "北大 招生", http.StatusOK, `"expanded":"(北大 OR 北京大学) 招生","spans":[{"start":0,`},
		{"?text-field=a", `{"a":"北大","text":"北大"}`, http.StatusOK, `{\"a\":\"北大（北京大学）\",\"text\":\"北大\"}`},
		{"?mode=longer", "北大", http.StatusBadRequest, "unknown mode"},
		{"?mdoe=query", "北大", http.StatusBadRequest, "no such parameter"},
		{"?min-probability=NaN", "北大", http.StatusBadRequest, "from 0 to 1"},
		{"", "\xb1\xb1\xb4\xf3", http.StatusBadRequest, "not UTF-8"},
		{"", `{"text":`, http.StatusBadRequest, "line 1"},
	} {
		if got := post(c.parameters, c.body); got.Code != c.status || !strings.Contains(got.Body.String(), c.want) {
			t.Errorf("%s %q: got %d %s", c.parameters, c.body, got.Code, got.Body)
		}
	}

	if err := list.Decide(t.Context(), store.Decision{Short: "北大", Full: "北京大学", Verdict: store.Rejected}); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); !strings.Contains(post("", "北大").Body.String(), `"expanded":"北大",`); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the rejected pair is still written")
		}
	}
}
