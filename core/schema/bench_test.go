package schema_test

import (
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
)

const logSchema = `{"type":"object","required":["type","id"],
	"properties":{"id":{"type":"string","pattern":"^evt_"},"type":{"type":"string"},"at":{"type":"string"}},
	"allOf":[
		{"if":{"properties":{"type":{"const":"call"}}},"then":{"required":["name","input"],
			"properties":{"name":{"type":"string","minLength":1},"input":{"type":"object"},"verdict":{"enum":["allow","ask","deny"]}}}},
		{"if":{"properties":{"type":{"const":"usage"}}},"then":{"properties":{"tokens":{"type":"integer","minimum":0}}}},
		{"if":{"properties":{"type":{"const":"message"}}},"then":{"properties":{"content":{"type":"array","items":{"required":["text"]}}}}}]}`

// BenchmarkLog validates 30,000 sound records, which all differ, one at a time.
func BenchmarkLog(b *testing.B) {
	text := "[" + series(`{"id":"evt_a#","type":"call","at":"2026-01-01T00:00:00Z","name":"bash","input":{"command":"make test-#","timeout":#},"verdict":"allow"},
		{"id":"evt_b#","type":"usage","at":"2026-01-01T00:00:01Z","tokens":#},
		{"id":"evt_c#","type":"message","at":"2026-01-01T00:00:02Z","content":[{"type":"text","text":"Step # is done, and all of its tests pass."}]}`, 10_000) + "]"
	records := doc.Read(doc.Document{Name: "log.json", Text: text}).Records
	measure := func(name string, valid func(doc.Value) bool) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, record := range records {
					if !valid(record) {
						b.Fatal(record.JSON())
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(records)), "ns/record")
		})
	}
	ours, bare := compile(b, logSchema), compileBare(jsonschema.Draft2020, logSchema, nil)
	measure("Validate", func(v doc.Value) bool { return ours.Validate(v) == nil })
	measure("bare library", func(v doc.Value) bool { return bare.Validate(v.Any()) == nil })
}
