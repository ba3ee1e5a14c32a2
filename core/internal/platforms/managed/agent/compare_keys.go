package agent

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/keydiff"
)

var (
	harmless = keydiff.Key{Judge: keydiff.Always(keydiff.Harmless)}
	modelled = keydiff.Key{Judge: keydiff.Always(keydiff.Modelled)}
)

// object starts the description of an object. A change to any key that it leaves out is reported.
func object(why string) keydiff.Key {
	return keydiff.Key{Why: why, Members: map[string]keydiff.Key{}, TakesNull: true}
}

// orNull has a judge take null for a value that is left out.
func orNull(judge keydiff.Judge) keydiff.Judge {
	return func(was, is doc.Value) keydiff.Effect {
		if !was.IsSet() && !is.IsSet() {
			return keydiff.Harmless
		}
		return judge(firstSet(was), firstSet(is))
	}
}

// fields describes the fields of an agent.
func (r revision) fields() keydiff.Key {
	key := object("")
	key.Add("name description system metadata created_at updated_at", harmless)
	key.Add("model", keydiff.Key{Judge: modelKey, Why: "One of its options is more than a choice of model, effort or speed."})
	key.Add("tools", keydiff.Key{Judge: toolList, Why: "It is not a list."})
	key.Add("type id version", r.identity())
	key.Add("archived_at", r.field(keydiff.Key{Judge: keydiff.Always(keydiff.Unknown)}))
	key.Add("skills", r.field(keydiff.Key{Judge: keydiff.Grants, Why: "A skill brings instructions and scripts of its own."}))
	key.Add("multiagent", r.field(keydiff.Key{Judge: keydiff.TightIfGone, Why: "It says whom the agent can delegate to, and each has its own tools and policies."}))
	key.Add("execution_identity", r.field(keydiff.Key{Judge: identityKind, Why: "The agent runs under another identity."}))
	key.Add("mcp_servers", r.field(keydiff.Key{Judge: keydiff.Always(keydiff.Nested), NameOf: nameOfItem, Other: r.server, TakesNull: true}))
	return key
}

// field describes a field that a request may leave out, to keep what the agent has.
func (r revision) field(key keydiff.Key) keydiff.Key {
	judge := orNull(key.Judge)
	key.Judge = func(was, is doc.Value) keydiff.Effect {
		wasKept := !was.IsSet() && !r.old.Definition.isWhole()
		isKept := !is.IsSet() && !r.changed.Definition.isWhole()
		if wasKept || isKept {
			return keydiff.Unknown
		}
		return judge(was, is)
	}
	return key
}

// identity describes the fields that say which agent it is. They matter where that agent gives what the file leaves out.
func (r revision) identity() keydiff.Key {
	isComplete := func(d Definition) bool { return d.isWhole() || (d.Form == FormBody && !d.Value.Get("id").Exists()) }
	if isComplete(r.old.Definition) && isComplete(r.changed.Definition) {
		return harmless
	}
	return keydiff.Key{Why: "It names the agent that gives all that this file leaves out."}
}

// modelKey passes over the choice of a model, which is an id alone or an object with options.
func modelKey(was, is doc.Value) keydiff.Effect {
	options := object("")
	options.Add("id effort speed", harmless)
	set := func(v doc.Value) []doc.Value {
		return slices.DeleteFunc(slices.Collect(v.Children()), func(member doc.Value) bool { return !member.IsSet() })
	}
	if len(options.CompareMembers("", set(was), set(is))) > 0 {
		return keydiff.Unknown
	}
	return keydiff.Harmless
}

// toolList leaves the entries of `tools` to their own comparison.
func toolList(was, is doc.Value) keydiff.Effect {
	if keydiff.IsList(firstSet(was)) && keydiff.IsList(firstSet(is)) {
		return keydiff.Modelled
	}
	return keydiff.Unknown
}

func identityKind(was, is doc.Value) keydiff.Effect {
	isDefault := func(v doc.Value) bool {
		return !v.Exists() || (v.Len() == 1 && v.Get("type").Str() == "service_account")
	}
	if isDefault(was) && isDefault(is) {
		return keydiff.Harmless
	}
	return keydiff.Unknown
}

func nameOfItem(item doc.Value) string {
	if name := item.Get("name").Str(); name != "" {
		return name
	}
	return item.Str()
}

// server describes an entry of `mcp_servers`.
func (r revision) server(name string, was, is doc.Value) keydiff.Key {
	gap, _ := r.changed.Gap()
	mayBeUsed := gap.Exists() || len(r.changed.Lookup(MCPName(name, ""))) > 0
	switch {
	case !was.Exists():
		return keydiff.Key{Why: "The agent connects to one more MCP server."}
	case !is.Exists() && !mayBeUsed:
		return keydiff.Key{Judge: keydiff.TightIfGone}
	}
	return keydiff.Key{Why: "With another address, the tools of an MCP server may be other ones."}
}

// sessionKeys describes a session, or the request for one, but for its agent.
func sessionKeys() keydiff.Key {
	key := object("")
	key.Add("agent", modelled)
	key.Add("id type title metadata status stats usage created_at updated_at processed_at", harmless)
	key.Add("archived_at", keydiff.Key{Judge: orNull(keydiff.Always(keydiff.Unknown))})
	key.Add("environment_id", keydiff.Key{Why: "The environment decides what commands can reach."})
	key.Add("vault_ids", keydiff.Key{Judge: orNull(keydiff.Grants), Why: "A vault holds the credentials that tools act with."})
	key.Add("resources", keydiff.Key{Judge: orNull(keydiff.Grants), Why: "These are the files, repositories and memory stores that the session can reach."})
	return key
}
