//go:build js && wasm

// Command wasm is the core's door to JavaScript: bytes in, bytes out.
//
// It defines globalThis.permlensHandle(request, payload), which takes two Uint8Arrays and
// returns two: the response and its payload. See core.Engine for what they hold.
package main

import (
	"syscall/js"

	"github.com/permlens/permlens/core"
)

func main() {
	var engine core.Engine
	js.Global().Set("permlensHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		response, payload := engine.Handle(fromJS(args[0]), fromJS(args[1]))
		return []any{toJS(response), toJS(payload)}
	}))
	select {}
}

func fromJS(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
