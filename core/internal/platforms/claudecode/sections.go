package claudecode

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// A section is an object of the settings whose keys are checked one by one.
type section struct {
	// schema is the path to its definition in the settings' schema.
	schema []string
	keys   func() []string
	// isClosed says that a key which is like none of these is worth a warning, as it is sure to protect nothing.
	isClosed bool
}

func newSection(isClosed bool, schema ...string) section {
	return section{schema, keysAt(settingsSchema, schema...), isClosed}
}

// sections are named by their keys, joined with dots.
var sections = map[string]section{
	"autoMode":            newSection(false, "properties", "autoMode"),
	"sandbox":             newSection(true, "$defs", "sandbox"),
	"sandbox.network":     newSection(true, "$defs", "sandbox", "properties", "network"),
	"sandbox.filesystem":  newSection(true, "$defs", "sandbox", "properties", "filesystem"),
	"sandbox.credentials": newSection(true, "$defs", "sandbox", "properties", "credentials"),
}

// forgivenInSections are the keys where a wrong value was measured to leave the file in force.
var forgivenInSections = strings.Fields(`sandbox.limits sandbox.bwrapPath sandbox.socatPath sandbox.filesystem.allow sandbox.filesystem.ask
	sandbox.network.covers sandbox.network.allow sandbox.network.ask sandbox.network.deny`)

func (c *settingsChecker) checkSection(object doc.Value, name string) {
	own := sections[name]
	properties := settingsSchema + "#/" + strings.Join(own.schema, "/") + "/properties/"
	for key, member := range object.Members() {
		path := name + "." + key
		_, isSection := sections[path]
		switch {
		case len(c.found) > doc.MaxFindings && c.fatal != nil, isRemark(key):
		case !slices.Contains(own.keys(), key):
			c.checkUnknownMember(object, member, name, properties)
		case isSection && member.Type() == doc.Object:
			c.checkSection(member, path)
		case slices.Contains(forgivenInSections, path):
			c.forgives(schemaSet.Schema(properties + key).Validate(member)...)
		default:
			c.checkValue(member, properties)
		}
	}
}

func (c *settingsChecker) checkUnknownMember(object, member doc.Value, name, properties string) {
	if len(c.found) > doc.MaxFindings {
		return
	}
	if intended := words.Closest(member.Key(), sections[name].keys()); intended != "" {
		c.reportMisspelt(object, member, intended, properties)
	} else if sections[name].isClosed {
		c.add(codes.SettingsUnknownKey.At(c.file.Place(member.KeySpan()), "Claude Code %s does not know %s under %s, so it allows and forbids nothing.", version, words.Code(member.Key()), words.Code(name)))
	}
}
