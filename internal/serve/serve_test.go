package serve

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// start serves on a free port of the loopback. Its stop returns what Serve did.
func start(t *testing.T, handler http.Handler) (url string, stop func() error) {
	t.Helper()
	listener, err := Listen(t.Context(), Loopback, 0)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- Serve(ctx, listener, handler) }()
	return "http://" + listener.Addr().String(), func() error {
		cancel()
		return <-done
	}
}

func post(url, body string) (status int, answer string) {
	response, err := http.Post(url, "text/plain", strings.NewReader(body))
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func TestARequestPastALimitIsRefused(t *testing.T) {
	url, stop := start(t, JSON(func(r *http.Request) (int, error) {
		if _, ok := r.Context().Deadline(); !ok {
			return 0, errors.New("no deadline")
		}
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return 0, BadRequest(err)
		}
		return len(body), nil
	}))
	for _, c := range []struct{ query, body, want int }{
		{0, MaxBodyBytes, http.StatusOK},
		{0, MaxBodyBytes + 1, http.StatusRequestEntityTooLarge},
		{2 * maxHeaderBytes, 0, http.StatusRequestHeaderFieldsTooLarge},
	} {
		if status, answer := post(url+"/?"+strings.Repeat("q", c.query), strings.Repeat("b", c.body)); status != c.want {
			t.Errorf("%+v: got %d %.80s", c, status, answer)
		}
	}
	if err := stop(); err != nil {
		t.Error(err)
	}
}

func TestAStopLetsARequestFinish(t *testing.T) {
	entered, release := make(chan bool), make(chan bool)
	url, stop := start(t, JSON(func(r *http.Request) (string, error) {
		if r.URL.Path == "/slow" {
			entered <- true
			<-release
		}
		return "done", r.Context().Err()
	}))
	answered, stopped := make(chan string), make(chan error)
	go func() {
		_, answer := post(url+"/slow", "")
		answered <- answer
	}()
	<-entered
	go func() { stopped <- stop() }()
	for status := http.StatusOK; status != 0; { // until it takes no new request
		status, _ = post(url, "")
	}
	close(release)
	if answer, err := <-answered, <-stopped; answer != `"done"` || err != nil {
		t.Errorf("answered %s, and stopped with %v", answer, err)
	}
}

func TestOnlyKnownHostsAndTheServersOwnPagesAreAnswered(t *testing.T) {
	guarded := Guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), "synonyms.test")
	for _, c := range []struct {
		host, header, value string
		want                int
	}{
		{host: "127.0.0.1:80", want: http.StatusOK},
		{host: "[::1]:80", want: http.StatusOK},
		{host: "LOCALHOST", want: http.StatusOK},
		{host: "synonyms.test:80", want: http.StatusOK},
		{"localhost:80", "Origin", "http://localhost:80", http.StatusOK},
		{host: "other.test:80", want: http.StatusForbidden},
		{host: "127.0.0.1.other.test", want: http.StatusForbidden},
		{"localhost:80", "Origin", "http://localhost:81", http.StatusForbidden},
		{"localhost:80", "Sec-Fetch-Site", "cross-site", http.StatusForbidden},
	} {
		request, recorder := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set(c.header, c.value)
		if guarded.ServeHTTP(recorder, request); recorder.Code != c.want {
			t.Errorf("%+v: got %d", c, recorder.Code)
		}
	}
}
