// Command optimize rewrites a WebAssembly module that Go compiled, so that it is smaller, and sooner
// compiled by a browser. It reads the module from standard input, and writes it to standard output.
//
// The program behaves as before, but that its stack traces have no names or lines: see functable.go.
// General tools such as wasm-opt do not make the change to the code that matters most, as it takes
// knowing how Go lays out a function: see jumps.go.
package main

import (
	"io"
	"log"
	"os"
)

func main() {
	module, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	optimized, err := rewriteModule(module)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := os.Stdout.Write(optimized); err != nil {
		log.Fatal(err)
	}
}

func optimize(code []instruction) []instruction {
	code = foldStackAddresses(code)
	code = jumpDirectly(code)
	code = joinConditionalJumps(code)
	return returnInPlace(code)
}
