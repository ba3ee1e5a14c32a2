// Serve makes the built page available on this machine alone. Run it with "make serve".
//
// The command-line tool is in cmd/permlens.
package main

import (
	"cmp"
	"compress/gzip"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"mime"
	"net"
	"net/http"
	"os"
	"path"
	"strconv"
	"strings"
	"time"
)

const defaultPort = 8080

func main() {
	log.SetFlags(0)
	dir := flag.String("dir", "dist", "the `folder` to serve")
	port := flag.Int("port", defaultPort, "the port to listen on; if it is taken, a free one is used")
	flag.Parse()

	files := os.DirFS(*dir)
	if _, err := fs.Stat(files, "index.html"); err != nil {
		log.Fatalf("There is no index.html in %s. Build it with: make dist", *dir)
	}
	listener, err := listen(*port)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Permlens is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	server := http.Server{Handler: static(files), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}

// listen takes the port on loopback or, failing that, any free one.
func listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
	if err == nil {
		return listener, nil
	}
	log.Printf("Using a free port in place of %d: %v", port, err)
	return net.Listen("tcp", "127.0.0.1:0")
}

// static serves files, gzipped for clients that take it. It reads them anew for each
// request, so that a reload shows the latest build.
func static(files fs.FS) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{name...}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("name")
		if name == "" {
			name = "index.html"
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("Vary", "Accept-Encoding")
		// A write fails only if the client has left, and then there is nobody to tell.
		if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			_, _ = w.Write(content)
			return
		}
		w.Header().Set("Content-Encoding", "gzip")
		zipped := gzip.NewWriter(w)
		_, _ = zipped.Write(content)
		_ = zipped.Close()
	})
	return mux
}
