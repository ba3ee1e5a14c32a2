package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

const maxOptions = 1000

// Completions are what could stand at a cursor. Each replaces the texts Quote, Typed and Rest,
// with the cursor between the last two. Being texts, they hold in any unit of length.
type Completions struct {
	Quote   string   `json:"quote"`
	Typed   string   `json:"typed"`
	Rest    string   `json:"rest"`
	Options []Option `json:"options"`
}

// Option is one completion.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
	IsRequired  bool   `json:"isRequired,omitempty"`
	// Before and After are the text to insert, on each side of the cursor.
	Before string `json:"before"`
	After  string `json:"after,omitempty"`
	// Continues says that there may be more to offer at the new cursor.
	Continues bool `json:"continues,omitempty"`
}

// Name is a string that a platform offers where a schema cannot know, such as a tool's name.
type Name struct {
	Text string
	// Closer follows Text, with room between them for the user to fill, as in `Bash(` and `)`.
	Closer      string
	Description string
}

// Complete offers the keys that are missing at a spot, or the values that it can have, names among them.
func Complete(schema Schema, s Spot, names []Name) Completions {
	t, g := s.token, newGuide(schema)
	c := Completions{Typed: s.source[t.Start:s.offset], Rest: s.source[s.offset:t.End], Options: []Option{}}
	if t.quote != 0 {
		c.Quote, c.Typed = c.Typed[:1], c.Typed[1:]
	}
	var options []Option
	if s.IsKey {
		options = s.keys(g, s.Path[:len(s.Path)-1], s.Up(1))
	} else {
		options = s.values(g, names)
	}
	if !s.IsKey && t.mayBeKey {
		options = append(options, s.keys(g, s.Path, s.Up(0))...)
	}
	seen := map[string]bool{}
	for _, option := range options {
		if !seen[option.Label] && len(c.Options) < maxOptions {
			seen[option.Label] = true
			c.Options = append(c.Options, option)
		}
	}
	return c
}

// keys offers the members that the object at a path lacks, the required ones first.
func (s Spot) keys(g *guide, path []string, object doc.Value) []Option {
	var required, optional []Option
	if !object.IsSet() {
		object = doc.Read(doc.Document{Text: "{}"}).Root()
	}
	found := g.at(s.Mended.Root(), path, object)
	isRequired := map[string]bool{}
	for _, schema := range found {
		for key := range schema.Get("required").Items() {
			isRequired[key.Str()] = true
		}
	}
	for _, schema := range found {
		for key, property := range schema.Get("properties").Members() {
			if object.Get(key).Exists() || property.IsFalse() || len(required)+len(optional) == maxOptions {
				continue
			}
			below := g.below(found, key, false, doc.Value{})
			option := s.member(key, shapeOf(below))
			option.Description = description(below...)
			option.IsRequired = isRequired[key]
			if option.IsRequired {
				required = append(required, option)
			} else {
				optional = append(optional, option)
			}
		}
	}
	return append(required, optional...)
}

// shapeOf returns the type that a value most likely has.
func shapeOf(schemas []doc.Value) string {
	for _, schema := range schemas {
		if types := typesOf(schema); len(types) > 0 {
			return types[0]
		}
		if v := cmp.Or(schema.Get("const"), schema.Get("enum").Index(0)); v.Exists() {
			return v.Type().String()
		}
	}
	return ""
}

var emptyValues = map[string][2]string{"object": {"{", "}"}, "array": {"[", "]"}, "string": {`"`, `"`}}

// member writes a key and, unless it has one already, the start of its value.
func (s Spot) member(key, shape string) Option {
	option := Option{Label: key, Before: s.spell(key)}
	if strings.HasPrefix(strings.TrimLeft(s.source[s.token.End:], " \t"), ":") {
		return option
	}
	option.Continues = true
	column := s.token.Start - strings.LastIndexAny(s.source[:s.token.Start], "\r\n") - 1
	switch nextLine := ":\n" + strings.Repeat(" ", column+2); {
	case !s.token.inBlock:
		option.Before += ": " + emptyValues[shape][0]
		option.After = emptyValues[shape][1] + s.comma()
	case shape == "object":
		option.Before += nextLine
	case shape == "array":
		option.Before += nextLine + "- "
	default:
		option.Before += ": "
	}
	return option
}

func (s Spot) values(g *guide, names []Name) (options []Option) {
	add := func(label, written, description string) {
		if label == s.Text {
			return // There is nothing left to complete.
		}
		options = append(options, Option{Label: label, Description: description, Before: written, After: s.comma()})
	}
	for _, name := range names {
		description := words.Shorten(name.Description, maxDescription)
		if name.Closer == "" {
			add(name.Text, s.spell(name.Text), description)
			continue
		}
		options = append(options, Option{
			Label: name.Text + "…" + name.Closer, Description: description,
			Before: strings.TrimSuffix(doc.Quote(name.Text), `"`), After: doc.Quote(name.Closer)[1:] + s.comma(),
		})
	}
	found := g.at(s.Mended.Root(), s.Path, s.Up(0))
	for _, c := range choices(found) {
		if c.literal[0] == '"' {
			add(c.text, s.spell(c.text), c.description)
		} else {
			add(c.literal, c.literal, c.description)
		}
	}
	if slices.ContainsFunc(found, func(schema doc.Value) bool { return slices.Contains(typesOf(schema), "boolean") }) {
		add("true", "true", "")
		add("false", "false", "")
	}
	return options
}

var (
	plainYAML    = lazy.Regexp(`^[A-Za-z_$][\w.\-]*$`)
	reservedYAML = lazy.Regexp(`^(?i:true|false|null|yes|no|on|off|y|n)$`)
)

// spell writes a string, without quotes where YAML needs none.
func (s Spot) spell(text string) string {
	if s.token.inBlock && s.token.quote == 0 && plainYAML().MatchString(text) && !reservedYAML().MatchString(text) {
		return text
	}
	return doc.Quote(text)
}

// comma is needed where another member or item follows without one.
func (s Spot) comma() string {
	if !s.token.inBlock && strings.HasPrefix(strings.TrimLeft(s.source[s.token.End:], " \t\r\n"), `"`) {
		return ","
	}
	return ""
}
