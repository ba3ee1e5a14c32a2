// Package sharedtest gives tests the third-party files that live beside the checkout, in ../shared.
package sharedtest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Glob returns the files under ../shared that match a pattern. It skips the test if there are none.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(checkout(t), "../shared", pattern))
	if err != nil {
		t.Fatal(err)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	})
	if len(paths) == 0 {
		t.Skipf("../shared/%s is not here", pattern)
	}
	return paths
}

// checkout finds the module's root from the folder that a test runs in.
func checkout(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
	}
	t.Fatal("the test does not run inside the module")
	return ""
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
