package engine

import (
	"runtime"
	"runtime/debug"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/heartbeat"
)

// This file is the one place that steers Go's garbage collector. WebAssembly never gives memory
// back, and nothing preempts there, so a collection that waits for its own goroutine would wait
// until the work ends, while the heap grows.

const (
	// muchText is how many bytes make the collector's pace matter.
	muchText = 4 << 20
	// ticksPerTurn is how many heartbeats lie between two turns of the collector.
	ticksPerTurn = 64
)

// ForWebAssembly returns an engine that steers the collector of the whole program.
func ForWebAssembly(showProgress func(doc.Progress)) *Engine {
	ticks := 0
	heartbeat.Listener = func() {
		ticks++
		if ticks%ticksPerTurn == 0 {
			runtime.Gosched()
		}
	}
	return &Engine{steersCollector: true, watch: func(p doc.Progress) {
		showProgress(p)
		runtime.Gosched()
	}}
}

// paceCollector collects sooner while the engine holds much text, which costs nothing to mark.
func (e *Engine) paceCollector(incoming int) {
	switch {
	case !e.steersCollector:
	case incoming > 0: // Storing leaves no garbage, and the request that reads the text follows.
		debug.SetGCPercent(-1)
	case e.held() > muchText:
		debug.SetGCPercent(20)
	default:
		debug.SetGCPercent(100)
	}
}

// collectAfterDrop lets the next file find the room of a big one free.
func (e *Engine) collectAfterDrop(freed int) {
	if e.steersCollector && freed > muchText {
		runtime.GC()
	}
}
