package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/link"
)

var sharedToken = "ghp" + "_" + strings.Repeat("aB3d", 9)

func TestThePreviewGroupsSecretsAndPagesThroughAllTheText(t *testing.T) {
	var log strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&log, "{\"token\": \"%s%04d\"}\n", sharedToken[:36], i)
	}
	response, _ := ask(t, log.String(), "maskPreview", `{"listed": 3, "words": ["absent"]}`)
	for _, want := range []string{`"total":5000`, `"idleWords":["absent"]`, `"pages":4`} {
		if !strings.Contains(response, want) || len(response) > 100_000 {
			t.Errorf("no %s in %d bytes: %.300s", want, len(response), response)
		}
	}
	placeholders := 0
	for page := range 4 {
		response, _ := ask(t, log.String(), "sharedPage", fmt.Sprintf(`{"page": %d}`, page))
		placeholders += strings.Count(response, `"role":"placeholder"`)
	}
	if placeholders != 5000 {
		t.Errorf("the pages show %d placeholders", placeholders)
	}
	for _, operation := range []string{"maskedText", "maskedCaseFile"} {
		if _, text := ask(t, log.String(), operation, `{"document": "log"}`); strings.Count(text, "MASKED_") != 5000 || strings.Contains(text, sharedToken[:36]) {
			t.Errorf("%s gave %.200s", operation, text)
		}
	}
}

func TestOpeningOperations(t *testing.T) {
	const file = `{"version": 1, "documents": [{"name": "a", "text": "é"}, {"name": "b", "kind": "json", "text": "2"}], "view": {"tool": "diff"}}`
	const opened = `{"result":{"version":1,"view":{"tool":"diff"},"documents":[{"name":"a","size":2},{"name":"b","kind":"json","size":1}]}}`
	c, _ := doc.ParseCase(file)
	fragment, _ := link.Encode(c)
	for _, test := range []struct{ text, operation, link, response, payload string }{
		{file, "isCaseFile", "", `{"result":true}`, ""},
		{"{}", "isCaseFile", "", `{"result":false}`, ""},
		{file, "openCaseFile", "", opened, "é2"},
		{strings.Replace(file, "text", "path", 1), "openCaseFile", "", "gives `a` by its path", ""},
		{"", "openLink", fragment, opened, "é2"},
		{"", "openLink", fragment[:30], "This link is cut off", ""},
	} {
		response, payload := ask(t, test.text, test.operation, fmt.Sprintf(`{"document": "log", "link": %q}`, test.link))
		if !strings.Contains(response, test.response) || payload != test.payload {
			t.Errorf("%s: got %s and %q", test.operation, response, payload)
		}
	}
}
