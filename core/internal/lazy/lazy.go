// Package lazy puts off work that would otherwise hold up the page's start.
package lazy

import (
	"regexp"
	"runtime"
	"sync"
)

// Regexp is regexp.MustCompile for a package's variable. In the browser it compiles on first use.
// Elsewhere it compiles at once, so that any test of the package finds a faulty pattern.
func Regexp(pattern string) func() *regexp.Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if runtime.GOOS != "js" {
		compiled()
	}
	return compiled
}
