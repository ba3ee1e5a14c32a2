package agent

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/keydiff"
)

// tools describes the entries of `tools`. Which tools there are, and their policies, show in the verdicts.
func (r revision) tools() keydiff.Key {
	return keydiff.Key{NameOf: toolsetName, Other: r.toolset}
}

// toolsetName names an entry of `tools` in the same way in both versions.
func toolsetName(toolset doc.Value) string {
	switch familyOf(toolset) {
	case MCP:
		return MCPName(serverOf(toolset), "*")
	case Custom:
		return toolset.Get("name").Str()
	}
	return cmp.Or(string(familyOf(toolset)), toolset.Str())
}

func (r revision) toolset(_ string, was, is doc.Value) keydiff.Key {
	family := familyOf(cmp.Or(is, was))
	isOtherFamily := was.Exists() && familyOf(was) != family
	if isOtherFamily || (family != MCP && family != Custom && fixedTools[family] == nil) {
		return keydiff.Key{Why: "Permlens cannot tell which tools this entry gives."}
	}
	key := object("")
	key.Add("type", modelled)
	if family == Custom {
		key.Add("name", modelled)
		key.Add("description", harmless)
		key.Add("permission_policy", policyKeys())
		key.Add("input_schema", modelled)
		if was.Exists() && is.Exists() {
			key.Add("input_schema", inputSchemaKeys(is.Get("input_schema")))
		}
		return key
	}
	if family == MCP {
		key.Add("mcp_server_name", modelled)
	}
	key.Add("default_config", switchKeys())
	entry := func(name string, _, _ doc.Value) keydiff.Key { return r.entry(family, name) }
	key.Add("configs", keydiff.Key{NameOf: nameOfItem, Other: entry, TakesNull: true})
	return key
}

func policyKeys() keydiff.Key {
	key := object("")
	key.Add("type", modelled)
	return key
}

// switchKeys describes the two settings that every tool of a toolset has.
func switchKeys() keydiff.Key {
	isSwitch := func(v doc.Value) bool { return !v.IsSet() || v.Type() == doc.Bool }
	key := object("")
	key.Add("permission_policy", policyKeys())
	key.Add("enabled", keydiff.Key{Why: "It is neither true nor false.", Judge: func(was, is doc.Value) keydiff.Effect {
		if isSwitch(was) && isSwitch(is) {
			return keydiff.Modelled
		}
		return keydiff.Unknown
	}})
	return key
}

// entry describes the settings of one tool in `configs`.
func (r revision) entry(family Family, name string) keydiff.Key {
	if name == "" || (family != MCP && !slices.Contains(fixedTools[family], name)) {
		return keydiff.Key{Why: "Permlens does not know this tool."}
	}
	key := switchKeys()
	key.Add("name", modelled)
	key.Add("type", keydiff.Key{Why: "It does not match the tool's name.", Judge: func(was, is doc.Value) keydiff.Effect {
		if cmp.Or(was.Str(), name) == name && cmp.Or(is.Str(), name) == name {
			return keydiff.Harmless
		}
		return keydiff.Unknown
	}})
	if family != Builtin || (name != webFetch && name != webSearch) {
		return key
	}
	key.Add("max_content_tokens user_location", harmless)
	key.Add("allowed_domains blocked_domains url_sources", modelled)
	// Where one version lacks the tool, that outweighs its limits.
	if !r.old.isEnabled(name) || !r.changed.isEnabled(name) {
		return key
	}
	key.Add("url_sources", sourceKeys())
	if name == webSearch {
		const why = "It decides which domains `web_search` gives results from."
		key.Add("allowed_domains", keydiff.Key{Judge: searchDomains(keydiff.Allowlist), Why: why})
		key.Add("blocked_domains", keydiff.Key{Judge: searchDomains(keydiff.Denies), Why: why})
	}
	return key
}

func (p *Policy) isEnabled(name string) bool {
	return slices.ContainsFunc(p.Lookup(name), func(t Tool) bool { return t.Enabled })
}

// searchDomains judges a domain list of `web_search`, unless the API would refuse the new one.
func searchDomains(judge keydiff.Judge) keydiff.Judge {
	return orNull(func(was, is doc.Value) keydiff.Effect {
		isFaulty := func(item doc.Value) bool { return hostFault(item.Str(), webSearch) != "" }
		if (is.Exists() && is.Len() == 0) || slices.ContainsFunc(items(is), isFaulty) {
			return keydiff.Unknown
		}
		return judge(was, is)
	})
}

// sourceKeys describes `url_sources`. Each source is `all` where it is left out.
func sourceKeys() keydiff.Key {
	word := func(source doc.Value) string {
		switch {
		case !source.IsSet():
			return "all"
		case source.Len() == 1:
			return source.Get("type").Str()
		}
		return source.Str()
	}
	key := object("It decides where `web_fetch` may take an address from.")
	key.Add("user_input client_tool_results server_tool_results", keydiff.Key{Judge: func(was, is doc.Value) keydiff.Effect {
		old, changed := word(was), word(is)
		isList := slices.Contains([]string{"only", "except"}, is.Get("type").Str())
		switch {
		case old == changed && (old == "all" || old == "none"):
			return keydiff.Harmless
		case changed == "none", old == "all" && isList:
			return keydiff.Tightens
		}
		return keydiff.Unknown
	}})
	return key
}

// inputSchemaKeys describes a custom tool's JSON Schema, as far as a keyword plainly admits more or less.
func inputSchemaKeys(schema doc.Value) keydiff.Key {
	const why = "The tool may accept input that it did not."
	// A reference may use a part of the schema the other way round, as under `not`.
	if strings.Contains(schema.JSON(), `Ref"`) || strings.Contains(schema.JSON(), `"$ref"`) {
		return keydiff.Key{Why: why}
	}
	key := keydiff.Key{Why: why, Members: map[string]keydiff.Key{}}
	// A schema that comes or goes changes which keys `additionalProperties` is about.
	key.Judge = func(was, is doc.Value) keydiff.Effect {
		if was.Type() == doc.Object && is.Type() == doc.Object {
			return keydiff.Nested
		}
		return keydiff.Unknown
	}
	key.Add("title description examples $comment", harmless)
	key.Add("properties", keydiff.Key{Other: keydiff.Each(key)})
	key.Add("items", key)
	key.Add("required", keydiff.Key{Judge: keydiff.Denies})
	key.Add("enum", keydiff.Key{Judge: choices})
	key.Add("additionalProperties", keydiff.Key{Judge: closedObject})
	key.Add("maximum exclusiveMaximum maxLength maxItems", keydiff.Key{Judge: bound(-1)})
	key.Add("minimum exclusiveMinimum minLength minItems", keydiff.Key{Judge: bound(+1)})
	return key
}

// choices judges an `enum`. Validators disagree on an empty one.
func choices(was, is doc.Value) keydiff.Effect {
	if is.Len() == 0 {
		return keydiff.Unknown
	}
	return keydiff.Allowlist(was, is)
}

func closedObject(_, is doc.Value) keydiff.Effect {
	if is.IsFalse() {
		return keydiff.Tightens
	}
	return keydiff.Unknown
}

// bound judges a limit that gets tighter as it goes up (+1) or down (-1).
func bound(tighter int) keydiff.Judge {
	return func(was, is doc.Value) keydiff.Effect {
		old, oldErr := strconv.ParseFloat(was.JSON(), 64)
		changed, err := strconv.ParseFloat(is.JSON(), 64)
		if err == nil && (!was.Exists() || (oldErr == nil && cmp.Compare(changed, old) == tighter)) {
			return keydiff.Tightens
		}
		return keydiff.Unknown
	}
}
