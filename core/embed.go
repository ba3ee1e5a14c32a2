package core

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/policy"
)

// Embed is a `<perm-lens>` element of a docs page. docs/embedding.md gives its attributes.
type Embed struct {
	Attributes map[string]string
	// Blocks are the texts of its code blocks.
	Blocks []string
	// Files are the documents that its `src` names, in that order, each under its address.
	Files []doc.Document
}

func init() {
	register("embed", func(w *Workspace, e Embed) (openedCase, []byte, error) {
		e.Files = w.subject.Documents
		return forPage(e.Case())
	})
}

var (
	embedTools      = []string{"explain", "check", "format", "schema", "diff"}
	embedPanels     = []string{"policy", "session", "mcp", "resume"}
	embedAttributes = strings.Fields("names src link view call expect mode cwd home agent allowed-tools disallowed-tools readonly theme page")
)

// Case returns the case that the element shows, with the verdicts that it states as its expectations.
func (e Embed) Case() (doc.Case, error) {
	c, err := e.stored()
	if err = cmp.Or(e.checkAttributes(), err); err != nil {
		return doc.Case{}, err
	}
	var stated []statedVerdict
	names := strings.FieldsFunc(e.Attributes["names"], func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	for _, block := range e.Blocks {
		// The last line break would be an empty line in the editor. Only to the formatter does it matter.
		if block = dedent(block); e.Attributes["view"] != "format" {
			block = strings.TrimSuffix(block, "\n")
		}
		verdicts, err := readVerdicts(block)
		if err != nil {
			return doc.Case{}, err
		}
		if stated = append(stated, verdicts...); verdicts != nil {
			continue
		}
		d := doc.Document{Text: block}
		if len(names) > 0 {
			d.Name, names = names[0], names[1:]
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
func (e Embed) checkAttributes() error {
	for _, name := range slices.Sorted(maps.Keys(e.Attributes)) {
		if meant := words.Closest(name, embedAttributes); meant != "" {
			return fmt.Errorf("there is no attribute %s: write %s", words.Code(name), words.Code(meant))
		}
	}
	return checkChoice("theme", e.Attributes["theme"], []string{"light", "dark"})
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
func (e Embed) stored() (c doc.Case, err error) {
	c.Version = doc.Version
	if address, has := e.Attributes["link"]; has {
		if c, err = link.Decode(address); errors.Is(err, link.ErrLocked) {
			return doc.Case{}, errors.New("a locked link cannot be embedded: share the case again without a passphrase")
		} else if err != nil {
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
			if c, err = doc.ParseCase(file.Text); err != nil {
				return doc.Case{}, fmt.Errorf("%s: %w", words.Code(file.Name), err)
			}
		}
	}
	return c, nil
}

// shortName drops an address's leading folders, up to one that tells the file from another, or tells its kind or scope.
func (e Embed) shortName(address string) string {
	whole := pathOf(address)
	name := whole
	for {
		_, rest, found := strings.Cut(name, "/")
		isShared := slices.ContainsFunc(e.Files, func(other doc.Document) bool {
			return other.Name != address && strings.HasSuffix("/"+pathOf(other.Name), "/"+rest)
		})
		if !found || isShared || meaningOf(rest) != meaningOf(whole) {
			return name
		}
		name = rest
	}
}

func pathOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		address = parsed.Path
	}
	return path.Join("/", address)[1:]
}

// meaningOf returns the kind and the scope that a name alone tells.
func meaningOf(name string) doc.Document {
	return doc.Document{Kind: detectKind(doc.Read(doc.Document{Name: name, Text: "{}"})), Scope: kindByID(doc.KindSettings).ScopeOf(name)}
}

// named gives a document a name that is not taken: its own, or else one that fits its content.
func named(d doc.Document, others []doc.Document) doc.Document {
	if d.Name == "" {
		file := doc.Read(d)
		name := kindByID(detectKind(file)).FileName
		d.Name = strings.TrimSuffix(name, path.Ext(name)) + "." + strings.Replace(string(file.Syntax), "markdown", "md", 1)
	}
	extension := path.Ext(d.Name)
	stem := strings.TrimSuffix(d.Name, extension)
	for n := 2; slices.ContainsFunc(others, func(other doc.Document) bool { return other.Name == d.Name }); n++ {
		d.Name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return d
}

func (e Embed) setView(c *doc.Case) error {
	for name, field := range map[string]*string{
		"call": &c.View.Call, "mode": &c.Context.Mode, "cwd": &c.Context.Cwd, "home": &c.Context.Home, "agent": &c.Context.Agent,
		"allowed-tools": &c.Context.AllowedTools, "disallowed-tools": &c.Context.DisallowedTools,
	} {
		*field = cmp.Or(e.Attributes[name], *field)
	}
	view := e.Attributes["view"]
	if c.View.Tool = cmp.Or(view, c.View.Tool); slices.Contains(embedPanels, view) {
		c.View.Tool, c.View.Panel = "explain", "/"+view
	}
	w, err := Open(*c)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(w.documents, func(d *document) bool { return d.kind.ID == doc.KindSchema }); i >= 0 && len(w.documents) > 1 && view != "diff" {
		c.View.Schema = cmp.Or(c.View.Schema, w.documents[i].Name)
	}
	if view == "diff" && len(w.documents) == 1 && len(w.documents[0].Records) < 2 {
		return errors.New("the view `diff` needs two documents")
	}
	if view == "diff" && len(w.documents) > 1 && c.View.Left.Document == "" && c.Context.Baseline == "" {
		old, changed := w.documents[0], w.documents[1]
		c.View.Left.Document, c.View.Right.Document, c.View.Document = old.Name, changed.Name, changed.Name
		if policyKind(old, changed).IsPolicy {
			c.Context.Baseline = old.Name
		}
	}
	return cmp.Or(checkChoice("view", view, slices.Concat(embedTools, embedPanels)), w.checkContext())
}

// A statedVerdict is a call as one would type it, with the verdict that it should get.
type statedVerdict struct {
	verdict policy.Verdict
	call    string
}

// readVerdicts reads a block of lines such as `deny cat .env`. It returns nil for a block that is a document.
func readVerdicts(block string) (stated []statedVerdict, err error) {
	if strings.IndexAny(block, "{[") == 0 || strings.HasPrefix(block, "---") {
		return nil, nil
	}
	isVerdicts := false
	for line := range strings.Lines(block) {
		text := strings.TrimSpace(line)
		if text == "" || text[0] == '#' {
			continue
		}
		word := strings.Fields(text)[0]
		if verdict := policy.Verdict(word); slices.Contains(verdicts, verdict) {
			stated = append(stated, statedVerdict{verdict, strings.TrimSpace(text[len(word):])})
			// Indented, it may be prose in a YAML string.
			isVerdicts = isVerdicts || strings.HasPrefix(line, word)
		} else if err == nil {
			err = fmt.Errorf("in a block of verdicts, %s must start with `allow`, `ask`, `deny` or `depends`, and a space", words.Code(text))
			isVerdicts = isVerdicts || resemblesVerdict(word) && word != text
		}
	}
	if !isVerdicts {
		return nil, nil
	}
	return stated, err
}

// resemblesVerdict keeps a block such as `Deny ls` or `deny: ls` from passing for a document, and so going untested.
func resemblesVerdict(word string) bool {
	word = strings.TrimSuffix(word, ":")
	return slices.ContainsFunc(verdicts, func(v policy.Verdict) bool {
		return word == string(v) || words.Closest(word, []string{string(v)}) != ""
	})
}

func withVerdicts(c doc.Case, stated []statedVerdict) (doc.Case, error) {
	if stated == nil {
		return c, nil
	}
	w, err := Open(c)
	if err != nil {
		return doc.Case{}, err
	}
	a, err := w.onlyPolicy()
	if err != nil {
		return doc.Case{}, err
	}
	for _, s := range stated {
		if s.call == "" {
			return doc.Case{}, fmt.Errorf("%s needs a call after it, on the same line", words.Code(string(s.verdict)))
		}
		call, err := a.ReadCall(s.call)
		if err = cmp.Or(checkChoice("verdict", s.verdict, verdicts), err); err != nil {
			return doc.Case{}, fmt.Errorf("%s: %w", words.Code(string(s.verdict)+" "+s.call), err)
		}
		expected := doc.Expectation{Tool: call.Tool, Verdict: string(s.verdict)}
		if call.Input.Exists() {
			expected.Input = []byte(call.Input.JSON())
		}
		c.Expect = append(c.Expect, expected)
	}
	return c, nil
}
