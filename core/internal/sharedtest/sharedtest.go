// Package sharedtest gives tests the third-party files that live beside the checkout, in ../shared.
package sharedtest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Glob returns the paths under ../shared that match a pattern. It skips the test if there are none.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	paths, err := filepath.Glob(filepath.Join(filepath.Dir(thisFile), "../../../../shared", pattern))
	if err != nil {
		t.Fatal(err)
	}
	if len(paths) == 0 {
		t.Skipf("../shared/%s is not here", pattern)
	}
	return paths
}

// Text returns the content of the file at a path that [Glob] gave.
func Text(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
