package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/listtest"
)

func TestServePrintsItsLoopbackAddressAnswersThereAndStopsCleanly(t *testing.T) {
	db := listtest.Open(t, "北大 北京大学").Path()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		defer stdout.Close()
		exited <- Run(ctx, []string{"serve", "--db", db, "--port", "0"}, nil, stdout, io.Discard)
	}()
	address, _ := bufio.NewReader(printed).ReadString('\n')
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("printed %q", address)
	}
	response, err := http.Get(strings.TrimSpace(address) + "export/solr")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); string(body) != "北大 => 北大, 北京大学\n" {
		t.Errorf("got %q", body)
	}
	stop()
	if code := <-exited; code != exitOK {
		t.Errorf("exit code %d", code)
	}
}
