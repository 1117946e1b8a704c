package serve

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Guard keeps other sites out. Any page in the user's browser can send requests to 127.0.0.1,
// and by pointing its own host name there it could also read the answers. So a request must call
// the server localhost, an IP address or one of names, and must not come from another site's page.
func Guard(next http.Handler, names ...string) http.Handler {
	names = append([]string{"localhost"}, names...)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		switch {
		case !isKnownHost(r.Host, names):
			http.Error(w, fmt.Sprintf("suoxie answers at an IP address or %s, not at %q", strings.Join(names, ", "), r.Host), http.StatusForbidden)
		case !isSameOrigin(r):
			http.Error(w, "suoxie does not answer another site's page", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isKnownHost takes any port, since an SSH tunnel may have another.
func isKnownHost(host string, names []string) bool {
	host = (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(host)
	return err == nil || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, host) })
}

func isSameOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return false
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return true
	}
	// A link to the front page, as from a browser-based terminal, gives its source nothing.
	return r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
}
