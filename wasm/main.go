//go:build js && wasm

// Command wasm is the core's door to JavaScript: bytes in, bytes out.
//
// It defines globalThis.permlensHandle(request, payload), which takes two Uint8Arrays and
// returns two: the response and its payload. See core.Engine for what they hold.
// During long work it calls globalThis.permlensProgress with a doc.Progress.
package main

import (
	"io"
	"runtime"
	"runtime/debug"
	"syscall/js"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

func main() {
	engine := core.Engine{Watch: showProgress}
	js.Global().Set("permlensHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request := make([]byte, args[0].Length())
		js.CopyBytesToGo(request, args[0])
		paceCollector(engine.Held(), args[1].Length())
		response, payload := engine.Handle(request, &arrayReader{args[1]})
		return []any{toJS(response), toJS(payload)}
	}))
	select {}
}

func showProgress(p doc.Progress) {
	js.Global().Call("permlensProgress", map[string]any{"activity": p.Activity, "file": p.File, "done": p.Done, "total": p.Total})
	// Nothing preempts in WebAssembly, so this is the collector's only turn during long work.
	runtime.Gosched()
}

// paceCollector collects sooner while the engine holds much text, which costs nothing to mark,
// as WebAssembly never gives memory back.
func paceCollector(held, incoming int) {
	const muchText = 4 << 20
	switch {
	case incoming > 0: // Storing leaves no garbage, and the request that reads the text follows.
		debug.SetGCPercent(-1)
	case held > muchText:
		debug.SetGCPercent(20)
	default:
		debug.SetGCPercent(100)
	}
}

// An arrayReader reads a Uint8Array.
type arrayReader struct{ rest js.Value }

func (r *arrayReader) Size() int64 { return int64(r.rest.Length()) }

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
