package mask

import (
	"fmt"
	"strings"
	"testing"
)

func benchmark(b *testing.B, text string) {
	c := caseOf(text)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		Case(c, Options{})
	}
}

// BenchmarkLog masks 50 MB of events: a home folder in every call and a new token in every tenth.
func BenchmarkLog(b *testing.B) {
	output := strings.Repeat(`func main() {\n\tfmt.Println(\"hello, world\") // It greets: see the docs.\n}\n`, 8)
	var log strings.Builder
	for i := 0; log.Len() < 50e6; i++ {
		command := "cd /home/carol/src && go test ./..."
		if i%10 == 0 {
			command += fmt.Sprintf(` && curl -H \"Authorization: Bearer %s%08d\" https://example.com/v1`, githubToken[:32], i)
		}
		fmt.Fprintf(&log, `{"type":"agent.tool_use","id":"sevt_%024d","name":"bash","input":{"command":"%s"},"evaluated_permission":"allow","processed_at":"2026-01-01T00:00:00Z"}`+"\n", i, command)
		fmt.Fprintf(&log, `{"type":"agent.tool_result","tool_use_id":"sevt_%024d","content":[{"type":"text","text":"%s"}],"is_error":false}`+"\n", i, output)
	}
	benchmark(b, log.String())
}

// BenchmarkRepetitive masks 1 MB lines on which a scan that reads ahead would take quadratic time.
func BenchmarkRepetitive(b *testing.B) {
	for _, unit := range []string{
		"token=", "token: ", "x-token: ", "${token:-", "a://", "a@", ` \'a`, `\"`, "%25", "{", "“", "-p", "SG.", "eyJ.", "- ", "#a:",
		"/home", "a.b=", "curl -H ", "Cookie: a=", "{value:a,name:token,", keyBegin, "token=aaaaaaaaaaaaaaa1 ",
	} {
		b.Run(unit, func(b *testing.B) { benchmark(b, strings.Repeat(unit, 1e6/len(unit))) })
	}
}
