package main

import (
	"compress/gzip"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const page = "<!doctype html><title>Permlens</title>"

// ask sends one request to a server whose folder holds the page, and has another file beside it.
func ask(t *testing.T, method, target, encoding string) *httptest.ResponseRecorder {
	t.Helper()
	dist := filepath.Join(t.TempDir(), "dist")
	if err := os.Mkdir(dist, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"index.html", "../beside.html"} {
		if err := os.WriteFile(filepath.Join(dist, name), []byte(page), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	request := httptest.NewRequest(method, target, http.NoBody)
	request.Header.Set("Accept-Encoding", encoding)
	response := httptest.NewRecorder()
	static(os.DirFS(dist)).ServeHTTP(response, request)
	return response
}

func TestStaticServesThePage(t *testing.T) {
	for _, target := range []string{"/", "/index.html", "/?x=1"} {
		response := ask(t, "GET", target, "")
		kind := response.Header().Get("Content-Type")
		if response.Body.String() != page || !strings.HasPrefix(kind, "text/html") {
			t.Errorf("%s gave %q as %q", target, response.Body, kind)
		}
	}
}

func TestStaticCompresses(t *testing.T) {
	response := ask(t, "GET", "/", "gzip, deflate, br")
	if got := response.Header().Get("Content-Encoding"); got != "gzip" {
		t.Fatalf("Content-Encoding = %q", got)
	}
	zipped, err := gzip.NewReader(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(zipped); err != nil || string(got) != page {
		t.Errorf("inflated to %q, %v", got, err)
	}
}

func TestStaticServesNothingElse(t *testing.T) {
	for _, test := range []struct {
		method, target string
		want           int
	}{
		{"GET", "/missing.js", http.StatusNotFound},
		{"GET", "/..%2Fbeside.html", http.StatusNotFound},
		{"POST", "/", http.StatusMethodNotAllowed},
	} {
		if got := ask(t, test.method, test.target, "").Code; got != test.want {
			t.Errorf("%s %s gave %d, want %d", test.method, test.target, got, test.want)
		}
	}
}

func TestListenStaysOnLoopbackWhenThePortIsTaken(t *testing.T) {
	open := func(port int) *net.TCPAddr {
		listener, err := listen(port)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = listener.Close() })
		return listener.Addr().(*net.TCPAddr)
	}
	first := open(0)
	second := open(first.Port)
	if !first.IP.IsLoopback() || !second.IP.IsLoopback() || first.Port == second.Port {
		t.Errorf("listening on %v and %v", first, second)
	}
}
