//go:build js && wasm

// Command wasm is the core's door to JavaScript: bytes in, bytes out.
//
// It defines globalThis.permlensHandle(request, payload), which takes two Uint8Arrays and
// returns two: the response and its payload. See core/internal/engine for what they hold.
// During long work it calls globalThis.permlensProgress.
package main

import (
	"io"
	"syscall/js"

	"github.com/permlens/permlens/core/worker"
)

func main() {
	handle := worker.Start(showProgress)
	js.Global().Set("permlensHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request := make([]byte, args[0].Length())
		js.CopyBytesToGo(request, args[0])
		response, payload := handle(request, &arrayReader{args[1]}, args[1].Length())
		return []any{toJS(response), toJS(payload)}
	}))
	select {}
}

func showProgress(activity, file string, done, total int) {
	js.Global().Call("permlensProgress", map[string]any{"activity": activity, "file": file, "done": done, "total": total})
}

// An arrayReader reads a Uint8Array.
type arrayReader struct{ rest js.Value }

func (r *arrayReader) Read(into []byte) (int, error) {
	n := js.CopyBytesToGo(into, r.rest)
	if n == 0 {
		return 0, io.EOF
	}
	r.rest = r.rest.Call("subarray", n)
	return n, nil
}

func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
