package main

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.jsonl")
	big, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = big.Close() }()
	if err := big.Truncate(doc.MaxDocumentSize + 1); err != nil {
		t.Fatal(err)
	}
	stdin := os.Stdin
	os.Stdin = big
	defer func() { os.Stdin = stdin }()

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, byPath := readFile(path)
	_, byStdin := readFile("-")
	_, byCase := readCaseFile(doc.Document{Text: `{"version": 1, "documents": [{"name": "log", "path": ` + doc.Quote(path) + `}]}`})
	runtime.ReadMemStats(&after)

	for _, err := range []error{byPath, byStdin, byCase} {
		if err == nil || !strings.Contains(err.Error(), "over the limit") {
			t.Errorf("got %v", err)
		}
	}
	offset, _ := big.Seek(0, io.SeekCurrent)
	if allocated := after.TotalAlloc - before.TotalAlloc; offset > 0 || allocated > doc.MaxDocumentSize/2 {
		t.Errorf("read %d bytes of standard input, and allocated %d", offset, allocated)
	}
}
