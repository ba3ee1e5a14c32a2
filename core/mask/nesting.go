package mask

import "strings"

// holds says what the members of an object or the items of a list are.
type holds uint8

const (
	holdsAnything holds = iota
	holdsEnv
	holdsVariables // Those with names in capitals are environment variables.
	holdsHeaders
	holdsSecrets
	holdsSecretData // That of a Kubernetes Secret, where every member is one.
	holdsArguments
	holdsInput   // That of a call, where a URL is a page's.
	holdsSchemas // Keys are the names of properties, and say nothing about their values.
)

var roleOfHolds = [...]role{
	holdsEnv: roleEnv, holdsVariables: roleEnv, holdsHeaders: roleHeader, holdsSecrets: roleSecret, holdsSecretData: roleSecret, holdsSchemas: roleNone,
}

// A frame is an open bracket or an indented YAML block.
type frame struct {
	holds   holds
	bracket byte   // 0 for a block.
	indent  int    // That of a block's key.
	command string // The value of its member of that name.
	// For {"name": …, "value": …} in either order: what came first.
	named   name
	hasName bool
	valueAt int
	// What earlier members showed the object to be: a thinking block, or the input of a call that types a password.
	isThinking, isPasswordField bool
}

// nesting follows brackets and indentation loosely enough for text that does not parse.
type nesting struct {
	frames []frame
	root   frame
	// The value that starts at nextAt holds this.
	next       holds
	nextAt     int
	endpointAt int
	commandAt  int
}

const maxFrames = 1000

func (n *nesting) top() *frame {
	if len(n.frames) == 0 {
		return &n.root
	}
	return &n.frames[len(n.frames)-1]
}

func (n *nesting) push(f frame) {
	if len(n.frames) == maxFrames { // Unclosed brackets pile up in broken text.
		n.frames = n.frames[:0]
	}
	n.frames = append(n.frames, f)
}

func (l *layer) open(i int) {
	f := frame{bracket: l.text[i]}
	switch parent := l.top(); {
	case i == l.nextAt && i > 0:
		f.holds = l.next
	case parent.bracket == '[' && parent.holds != holdsSchemas:
		f.holds = parent.holds
	}
	if f.bracket == '[' && (f.holds == holdsArguments || isProgram(l.peek(skip(l.text, i+1, space)))) {
		l.commandList(i)
	}
	l.push(f)
}

func (l *layer) close() {
	if l.top().bracket != 0 {
		l.frames = l.frames[:len(l.frames)-1]
	}
}

// newLine ends what cannot go on in the line that starts at i.
func (l *layer) newLine(i int) {
	text := l.text
	l.wordsFrom = i
	first := skip(text, i, blank)
	if first == len(text) || isOneOf(text[first], "\r\n#") {
		return
	}
	isItem := strings.HasPrefix(text[first:], "- ")
	l.inRule = l.inRule && l.depth > 0
	if (first == i && text[i] == '{') || strings.HasPrefix(text[i:], "data:") { // The next record, after one that was cut off.
		if l.top().bracket != '[' && l.nextAt != i {
			l.frames = l.frames[:0]
		}
	}
	indent := first - i
	closes := func(f *frame) bool { return indent < f.indent || (indent == f.indent && !isItem) }
	for len(l.frames) > 0 && l.top().bracket == 0 && closes(l.top()) {
		l.frames = l.frames[:len(l.frames)-1]
	}
	if f := l.top(); isItem && f.bracket == 0 {
		f.hasName, f.valueAt = false, 0
		l.blockItem(skip(text, first+1, blank))
	}
}

// indentOf returns the column of a YAML key at i, or -1 if other text stands before it in its line.
// A key that is commented out counts too.
func indentOf(text string, i int) int {
	start := i
	for start > 0 && (is(text[start-1], blank) || isOneOf(text[start-1], "-#>")) {
		start--
	}
	if start == 0 || is(text[start-1], lineBreak) || text[:start] == "\uFEFF" {
		return i - start
	}
	return -1
}

// item looks at a string that is no key.
func (l *layer) item(q region, quote int) {
	text := l.text
	content, f := text[q.start:q.end], l.top()
	before := at(text, skipBack(text, quote, space)-1)
	isInBrackets := f.bracket == '[' && (before == '[' || before == ',')
	isItem := isInBrackets || (f.bracket == 0 && before == '-')
	if isItem {
		l.listItem(f, quote, content)
	}
	if before == '(' {
		l.secondArgument(content, q.next)
	}
	if isItem {
		l.argument(content, q.next)
	}
}

// blockItem looks at the unquoted item of a YAML list that starts at i.
func (l *layer) blockItem(i int) {
	end := until(l.text, i, "")
	if content := l.text[i:end]; content != "" && !opensQuote(content[0]) && !strings.HasSuffix(content, ":") {
		l.listItem(l.top(), i, content)
		if is(at(l.text, end), lineBreak) {
			l.argument(content, end)
		}
	}
}

func (l *layer) listItem(f *frame, i int, content string) {
	switch f.holds {
	case holdsSecrets, holdsSecretData:
		// A list such as "secrets": ["API_TOKEN"] holds names.
		if !all(content, upper|joiner) {
			l.valueAt(i, roleSecret, asYAML)
		}
	case holdsEnv, holdsVariables, holdsHeaders:
		if key := skip(content, 0, wordChar); key > 0 && isOneOf(at(content, key), "=:") {
			l.entryAt(i, roleOfHolds[f.holds], asYAML)
		} else if f.holds == holdsHeaders && at(l.text, skipBack(l.text, i, space)-1) == '[' { // ["x-api-key", "…"]
			if n := l.nameOf(content); n.role >= roleSecret {
				l.valueAt(nextArgument(l.text, i+len(content)+2), n.role, asYAML)
			}
		}
	case holdsAnything, holdsArguments, holdsInput, holdsSchemas:
	}
}
