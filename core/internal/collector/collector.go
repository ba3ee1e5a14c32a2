// Package collector lets Go's garbage collector finish during long work in WebAssembly.
// Nothing preempts there, so a collection that waits for its own goroutine would wait until the
// work ends, while the heap grows and is never given back.
package collector

import "runtime"

const offersPerTurn = 256

var offers int

// OfferTurn is for code that runs very often. It does nothing on other systems.
func OfferTurn() {
	if runtime.GOARCH == "wasm" {
		if offers++; offers%offersPerTurn == 0 {
			runtime.Gosched()
		}
	}
}
