#!/bin/sh
# Runs a test binary as the page would: optimized, and with a browser's small stack.
# It is for `GOOS=js GOARCH=wasm go test -exec`. See docs/development.md.
set -eu
unset GOOS GOARCH
binary=$1
shift
go run -C "$(dirname "$0")" . <"$binary" >"$binary.optimized"
exec env -i "$(command -v node)" --stack-size=500 "$(go env GOROOT)/lib/wasm/wasm_exec_node.js" "$binary.optimized" "$@"
