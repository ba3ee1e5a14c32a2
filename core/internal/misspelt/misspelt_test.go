package misspelt_test

import (
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/misspelt"
)

func TestRenames(t *testing.T) {
	keys := &misspelt.Keys{Known: []string{"enabled", "input"}, MixUps: map[string][]string{"arguments": {"parameters", "input"}}}
	for _, test := range []struct{ name, text, want string }{
		{"a.json", `{"enabeld": true}`, `{"enabled": true}`},
		{"a.json", `{"arguments": {}}`, `{"input": {}}`},
		{"a.yaml", "enabeld: true\n", "enabled: true\n"},
		{"a.yaml", "'enabeld': true\n", "'enabled': true\n"},
		{"a.json", `{"enabeld": true, "enabled": false}`, ""},
		{"a.json", `{"colour": "red", "input": {}}`, ""},
	} {
		var walker misspelt.Walker
		got := ""
		for unknown := range walker.Unknown(doc.Read(doc.Document{Name: test.name, Text: test.text}).Root(), keys) {
			if unknown.Intended == "" {
				continue
			}
			if fix := unknown.WithRename(finding.Finding{}).Fix; fix != nil {
				got = fix.Apply(test.text)
			}
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.text, got, test.want)
		}
	}
}
