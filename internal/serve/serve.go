// Package serve is what suoxie's HTTP servers share: listening, limits on size and time,
// keeping other sites out, answers in JSON, and a clean stop.
package serve

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"
)

// Loopback is the host that only this machine can reach.
const Loopback = "127.0.0.1"

// The limits on one request.
const (
	MaxBodyBytes   = 1 << 20
	maxHeaderBytes = 64 << 10 // with room for the cookies of other programs on localhost
	headerTime     = 10 * time.Second
	readTime       = 30 * time.Second
	// answerTime outlasts the minute for which a list waits for another program's lock.
	answerTime = 90 * time.Second
	idleTime   = 2 * time.Minute
	// stopTime is how long the requests under way get to finish.
	stopTime = 5 * time.Second
)

// Listen opens a port on host, or a free one if port is 0.
func Listen(ctx context.Context, host string, port int) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port)))
}

// Serve answers requests, within the limits, until ctx ends. It then takes no new ones,
// lets those under way finish, and returns nil.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	srv := &http.Server{
		Handler:           http.MaxBytesHandler(withDeadline(handler), MaxBodyBytes),
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       readTime,
		WriteTimeout:      answerTime + stopTime,
		IdleTimeout:       idleTime,
	}
	defer srv.Close()
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTime)
	defer cancel()
	if err := srv.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

func withDeadline(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), answerTime)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}
