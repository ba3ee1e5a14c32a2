package doc

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

// maxAliasValues bounds what aliases may add: a few lines of them can stand for billions of values.
// A long text counts as several.
const (
	maxAliasValues     = 100_000
	bytesPerAliasValue = MaxValueSize / maxAliasValues
)

// A yamlReader puts YAML nodes on a file's tape.
type yamlReader struct {
	yamlSource
	file        *File
	standIns    map[int]string
	duplicates  []duplicate
	aliasDepth  int
	aliasValues int
}

func (f *File) readYAML(within Span) { f.readYAMLAs(within, f.Text[within.Start:within.End], nil) }

// readYAMLAs parses a text that stands for a part of the file, line by line. standIns has, by line
// number, the true text of each value that it holds in another form.
func (f *File) readYAMLAs(within Span, text string, standIns map[int]string) {
	f.Syntax = SyntaxYAML
	if len(text) > MaxYAMLSize {
		f.reportLoss(codes.LimitSize.At(f.Place(Span{}), "This YAML is %s, over the limit of %s. Convert it to JSON, which may be larger.",
			words.Size(len(text)), words.Size(MaxYAMLSize)))
		return
	}
	if offset := yamlTooDeep(text); offset >= 0 {
		f.reportLoss(codes.LimitDepth.At(f.Place(Span{within.Start + offset, within.Start + offset}), "%s", tooDeepMessage))
		return
	}
	r := &yamlReader{yamlSource: newYAMLSource(f.Text, within), file: f, standIns: standIns}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); r.document(decoder); {
	}
	f.Partial = f.Root()
	f.reportDuplicates(r.duplicates)
}

// document reads the next YAML document, and reports whether reading can go on.
func (r *yamlReader) document(decoder *yaml.Decoder) bool {
	var document yaml.Node
	if err := decoder.Decode(&document); err != nil {
		if !errors.Is(err, io.EOF) {
			r.reportError(err)
		}
		return false
	}
	root := document.Content[0]
	if root.Kind == yaml.ScalarNode && root.Value == "" && root.Style == 0 {
		return true
	}
	for i, value := range root.Content {
		if text, isStandIn := r.standIns[value.Line]; isStandIn && i%2 == 1 {
			value.Value = text
			value.Style = 0
		}
	}
	for _, item := range splitJoinedItems(root) {
		index, n := r.file.tape.add()
		if !r.value(item, index, n, 0) {
			return false
		}
		r.file.keep(Value{r.file, index})
	}
	return true
}

var yamlError = lazy.Regexp(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

func (r *yamlReader) reportError(err error) {
	match := yamlError().FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(match[1]) // The parser leaves out line 1.
	start := r.offset(max(line, 1), 1)
	at, problem := Span{start, lineEnd(r.text, start)}, words.Code(match[2])
	if strings.Contains(match[2], "tab character") || strings.HasPrefix(strings.TrimLeft(r.text[start:], " "), "\t") {
		problem = "it is indented with a tab, and YAML allows only spaces"
	}
	// To YAML such a space is part of a word, so the parser stumbles only on the next line.
	from := r.offset(max(line-1, 1), 1)
	if i := strings.Index(r.text[from:at.End], ":\u00a0"); i >= 0 {
		at, problem = Span{from + i, from + i + len(":\u00a0")}, "the space after the colon is a no-break space, and YAML needs a plain one"
	}
	r.file.reportLoss(codes.SyntaxYAML.At(r.file.Place(at), "The YAML is broken on this line or just after it: %s.", problem))
}

func (r *yamlReader) value(source *yaml.Node, index int32, n *node, depth int) bool {
	at := r.span(source)
	if r.aliasDepth > 0 {
		r.aliasValues += 1 + len(source.Value)/bytesPerAliasValue
	}
	switch {
	case r.aliasValues > maxAliasValues:
		r.file.reportLoss(codes.LimitAliases.At(r.file.Place(at), "The aliases in this YAML expand past the limit of %s values or %s.",
			words.Number(maxAliasValues), words.Size(MaxValueSize)))
		return false
	case depth == MaxDepth && source.Kind != yaml.ScalarNode:
		r.file.reportLoss(codes.LimitDepth.At(r.file.Place(at), "%s", tooDeepMessage))
		return false
	}
	ok := true
	switch source.Kind {
	case yaml.AliasNode:
		r.aliasDepth++
		ok = r.value(source.Alias, index, n, depth)
		r.aliasDepth--
	case yaml.MappingNode:
		n.typ = Object
		ok = r.members(source, depth)
		n.next = r.file.tape.count
		if found := shadowDuplicates(Value{r.file, index}, r.duplicates); r.aliasDepth == 0 {
			r.duplicates = found
		}
	case yaml.SequenceNode:
		n.typ = Array
		for _, item := range source.Content {
			i, child := r.file.tape.add()
			ok = r.value(item, i, child, depth+1)
			if !ok {
				break
			}
		}
	default:
		var text string
		n.typ, text = yamlScalar(source)
		r.file.tape.setScalar(index, text)
	}
	n.start = int32(at.Start)
	n.end = int32(at.End)
	n.next = r.file.tape.count
	n.flags |= loose
	return ok
}

func (r *yamlReader) members(mapping *yaml.Node, depth int) bool {
	own, merged := r.pairs(mapping, 0)
	for i, pair := range slices.Concat(own, merged) {
		if i == len(own) {
			r.aliasDepth++
			defer func() { r.aliasDepth-- }()
		}
		key := r.span(pair.key)
		if resolve(pair.key).Kind != yaml.ScalarNode {
			r.file.reportLoss(codes.SyntaxYAML.At(r.file.Place(key),
				"YAML takes this mapping or list for a key, and JSON has no such keys. If it is text, such as a `{{template}}`, put it in quotes."))
			return false
		}
		if r.aliasDepth > 0 || pair.key.Kind == yaml.AliasNode {
			r.aliasValues += len(resolve(pair.key).Value) / bytesPerAliasValue
		}
		index, n := r.file.tape.add()
		r.file.tape.setKey(index, resolve(pair.key).Value, key)
		if !r.value(pair.value, index, n, depth+1) {
			return false
		}
	}
	return true
}

type yamlPair struct{ key, value *yaml.Node }

// pairs returns a mapping's own members, and those that its `<<` keys add to them.
func (r *yamlReader) pairs(mapping *yaml.Node, depth int) (own, merged []yamlPair) {
	var sources []*yaml.Node
	taken := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		switch key, value := pair[0], pair[1]; {
		case key.ShortTag() != "!!merge":
			own = append(own, yamlPair{key, value})
			taken[key.Value] = true
		case resolve(value).Kind == yaml.SequenceNode:
			sources = append(sources, resolve(value).Content...)
		default:
			sources = append(sources, value)
		}
	}
	for _, source := range sources {
		source = resolve(source)
		r.aliasValues += 1 + len(source.Content)
		if source.Kind != yaml.MappingNode || depth == MaxDepth || r.aliasValues > maxAliasValues {
			continue
		}
		for _, pair := range slices.Concat(r.pairs(source, depth+1)) {
			if !taken[pair.key.Value] {
				merged = append(merged, pair)
				taken[pair.key.Value] = true
			}
		}
	}
	return own, merged
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// yamlScalar returns a scalar's type and text. What JSON has no type for, such as a date, is a string.
func yamlScalar(n *yaml.Node) (Type, string) {
	switch n.ShortTag() {
	case "!!null":
		return Null, "null"
	case "!!bool":
		return Bool, strconv.FormatBool(strings.EqualFold(n.Value, "true"))
	case "!!int", "!!float":
		// The decoder would round a big number.
		if text := strings.TrimPrefix(strings.ReplaceAll(n.Value, "_", ""), "+"); text != "" && numberLength(text) == len(text) {
			return Number, text
		}
		var number any
		if n.Decode(&number) == nil {
			if text, err := json.Marshal(number); err == nil {
				return Number, string(text)
			}
		}
	}
	return String, n.Value
}

// splitJoinedItems undoes a list that was printed item by item with no `---` between, as the
// `ant` command does. It splits only where every piece comes out as a whole item with a `type`.
func splitJoinedItems(root *yaml.Node) []*yaml.Node {
	if root.Kind != yaml.MappingNode || root.Style&yaml.FlowStyle != 0 {
		return []*yaml.Node{root}
	}
	keys := root.Content
	for _, startsItem := range []func(i int) bool{
		func(i int) bool { return keys[i].Value <= keys[i-2].Value }, // Each item's keys are sorted.
		func(i int) bool { return keys[i].Value == keys[0].Value },
	} {
		var items []*yaml.Node
		for i := 0; i < len(keys); i += 2 {
			if i == 0 || startsItem(i) {
				items = append(items, &yaml.Node{Kind: yaml.MappingNode, Line: keys[i].Line, Column: keys[i].Column})
			}
			last := items[len(items)-1]
			last.Content = append(last.Content, keys[i], keys[i+1])
		}
		if len(items) > 1 && !slices.ContainsFunc(items, isPartOfItem) {
			return items
		}
	}
	return []*yaml.Node{root}
}

func isPartOfItem(mapping *yaml.Node) bool {
	keys := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		keys[pair[0].Value] = true
	}
	return 2*len(keys) != len(mapping.Content) || !keys["type"] || !keys["id"]
}
