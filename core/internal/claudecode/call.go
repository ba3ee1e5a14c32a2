package claudecode

import (
	"errors"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// readCall reads `{"tool", "input"}`, or else a shell command.
func readCall(text string) (policy.Call, error) {
	if !strings.HasPrefix(text, `{"`) {
		return policy.NewCall(rules.Bash, `{"command":`+doc.Quote(text)+"}"), nil
	}
	v := doc.Read(doc.Document{Kind: doc.KindJSON, Text: text}).Root()
	if v.Get("tool").Str() == "" {
		return policy.Call{}, errors.New("this names no tool")
	}
	return policy.Call{Tool: v.Get("tool").Str(), Input: v.Get("input")}, nil
}
