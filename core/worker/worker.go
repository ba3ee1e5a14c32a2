// Package worker is the door through which the page's WebAssembly build reaches the core.
// It is exported only because that build lies outside this folder: its requests are private to
// the page, and may change in any release.
package worker

import (
	"io"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/engine"
)

// Start returns the function that answers the page's requests. A request's payload has the given size.
// During long work on a file, showProgress hears how many of its bytes are done.
func Start(showProgress func(activity, file string, done, total int)) func(request []byte, payload io.Reader, size int) (response, responsePayload []byte) {
	return engine.ForWebAssembly(func(p doc.Progress) { showProgress(p.Activity, p.File, p.Done, p.Total) }).Handle
}
