// Package heartbeat lets a loop over many rules or calls tell its host that work goes on.
package heartbeat

// Listener hears each [Tick]. Only a host that runs one request at a time may set it.
var Listener func()

// Tick is cheap enough for each turn of such a loop.
func Tick() {
	if Listener != nil {
		Listener()
	}
}
