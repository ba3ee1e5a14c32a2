package claudecode

import (
	"slices"
	"strings"
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/misspelt"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/schema"
	"github.com/permlens/permlens/schemas"
)

const (
	settingsSchema = "settings.schema.json"
	mcpSchema      = "mcp.schema.json"
	workflowSchema = "workflow.schema.json"
	skillSchema    = "skill.schema.json"
	subagentSchema = "subagent.schema.json"
	optionsSchema  = "sdk-options.schema.json"
)

var schemaSet = schema.NewSet(schemas.Files)

// The schemas are the one list of the keys that Claude Code knows.
var (
	settingsKeys   = keysAt(settingsSchema)
	permissionKeys = keysAt(settingsSchema, "$defs", "permissions")
	hookEvents     = keysAt(settingsSchema, "$defs", "hooks")
	hookGroupKeys  = keysAt(settingsSchema, "$defs", "hookGroup")
	hookKeys       = keysAt(settingsSchema, "$defs", "hook")
	sandboxKeys    = keysAt(settingsSchema, "$defs", "sandbox")
	skillKeys      = keysAt(skillSchema)
	subagentKeys   = keysAt(subagentSchema)
	optionKeys     = keysAt(optionsSchema)
	serverKeys     = keysAt(mcpSchema, "$defs", "server")
)

// keysAt lists the properties of an object in a schema, when they are first asked for.
func keysAt(name string, path ...string) func() []string {
	return sync.OnceValue(func() (keys []string) {
		for key := range misspelt.Definition(nil, name).Get(path...).Get("properties").Members() {
			keys = append(keys, key)
		}
		return keys
	})
}

// isRemark tells the keys that people add in place of the comments that JSON lacks.
func isRemark(key string) bool {
	return key == "description" || strings.IndexAny(key, "_$/#") == 0
}

// misspeltKeys warns of each key of an object that is a slip away from a known one.
// A key that one of the violations is about has its finding already.
func misspeltKeys(object doc.Value, known []string, violations []finding.Finding) (found []finding.Finding) {
	var walker misspelt.Walker
	for unknown := range walker.Unknown(object, &misspelt.Keys{Known: known}) {
		isAboutKey := func(f finding.Finding) bool { return f.Start == unknown.Member.KeySpan().Start }
		if unknown.Intended == "" || isRemark(unknown.Member.Key()) || slices.ContainsFunc(violations, isAboutKey) {
			continue
		}
		found = append(found, withRename(misspeltKey(unknown.Member, unknown.Intended), object, unknown.Member, unknown.Intended))
		if len(found) > doc.MaxFindings {
			break
		}
	}
	return found
}

func misspeltKey(member doc.Value, intended string) finding.Finding {
	at := member.File().Place(member.KeySpan())
	return codes.ClaudeCodeMisspeltKey.At(at, "Claude Code does not know the key %s, so it has no effect. Did you mean %s?", words.Code(member.Key()), words.Code(intended))
}

// withRename offers another key for a member, and says so if that gives more access.
func withRename(f finding.Finding, object, member doc.Value, key string) finding.Finding {
	f = misspelt.Unknown{Member: member, Parent: object, Intended: key}.WithRename(f)
	if f.Fix != nil && slices.Contains([]string{"allow", "additionalDirectories", "allowed-tools", "allowedTools"}, key) {
		f.Fix.Widens = true
		f.Fix.Title += " (allows more than now)"
	}
	return f
}

// capped puts findings in reading order. Past the limit it keeps the errors first.
func capped(f *doc.File, found []finding.Finding) []finding.Finding {
	if last := doc.MaxFindings - 1; len(found) > doc.MaxFindings {
		isError := func(f finding.Finding) bool { return f.Severity == finding.Error }
		found = slices.Concat(slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool { return !isError(f) }), slices.DeleteFunc(found, isError))
		at := doc.Span{Start: found[last].Start, End: found[last].End}
		found = append(found[:last], codes.LimitFindings.As(finding.Hint).At(f.Place(at), "There are more findings than the %s listed.", words.Number(last)))
	}
	finding.Sort(found)
	return found
}
