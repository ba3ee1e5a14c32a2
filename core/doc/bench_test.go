package doc_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// BenchmarkRead reads a 10 MB log, beside encoding/json checking it and decoding it.
func BenchmarkRead(b *testing.B) {
	var events []string
	for i := range 40_000 {
		events = append(events, fmt.Sprintf(`{"type":"agent.tool_use","id":"sevt_%024d","name":"bash","input":{"command":"grep -n \"é\" src/%d.go\n","timeout":%d},`+
			`"evaluated_permission":"ask","evaluation":{"type":"always_ask"},"processed_at":"2026-01-02T03:04:05Z"}`, i, i, i))
	}
	text := "[" + strings.Join(events, ",\n") + "]"
	data := []byte(text)
	run := func(name string, reads func() bool) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if !reads() {
					b.Fatal("the log was not read")
				}
			}
		})
	}
	run("doc.Read", func() bool { return len(read(text).Records) == len(events) })
	run("json.Valid", func() bool { return json.Valid(data) })
	run("json.Unmarshal", func() bool { return json.Unmarshal(data, new(any)) == nil })
}

// BenchmarkReadYAML reads the shapes in which finding each node's place could take quadratic time.
func BenchmarkReadYAML(b *testing.B) {
	for name, text := range map[string]string{
		"blocks":   "list:\n" + strings.Repeat("- a: 1\n", 100_000),
		"one line": "list: [" + strings.Repeat("a: 1,", 100_000) + "&x 1," + strings.Repeat("*x,", 20_000) + "]",
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if f := read(text); !f.IsSound() {
					b.Fatal(f.Findings)
				}
			}
		})
	}
}
