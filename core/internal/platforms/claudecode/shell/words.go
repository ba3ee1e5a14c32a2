package shell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/words"
)

func plainWord(text string) Word { return Word{Text: text, Source: text} }

func excerpt(source string) string { return words.Code(words.Shorten(source, 40)) }

// argument reads a word of a command, which comes after some others.
func (p *parser) argument(w *syntax.Word, before []Word) Word {
	word := p.word(w)
	isFlag := strings.HasPrefix(word.Text, "-")
	followsFlag := len(before) > 0 && strings.HasPrefix(before[len(before)-1].Text, "-")
	switch {
	case word.isMessage:
		if !isFlag && !followsFlag && !strings.Contains(word.Text, "\n") {
			p.obstruct("a one-line here-document that is not the value of a flag")
		}
	case isFlag && word.IsDynamic:
		p.object("the flag " + excerpt(word.Source) + ", which is known only when it runs")
	case word.Source == "=" && len(before) > 0 && before[0].Text != "[":
		p.obstruct("a lone `=`")
	case hidesComment(word.Text):
		p.object("a quoted argument in which a line starts with `#`")
	case strings.Contains(word.Text, "/proc/") && strings.Contains(word.Text, "/environ"):
		p.object("a path to a process's environment")
	}
	return word
}

func hidesComment(text string) bool {
	_, later, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(later) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			return true
		}
	}
	return false
}

func (p *parser) assignment(a *syntax.Assign) Word {
	p.complicate("an assignment")
	if a.Index != nil {
		p.obstruct("an assignment to an element of an array")
	}
	if a.Value == nil {
		return plainWord(p.source(a))
	}
	if a.Name == nil {
		return p.word(a.Value)
	}
	w := p.assignedValue(a.Value)
	if !w.IsDynamic && hidesComment(w.Text) || strings.HasPrefix(w.Source, "~") {
		p.obstruct("the value of " + words.Code(a.Name.Value))
	}
	w.Text, w.Source = a.Name.Value+"="+w.Text, p.source(a)
	return w
}

// assignedValue passes a variable that is a whole value, as in `STATUS=$?`, wherever it would pass amid
// quoted text. Recorded as "assigned-variable".
func (p *parser) assignedValue(w *syntax.Word) Word {
	if len(w.Parts) != 1 {
		return p.value(w)
	}
	variable, isVariable := w.Parts[0].(*syntax.ParamExp)
	if !isVariable {
		return p.value(w)
	}
	d := &draft{Word: Word{Source: p.source(w)}}
	p.addExpansion(d, variable, true)
	d.Text = d.text.String()
	return d.Word
}

// value reads what a variable is set to, where a substitution needs no quotes around it.
func (p *parser) value(w *syntax.Word) Word {
	if isOutput(w) {
		return Word{Text: p.source(w), Source: p.source(w), IsDynamic: true}
	}
	return p.word(w)
}

// isOutput reports whether a word, which may be nil, is one bare command substitution.
func isOutput(w *syntax.Word) bool {
	if w == nil || len(w.Parts) != 1 {
		return false
	}
	_, isSubstitution := w.Parts[0].(*syntax.CmdSubst)
	return isSubstitution
}

// isExpansion reports whether a word is one unquoted expansion or `$'…'`, or has an unquoted command substitution.
func isExpansion(w *syntax.Word) bool {
	for _, part := range w.Parts {
		switch n := part.(type) {
		case *syntax.CmdSubst:
			return true
		case *syntax.ParamExp, *syntax.ArithmExp, *syntax.ProcSubst:
			if len(w.Parts) == 1 {
				return true
			}
		case *syntax.SglQuoted:
			if n.Dollar && len(w.Parts) == 1 {
				return true
			}
		}
	}
	return false
}

// A draft is a word as it is put together.
type draft struct {
	Word
	// unquoted has the characters that the shell may expand.
	text, unquoted strings.Builder
	isInQuotes     bool
}

func (p *parser) word(w *syntax.Word) Word {
	d := &draft{Word: Word{Source: p.source(w), isExpansion: isExpansion(w)}}
	for _, part := range w.Parts {
		switch n := part.(type) {
		case *syntax.Lit:
			d.addUnquoted(n.Value)
		case *syntax.SglQuoted:
			if n.Dollar {
				p.addUnknown(d, n, "text in `$'…'`")
			} else {
				d.text.WriteString(n.Value)
			}
		case *syntax.DblQuoted:
			d.isInQuotes = true
			p.addQuoted(d, n)
			d.isInQuotes = false
		default:
			p.addExpansion(d, part, false)
		}
	}
	unquoted := d.unquoted.String()
	d.Text, d.IsGlob = d.text.String(), strings.ContainsAny(unquoted, "*?[")
	exposed := unquoted
	if len(w.Parts) > 1 && !d.IsDynamic {
		exposed = d.Text // Quotes do not hide braces in a word of several pieces, such as `--glob='*.{a,b}'`.
	}
	if _, braced, _ := strings.Cut(exposed, "{"); strings.Contains(braced, ",") || strings.Contains(braced, "..") {
		p.obstruct("what looks like a brace expansion, " + excerpt(d.Source))
	}
	if strings.Contains(unquoted, "$") {
		p.obstruct("a stray `$`")
	}
	return d.Word
}

func (d *draft) addUnquoted(literal string) {
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) {
			i++
		} else {
			d.unquoted.WriteByte(literal[i])
		}
		d.text.WriteByte(literal[i])
	}
}

var quotedEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\$`, "$", "\\`", "`")

func (p *parser) addQuoted(d *draft, quoted *syntax.DblQuoted) {
	if quoted.Dollar {
		p.obstruct("text in `$\"…\"`")
	}
	known := 0
	for _, part := range quoted.Parts {
		if literal, isLiteral := part.(*syntax.Lit); isLiteral {
			known += utf8.RuneCountInString(literal.Value)
		}
	}
	for _, part := range quoted.Parts {
		if literal, isLiteral := part.(*syntax.Lit); isLiteral {
			d.text.WriteString(quotedEscapes.Replace(literal.Value))
		} else if text, isMessage := message(part); isMessage && len(quoted.Parts) == 1 {
			p.addMessage(d, text)
		} else if isMessage {
			p.addUnknown(d, part, "a here-document in the middle of an argument")
		} else {
			// Claude Code lets an unknown value pass only where it cannot be a whole argument.
			p.addExpansion(d, part, known > 1)
		}
	}
}

func (p *parser) addMessage(d *draft, text string) {
	p.complicate("a here-document")
	if name := strings.TrimLeft(text, "-"); d.text.Len() == 0 && name != text && strings.IndexAny(name, alphanumerics) == 0 {
		p.obstruct("a here-document that could be taken for a flag")
	}
	d.isMessage = true
	d.text.WriteString(text)
}

// message returns the text of `$(cat <<'EOF' … EOF)`, the idiom for a commit message.
func message(part syntax.WordPart) (string, bool) {
	s, _ := part.(*syntax.CmdSubst)
	if s == nil || len(s.Stmts) != 1 || len(s.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, _ := s.Stmts[0].Cmd.(*syntax.CallExpr)
	redirect := s.Stmts[0].Redirs[0]
	if call == nil || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || redirect.Op != syntax.Hdoc || redirect.Word.Lit() != "" {
		return "", false
	}
	if redirect.Hdoc == nil {
		return "", true
	}
	return strings.TrimRight(redirect.Hdoc.Lit(), "\n"), true
}

// isConstant reports whether `$((…))` holds only numbers.
func isConstant(arithmetic string) bool {
	terms := strings.FieldsFunc(strings.TrimPrefix(arithmetic, "$"), func(r rune) bool { return strings.ContainsRune("+-*/%()<>=!&|^~?: ", r) })
	return !slices.ContainsFunc(terms, func(term string) bool { return term[0] < '0' || term[0] > '9' })
}

// addUnknown adds a part whose value is known only when it runs, and which may be an obstacle.
func (p *parser) addUnknown(d *draft, part syntax.Node, obstacle string) {
	p.obstruct(obstacle)
	d.IsDynamic = true
	d.text.WriteString(p.source(part))
}

func (p *parser) addExpansion(d *draft, part syntax.WordPart, isAmidText bool) {
	source := p.source(part)
	p.complicate(excerpt(source))
	obstacle := ""
	switch n := part.(type) {
	case *syntax.ParamExp:
		p.addVariable(d, n, isAmidText)
		return
	case *syntax.CmdSubst:
		if !isAmidText {
			obstacle = "the command substitution " + excerpt(source)
		}
	case *syntax.ArithmExp:
		if isConstant(source) {
			d.text.WriteString(source)
			return
		}
		obstacle = "arithmetic on a variable"
	case *syntax.ProcSubst:
		obstacle = "a process substitution"
	default:
		obstacle = excerpt(source)
	}
	p.addUnknown(d, part, obstacle)
}
