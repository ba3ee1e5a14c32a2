package exposure

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// helperKeys are the settings whose value is a command that Claude Code runs by itself.
var helperKeys = strings.Fields("apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper statusLine")

// AtStart implements [model.Auditor].
func (a *Auditor) AtStart() model.Attempt {
	start := model.Attempt{Verdict: policy.Deny, Why: "these files start no hook, server or helper with the session"}
	add := func(verdict policy.Verdict, at doc.Value, why string) {
		if verdict.Access() > start.Verdict.Access() {
			start.Verdict = verdict
			start.Why = why
		}
		start.Reasons = append(start.Reasons, because.Decides(codes.WhyRunsAtStart, at, words.Sentence(why)))
	}
	for _, hook := range a.Hooks() {
		if hook.Off == "" && hooks.RunsAtStart(hook) {
			add(policy.Allow, hook.At, hooks.Name(hook)+" runs on "+words.Code(hook.Event))
		}
	}
	for _, server := range a.Servers().List() {
		switch name := "the MCP server " + words.Code(server.Name); {
		case server.IsOff || !server.At.Get("command").Exists():
		case server.NeedsApproval && !a.ShowsNoPrompt():
			add(policy.Ask, server.At, name+" starts once it is approved")
		default:
			add(policy.Allow, server.At, name+" starts with the session")
		}
	}
	for _, key := range helperKeys {
		if v := a.Value(config.Scopes, key); v.Str() != "" || v.Get("command").Exists() {
			add(policy.Allow, v, "Claude Code runs the command in "+words.Code(key))
		}
	}
	return start
}
