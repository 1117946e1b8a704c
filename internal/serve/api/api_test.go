package api

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/store"
)

// A running server is one that a test has started on the loopback, as the command does.
type running struct{ url, path string }

func run(t testing.TB, pairs string, opts Options) running {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list.db")
	listtest.Save(t, path, store.Create, pairs)
	handler, err := New(t.Context(), path, opts)
	must(t, err)
	listener, err := serve.Listen(t.Context(), serve.Loopback, 0)
	must(t, err)
	stopped := make(chan error, 1)
	go func() { stopped <- serve.Serve(t.Context(), listener, serve.Guard(handler)) }()
	t.Cleanup(func() { must(t, <-stopped) })
	return running{"http://" + listener.Addr().String(), path}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (s running) ask(t testing.TB, method, path string, header http.Header) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.url+path, nil)
	must(t, err)
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return reply{response.StatusCode, response.Header, string(body)}
}

func (s running) get(t testing.TB, path string) reply { return s.ask(t, http.MethodGet, path, nil) }

func (s running) reject(t testing.TB, short, full string) {
	t.Helper()
	list, err := store.Open(t.Context(), s.path)
	must(t, err)
	defer list.Close()
	must(t, list.Decide(t.Context(), store.Decision{Short: short, Full: full, Verdict: store.Rejected}))
}

// eventually is patient, for the sake of a busy machine. The benchmark times a change.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatal("still waiting until", what)
		}
	}
}

// A poller does what IK does: it sends HEAD with the validators that it last saw, and fetches
// the file again after a 200.
type poller struct {
	running
	resource string
	// validators maps a header of the request to the one of the answer that fills it.
	validators map[string]string
	header     http.Header
	file       string
}

func (p *poller) poll(t *testing.T) (fetched bool) {
	head := p.ask(t, http.MethodHead, p.resource, p.header)
	if head.status == http.StatusNotModified {
		return false
	}
	p.header = http.Header{}
	for asked, answered := range p.validators {
		p.header.Set(asked, head.header.Get(answered))
	}
	p.file = p.get(t, p.resource).body
	return true
}

func TestAPollerSeesARejectedPairGo(t *testing.T) {
	for name, p := range map[string]*poller{
		"as IK":         {resource: "/export/ik", validators: map[string]string{"If-None-Match": "ETag", "If-Modified-Since": "Last-Modified"}},
		"by ETag":       {resource: "/export/solr", validators: map[string]string{"If-None-Match": "ETag"}},
		"by date alone": {resource: "/export/solr", validators: map[string]string{"If-Modified-Since": "Last-Modified"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p.running = run(t, "北大 北京大学\n环保 环境保护", Options{})
			if !p.poll(t) || !strings.Contains(p.file, "環保") || p.poll(t) {
				t.Fatalf("want one fetch of both pairs, got %q", p.file)
			}
			p.reject(t, "环保", "环境保护")
			eventually(t, "the file changes", func() bool { return p.poll(t) })
			if strings.Contains(p.file, "保") || !strings.Contains(p.file, "北京大学") || p.poll(t) {
				t.Errorf("want one more fetch without the rejected pair, got %q", p.file)
			}
		})
	}
}

func TestAChangeThatLeavesAFileAsItWasKeepsItsETag(t *testing.T) {
	t.Parallel()
	s := run(t, "北大 北京大学\n京大 北京大学 stopped=low-score", Options{})
	before := s.get(t, "/export/solr").header
	s.reject(t, "京大", "北京大学")
	eventually(t, "the list is read again", func() bool {
		return s.get(t, "/export/solr").header.Get("Last-Modified") != before.Get("Last-Modified")
	})
	if after := s.get(t, "/export/solr").header; after.Get("ETag") != before.Get("ETag") {
		t.Errorf("%v became %v", before, after)
	}
}

func TestALostListIsReportedAndItsLastStateServedUntilAnotherComes(t *testing.T) {
	t.Parallel()
	warnings := make(chan error, 100)
	s := run(t, "北大 北京大学", Options{Warn: func(err error) { warnings <- err }})
	must(t, os.Remove(s.path))
	eventually(t, "the health check fails", func() bool { return s.get(t, "/health").status == http.StatusServiceUnavailable })
	if got := s.get(t, "/export/solr"); got.body != "北大 => 北大, 北京大学\n" {
		t.Errorf("got %+v", got)
	}
	listtest.Save(t, s.path+".new", store.Create, "中行 中国银行\n央行 中央银行")
	must(t, os.Rename(s.path+".new", s.path))
	eventually(t, "the new list is served", func() bool { return s.get(t, "/health").body == `{"pairs":2}` })
	if len(warnings) != 1 {
		t.Errorf("%d warnings", len(warnings))
	}
}

func TestALookUpTakesEitherFormInAnyScriptOrCase(t *testing.T) {
	s := run(t, "人大 中国人民大学 score=0.7\n人大 人民代表大会\nIMF 国际货币基金组织\n京大 北京大学 stopped=low-score", Options{})
	for term, want := range map[string][]string{
		"人大": {"人民代表大会", "中国人民大学"}, "中國人民大學": {"中国人民大学"}, "ｉmf": {"国际货币基金组织"}, "京大": nil,
	} {
		var pairs []struct {
			Full string `json:"full_form"`
		}
		must(t, json.Unmarshal([]byte(s.get(t, "/lookup?q="+url.QueryEscape(term)).body), &pairs))
		var got []string
		for _, p := range pairs {
			got = append(got, p.Full)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", term, got, want)
		}
	}
}

func TestARequestGetsItsOptionsOrAReason(t *testing.T) {
	s := run(t, "环保 环境保护\n北大 北京大学 score=0.6", Options{Filter: store.Filter{MinScore: 0.8}})
	for path, want := range map[string]reply{
		"/export/solr?script=corpus&direction=full-to-short": {status: http.StatusOK, body: "环境保护 => 环境保护, 环保\n"},
		"/export/solr?script=latin":                          {status: http.StatusBadRequest, body: "unknown script"},
		"/export/solr?review=accepted":                       {status: http.StatusBadRequest, body: `"review": no such parameter`},
		"/":                                                  {status: http.StatusOK, body: "GET /export/FORMAT"},
		"/export/sphinx":                                     {status: http.StatusNotFound, body: `no format "sphinx": want one of solr`},
		"/lookup":                                            {status: http.StatusBadRequest, body: "want a term"},
		"/lookup?q=%B1%B1%B4%F3":                             {status: http.StatusBadRequest, body: "want a term in UTF-8"},
	} {
		if got := s.get(t, path); got.status != want.status || !strings.HasPrefix(got.body, want.body) {
			t.Errorf("%s: got %d %s", path, got.status, got.body)
		}
	}
	if got := s.ask(t, http.MethodPut, "/export/solr", nil); got.status != http.StatusMethodNotAllowed {
		t.Errorf("PUT: got %d", got.status)
	}
}
