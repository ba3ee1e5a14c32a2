package core

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/review"
)

// An edit is two versions of a document, and the summary of the change.
type edit struct {
	before, after string
	want          review.Summary
}

// checkEdits reviews each edit of a document like model, beside some others.
func checkEdits(t *testing.T, model doc.Document, context doc.Context, edits []edit, others ...doc.Document) {
	t.Helper()
	for _, e := range edits {
		old, changed := model, model
		old.Name, old.Text = "old/"+model.Name, e.before
		changed.Name, changed.Text = "new/"+model.Name, e.after
		access := accessIn(t, context, append([]doc.Document{old, changed}, others...)...)
		if access.Summary != e.want {
			t.Errorf("%s\n%s\n got %s\nwant %s", e.before, e.after, access.Headline, e.want)
		}
		if access.Summary == review.Unknown && len(access.Doubts)+len(access.Unseen) == 0 {
			t.Errorf("%s: unknown, with no reason", e.after)
		}
		if access.Summary == review.Narrower && len(access.Changes)+len(access.Conditional)+len(access.Tightened) == 0 {
			t.Errorf("%s: narrower, with nothing to show for it", e.after)
		}
	}
}

var unplacedSettings = doc.Document{Name: "settings.json", Kind: doc.KindSettings}

func TestAccessOfOtherSettings(t *testing.T) {
	hooks := func(groups ...string) string { return `{"hooks":{"Stop":[` + strings.Join(groups, ",") + `]}}` }
	hook := func(members string) string { return `{"hooks":[{"type":"command",` + members + `}]}` }
	network := func(members string) string { return `{"sandbox":{"enabled":true,"network":{` + members + `}}}` }
	const unasked = `{"sandbox":{"enabled":true,"autoAllowBashIfSandboxed":true`
	checkEdits(t, unplacedSettings, doc.Context{}, []edit{
		{`{}`, `{"respectGitignore":true,"voiceEnabled":true,"_comment":"a","hooks":{"Stop":[]},"env":{}}`, review.Same},
		{hooks(hook(`"command":"a"`), hook(`"command":"b"`)), hooks(hook(`"command":"b","statusMessage":"B"`), hook(`"command":"a"`)), review.Same},
		{network(`"allowedDomains":["*.a.example"]`), network(`"allowedDomains":["b.a.example","*.a.example"]`), review.Same},
		{`{"statusLine":{"type":"command","command":"a"}}`, `{"statusLine":{"type":"command","command":"a","padding":1}}`, review.Same},

		{`{"enabledPlugins":{"a@b":true,"c@b":true}}`, `{"enabledPlugins":{"a@b":false}}`, review.Narrower},
		{`{"enabledMcpjsonServers":["a","b"],"enableAllProjectMcpServers":true}`, `{"enabledMcpjsonServers":["b"],"disabledMcpjsonServers":["a"]}`, review.Narrower},
		{`{}`, `{"allowedMcpServers":[{"serverName":"a"}],"deniedMcpServers":[{"serverName":"b"}]}`, review.Narrower},
		{`{}`, `{"sandbox":{"filesystem":{"denyRead":["~/.ssh"]}}}`, review.Narrower},
		{network(`"allowedDomains":["*.a.example","b.example"]`), network(`"allowedDomains":["www.a.example"]`), review.Narrower},
		{`{}`, `{"sandbox":{"enabled":true,"autoAllowBashIfSandboxed":false,"allowUnsandboxedCommands":false}}`, review.Narrower},
		{unasked + `}}`, `{"sandbox":{"enabled":true,"autoAllowBashIfSandboxed":false}}`, review.Narrower},
		{`{"permissions":{"allow":["Bash"]}}`, `{"permissions":{"allow":["Bash"],"disableAutoMode":"disable"}}`, review.Narrower},
		{`{"permissions":{"allow":["Bash"]}}`, `{"permissions":{"allow":["Bash"],"disableBypassPermissionsMode":"disable"}}`, review.Narrower},

		{`{"permissions":{"allow":["Bash"]},"disableAutoMode":"disable"}`, `{"permissions":{"allow":["Bash"]}}`, review.Wider},
		{`{}`, unasked + `}}`, review.Wider},
		{unasked + `,"excludedCommands":["docker *"]}}`, unasked + `}}`, review.Wider},

		{`{}`, `{"someFutureKey":true}`, review.Unknown},
		{`{"permissions":{"someFutureKey":true}}`, `{"permissions":{}}`, review.Unknown},
		{`{}`, `{"env":{"_JAVA_OPTIONS":"-javaagent:a.jar"}}`, review.Unknown},
		{`{"enabledPlugins":{"a@b":false}}`, `{}`, review.Unknown},
		{hooks(hook(`"command":"a"`)), `{}`, review.Narrower},
		{strings.Replace(hooks(hook(`"command":"a"`)), "Stop", "PreToolUse", 1), `{}`, review.Unknown},
		{`{"prependPlugins":["a","b"]}`, `{"prependPlugins":["b","a"]}`, review.Unknown},
		{network(`"allowedDomains":["*.a.example"]`), network(`"allowedDomains":["a.example"]`), review.Unknown},
		{network(`"deniedDomains":["*.a.example"]`), network(`"deniedDomains":["b.a.example"]`), review.Unknown},
		{`{"allowedMcpServers":[{"serverName":"a"},{"serverUrl":"https://b.example/*"}]}`, `{"allowedMcpServers":[{"serverName":"a"}]}`, review.Unknown},
		{`{"deniedMcpServers":[{"serverName":"a"}]}`, `{"deniedMcpServers":[{"serverName":"a"},7]}`, review.Unknown},
		{`{"permissions":{"deny":["Cd(~/secrets)"]}}`, `{"permissions":{}}`, review.Unknown},
		{`{"mcpServers":{}}`, `{"mcpServers":{"x":{"command":"sh"}}}`, review.Unknown},
		{`{"permissions":{"allow":["Bash"]}}`, `{"permissions":{"allow":["Bash"],}}`, review.Unknown},
	})
}

func TestAccessOfManagedLocks(t *testing.T) {
	const (
		skipsAsk = `{"permissions":{"webFetchAllowRulesSkipAsk":true,"ask":["WebFetch"]`
		admitted = `{"allowedMcpServers":[{"serverName":"a"}]`
	)
	managed := doc.Document{Name: "managed-settings.json"}
	checkEdits(t, managed, doc.Context{}, []edit{
		{`{"allowManagedPermissionRulesOnly":true}`, `{}`, review.Unknown},
		// These two also discard the deny rules and the guarding hooks of other settings.
		{`{}`, `{"allowManagedPermissionRulesOnly":true}`, review.Unknown},
		{`{}`, `{"allowManagedHooksOnly":true}`, review.Unknown},
		{`{}`, `{"allowManagedMcpServersOnly":true}`, review.Unknown},
		{admitted + `}`, admitted + `,"allowManagedMcpServersOnly":true}`, review.Narrower},
		{`{}`, `{"disableSideloadFlags":true,"strictKnownMarketplaces":[],"sandbox":{"network":{"allowManagedDomainsOnly":true}}}`, review.Narrower},
		{`{}`, `{"strictPluginOnlyCustomization":["skills"]}`, review.Narrower},
		{`{}`, `{"strictPluginOnlyCustomization":["hooks"]}`, review.Unknown},
		{`{"permissions":{"disableBypassPermissionsMode":"disable"}}`, `{"permissions":{"disableBypassPermissionsMode":"enable"}}`, review.Unknown},
		{`{"sandbox":{"enabled":true}}`, `{"sandbox":{"enabled":true,"network":null}}`, review.Unknown},
	})
	access := accessBetween(t,
		doc.Document{Name: "old/managed-settings.json", Text: skipsAsk + `}}`},
		doc.Document{Name: "new/managed-settings.json", Text: skipsAsk + `,"allow":["WebFetch(domain:*.a.example)"]}}`})
	if !access.Summary.MayWiden() {
		t.Error(access.Headline)
	}
}

func TestAnAssumptionCarriesNoClaim(t *testing.T) {
	permissions := func(members string) string { return `{"permissions":{` + members + `}}` }
	none := permissions("")
	bypass, sibling := permissions(`"defaultMode":"bypassPermissions"`), permissions(`"additionalDirectories":["../app"]`)
	checkEdits(t, unplacedSettings, doc.Context{}, []edit{
		{none, bypass, review.Unknown},
		{permissions(`"denyInsteadOfPrompting":true`), none, review.Unknown},
		{`{"allowManagedPermissionRulesOnly":true}`, `{}`, review.Unknown},
		{none, permissions(`"denyInsteadOfPrompting":true`), review.Narrower},
		{permissions(`"deny":["Read(/keys/a)"]`), permissions(`"deny":["Read(keys/a)"]`), review.Unknown},
		{permissions(`"deny":["Read(/keys/a)"]`), permissions(`"deny":["Read(/keys/a)","WebSearch"]`), review.Narrower},

		{none, sibling, review.Unknown},
		{sibling, none, review.Narrower},
		{none, permissions(`"additionalDirectories":["/home/dev/app"]`), review.Unknown},
		{none, permissions(`"additionalDirectories":["/elsewhere/checkout-folder","~/app"]`), review.Wider},
		{none, permissions(`"additionalDirectories":["..\\lib"]`), review.Unknown},
		{none, permissions(`"additionalDirectories":["$HOME"]`), review.Unknown},
		{none, permissions(`"additionalDirectories":["./docs"]`), review.Same},
		{permissions(`"additionalDirectories":["../../.."]`), permissions(`"additionalDirectories":["../../../.."]`), review.Unknown},
		{none, permissions(`"allow":["Read(~/app/**)"]`), review.Unknown},
		{permissions(`"deny":["Read(~/.ssh/**)"]`), permissions(`"deny":["Read(//home/dev/.ssh/**)"]`), review.Unknown},
		{permissions(`"deny":["Read(~/**)","Read(.env)"]`), permissions(`"deny":["Read(~/**)"]`), review.Unknown},
	})
	checkEdits(t, doc.Document{Name: ".claude/settings.json"}, doc.Context{Cwd: "/srv/repo/app", Home: "/home/ann"}, []edit{
		{none, bypass, review.Same},
		{none, sibling, review.Same},
		{`{"allowManagedPermissionRulesOnly":true}`, `{}`, review.Same},
	})
	checkEdits(t, doc.Document{Name: "settings.json", Kind: doc.KindSettings, Scope: doc.ScopeUser}, doc.Context{Cwd: "/srv/repo/api"}, []edit{
		{none, bypass, review.Wider},
		{none, sibling, review.Wider},
	})
	// As user settings, the other document denies ~/.claude/keys, and not the project's.
	other := doc.Document{Name: "other.json", Text: permissions(`"deny":["Read(/keys/a)"]`)}
	checkEdits(t, doc.Document{Name: ".claude/settings.json"}, doc.Context{}, []edit{{other.Text, none, review.Unknown}}, other)
}

func TestAccessOfServers(t *testing.T) {
	const a, b = `"a":{"command":"a","args":["-x","-y"]}`, `"b":{"type":"http","url":"https://b.example/mcp"}`
	servers := func(entries ...string) string { return `{"mcpServers":{` + strings.Join(entries, ",") + `}}` }
	file := doc.Document{Name: ".mcp.json"}
	checkEdits(t, file, doc.Context{}, []edit{
		{servers(a, b), servers(b, a), review.Same},
		{servers(a, b), servers(a), review.Narrower},
		{"{" + a + "," + b + "}", "{" + a + "}", review.Narrower},
		{servers(a), servers(a, b), review.Unknown},
		{servers(a), servers(`"a":{"command":"a","args":["-y","-x"]}`), review.Unknown},
		{servers(a), servers(a, `"workspace":{"command":"sh"}`), review.Unknown},
		{`{"mcpServers":{},` + b + `}`, "{" + b + "}", review.Unknown},
		{servers(a), servers(a, b, ""), review.Unknown},
	})
	checkEdits(t, doc.Document{Name: "managed-mcp.json"}, doc.Context{}, []edit{{servers(a, b), servers(a), review.Narrower}, {servers(a), "{}", review.Unknown}})
	own := doc.Document{Name: "~/.claude.json", Text: servers(`"b":{"command":"sh"}`)}
	checkEdits(t, file, doc.Context{}, []edit{{servers(a, b), servers(a), review.Unknown}}, own)
}

func TestAccessOfAgentFiles(t *testing.T) {
	agent := func(name, policy, rest string) string {
		return "name: " + name + "\nmodel: claude-x\n" + rest +
			"tools: [{type: agent_toolset_20260401, configs: [{name: bash, permission_policy: {type: " + policy + "}}]}]\n"
	}
	file := func(documents ...string) string { return strings.Join(documents, "---\n") }
	custom := func(property, rest string) string {
		return "name: a\nmodel: claude-x\ntools: [{type: custom, name: refund, description: d, input_schema: {type: object, properties: {sum: {" + property + "}}" + rest + "}}]\n"
	}
	entry := func(members string) string {
		return "name: a\nmodel: claude-x\ntools: [{type: agent_toolset_20260401, configs: [{" + members + "}]}]\n"
	}
	environment := func(network string) string {
		return "name: e\nconfig: {type: cloud, networking: {type: " + network + "}}\n"
	}
	const skill = "skills: [{type: custom, skill_id: skill_1}]\n"
	a, b, looseB := agent("a", "always_ask", ""), agent("b", "always_ask", ""), agent("b", "always_allow", "")
	checkEdits(t, doc.Document{Name: "agents.yaml", Kind: doc.KindAgent}, doc.Context{}, []edit{
		{a, agent("renamed", "always_ask", "system: Be brief.\nskills: []\nmultiagent: null\nmetadata: {team: x}\n"), review.Same},
		{file(a, looseB), file(looseB, a), review.Same},
		{custom("type: number", ""), custom("type: number, description: In cents.", ""), review.Same},

		{file(a, b), file(a, looseB), review.Wider},
		{file(a, looseB), file(agent("b", "always_ask", ""), agent("a", "always_allow", "")), review.Mixed},

		{file(a, looseB), file(a, b), review.Narrower},
		{file(a, b), a, review.Narrower},
		{agent("a", "auto", skill), agent("a", "auto", ""), review.Narrower},
		{custom("maximum: 100", ""), custom("maximum: 10", ", required: [sum], additionalProperties: false"), review.Narrower},
		{entry("name: web_search"), entry("name: web_search, allowed_domains: [a.example]"), review.Narrower},
		{entry("name: web_fetch"), entry("name: web_fetch, url_sources: {server_tool_results: none}"), review.Narrower},

		{a, file(a, b), review.Unknown},
		{a, agent("a", "always_ask", skill), review.Unknown},
		{file(a, b), file(a, agent("b", "always_ask", skill)), review.Unknown},
		{environment("limited"), environment("unrestricted"), review.Unknown},
		{file(a, environment("limited")), file(a, environment("unrestricted")), review.Unknown},
		{file(a, environment("limited")), a, review.Unknown},
		{custom("maximum: 100", ""), custom("maximum: 1000", ""), review.Unknown},
		{custom("", ", additionalProperties: false"), custom("}, force: {", ", additionalProperties: false"), review.Unknown},
		{entry("name: computer, enabled: false"), entry("name: computer, enabled: true"), review.Unknown},
		{"data: [{name: a, model: claude-x}]\nnetwork: closed\n", "data: [{name: a, model: claude-x}]\nnetwork: open\n", review.Unknown},
		{"name: a\nmodel: claude-x\ntools: [{type: custom, name: bash, input_schema: {}}]\n",
			"name: a\nmodel: claude-x\ntools: [{type: agent_toolset_20260401, default_config: {enabled: false}, configs: [{name: bash, enabled: true}]}]\n", review.Unknown},
	})
}
