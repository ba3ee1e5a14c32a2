// Package embed turns a `<perm-lens>` element of a docs page into a case.
package embed

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/policy"
)

// Element is a `<perm-lens>` element of a docs page. docs/embedding.md gives its attributes.
type Element struct {
	Attributes map[string]string
	// Blocks are the texts of its code blocks.
	Blocks []string
	// Files are the documents that its `src` names, in that order, each under its address.
	Files []doc.Document
}

var (
	tools      = []string{"explain", "audit", "check", "format", "schema", "diff"}
	panels     = []string{"policy", "session", "mcp", "hooks", "sandbox", "resume"}
	attributes = strings.Fields("names src link view call expect mode cwd home agent allowed-tools disallowed-tools readonly theme page")
)

// Case returns the case that the element shows, with the verdicts that it states as its expectations.
func (e Element) Case() (doc.Case, error) {
	c, err := e.stored()
	if err := cmp.Or(e.checkAttributes(), err); err != nil {
		return doc.Case{}, err
	}
	var stated []statedVerdict
	names := strings.FieldsFunc(e.Attributes["names"], func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	for _, block := range e.Blocks {
		block = dedent(block)
		// The last line break would be an empty line in the editor. Only to the formatter does it matter.
		if e.Attributes["view"] != "format" {
			block = strings.TrimSuffix(block, "\n")
		}
		verdicts, err := readVerdicts(block)
		if err != nil {
			return doc.Case{}, err
		}
		if verdicts != nil {
			stated = append(stated, verdicts...)
			continue
		}
		d := doc.Document{Text: block}
		if len(names) > 0 {
			d.Name = names[0]
			names = names[1:]
		}
		c.Documents = append(c.Documents, named(d, c.Documents))
	}
	switch call, verdict := e.Attributes["call"], e.Attributes["expect"]; {
	case len(c.Documents) == 0:
		return doc.Case{}, errors.New("this example has no document: give it a code block with a blank line on each side, a `src` or a `link`")
	case len(names) > 0:
		return doc.Case{}, fmt.Errorf("`names` has %s, for which there is no code block. A block of verdicts takes no name", words.Code(names[0]))
	case verdict != "" && call == "":
		return doc.Case{}, errors.New("`expect` needs a `call`")
	case verdict != "":
		stated = append(stated, statedVerdict{policy.Verdict(verdict), call})
	}
	if err := e.setView(&c); err != nil {
		return doc.Case{}, err
	}
	return withVerdicts(c, stated)
}

// checkAttributes refuses a near miss, which would silently drop a mode or a verdict. Other attributes are the host's.
func (e Element) checkAttributes() error {
	for _, name := range slices.Sorted(maps.Keys(e.Attributes)) {
		if meant := words.Closest(name, attributes); meant != "" {
			return fmt.Errorf("there is no attribute %s: write %s", words.Code(name), words.Code(meant))
		}
	}
	return words.CheckChoice("theme", e.Attributes["theme"], []string{"light", "dark"})
}

// dedent takes off the blank lines and the margin that a block has from the layout of the HTML around it.
func dedent(block string) string {
	start := len(block) - len(strings.TrimLeft(block, " \t\r\n"))
	first := strings.LastIndexByte(block[:start], '\n') + 1
	margin := block[first:start]
	var text strings.Builder
	for line := range strings.Lines(strings.TrimRight(block[first:], " \t")) {
		text.WriteString(strings.TrimPrefix(line, margin))
	}
	return text.String()
}

// stored returns what the element's link and files hold.
func (e Element) stored() (c doc.Case, err error) {
	c.Version = doc.Version
	if address, has := e.Attributes["link"]; has {
		c, err = link.Decode(address)
		if errors.Is(err, link.ErrLocked) {
			return doc.Case{}, errors.New("a locked link cannot be embedded: share the case again without a passphrase")
		}
		if err != nil {
			return doc.Case{}, err
		}
	}
	for _, file := range e.Files {
		switch {
		case !doc.IsCase(file.Text):
			file.Name = e.shortName(file.Name)
			c.Documents = append(c.Documents, named(file, c.Documents))
		case len(c.Documents) > 0:
			return doc.Case{}, fmt.Errorf("the case file %s must come first, and cannot go with a `link`", words.Code(file.Name))
		default:
			c, err = doc.ParseCase(file.Text)
			if err != nil {
				return doc.Case{}, fmt.Errorf("%s: %w", words.Code(file.Name), err)
			}
		}
	}
	return c, nil
}

func (e Element) setView(c *doc.Case) error {
	for name, field := range map[string]*string{
		"call": &c.View.Call, "mode": &c.Context.Mode, "cwd": &c.Context.Cwd, "home": &c.Context.Home, "agent": &c.Context.Agent,
		"allowed-tools": &c.Context.AllowedTools, "disallowed-tools": &c.Context.DisallowedTools,
	} {
		*field = cmp.Or(e.Attributes[name], *field)
	}
	view := e.Attributes["view"]
	c.View.Tool = cmp.Or(view, c.View.Tool)
	if slices.Contains(panels, view) {
		c.View.Tool = "explain"
		c.View.Panel = "/" + view
	}
	w, err := workspace.Open(*c)
	if err != nil {
		return err
	}
	documents := w.Documents()
	schema := slices.IndexFunc(documents, func(d *workspace.Document) bool { return d.Kind.ID == doc.KindSchema })
	if schema >= 0 && len(documents) > 1 && view != "diff" {
		c.View.Schema = cmp.Or(c.View.Schema, documents[schema].Name)
	}
	if view == "diff" && len(documents) == 1 && len(documents[0].Records) < 2 {
		return errors.New("the view `diff` needs two documents")
	}
	hasSides := c.View.Left.Document != "" || c.Context.Baseline != ""
	if view == "diff" && len(documents) > 1 && !hasSides {
		before, after := documents[0], documents[1]
		c.View.Left.Document = before.Name
		c.View.Right.Document = after.Name
		c.View.Document = after.Name
		if compare.SharedKind(before, after).IsPolicy {
			c.Context.Baseline = before.Name
		}
	}
	return cmp.Or(words.CheckChoice("view", view, slices.Concat(tools, panels)), w.CheckContext())
}
