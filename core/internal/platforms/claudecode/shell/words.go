package shell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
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
			p.giveUp("a one-line here-document that is not the value of a flag")
		}
	case isFlag && word.IsDynamic:
		p.addObstacle("the flag " + excerpt(word.Source) + ", which is known only when it runs")
	case word.Source == "=" && len(before) > 0 && before[0].Text != "[" && release.LoneEquals.Applies():
		p.giveUp("a lone `=`")
	case hidesComment(word.Text) && release.QuotedComment.Applies():
		p.addObstacle("a quoted argument in which a line starts with `#`")
	case strings.Contains(word.Text, "/proc/") && strings.Contains(word.Text, "/environ"):
		p.addObstacle("a path to a process's environment")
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
	p.noteExtraSyntax("an assignment")
	if a.Index != nil {
		p.giveUp("an assignment to an element of an array")
	}
	if a.Value == nil {
		return plainWord(p.source(a))
	}
	if a.Name == nil {
		return p.word(a.Value)
	}
	w := p.assignedValue(a.Value)
	if (!w.IsDynamic && hidesComment(w.Text)) || strings.HasPrefix(w.Source, "~") {
		p.giveUp("the value of " + words.Code(a.Name.Value))
	}
	w.Text = a.Name.Value + "=" + w.Text
	w.Source = p.source(a)
	return w
}

// assignedValue reads the value of an assignment.
func (p *parser) assignedValue(w *syntax.Word) Word {
	if len(w.Parts) != 1 {
		return p.value(w)
	}
	variable, isVariable := w.Parts[0].(*syntax.ParamExp)
	if !isVariable || !release.AssignedVariable.Applies() {
		return p.value(w)
	}
	b := &wordBuilder{Word: Word{Source: p.source(w)}}
	p.addExpansion(b, variable, true)
	b.Text = b.text.String()
	return b.Word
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

// A wordBuilder is a word as it is put together.
type wordBuilder struct {
	Word
	text strings.Builder
	// unquoted has the characters that the shell may expand.
	unquoted   strings.Builder
	isInQuotes bool
}

func (p *parser) word(w *syntax.Word) Word {
	b := &wordBuilder{Word: Word{Source: p.source(w), isExpansion: isExpansion(w)}}
	for _, part := range w.Parts {
		switch n := part.(type) {
		case *syntax.Lit:
			b.addUnquoted(n.Value)
		case *syntax.SglQuoted:
			if n.Dollar {
				p.addUnknown(b, n, "text in `$'…'`")
			} else {
				b.text.WriteString(n.Value)
			}
		case *syntax.DblQuoted:
			b.isInQuotes = true
			p.addQuoted(b, n)
			b.isInQuotes = false
		default:
			p.addExpansion(b, part, false)
		}
	}
	unquoted := b.unquoted.String()
	b.Text = b.text.String()
	b.IsGlob = strings.ContainsAny(unquoted, "*?[")
	exposed := unquoted
	if len(w.Parts) > 1 && !b.IsDynamic && release.QuotedBraces.Applies() {
		exposed = b.Text
	}
	if _, braced, _ := strings.Cut(exposed, "{"); strings.Contains(braced, ",") || strings.Contains(braced, "..") {
		p.giveUp("what looks like a brace expansion, " + excerpt(b.Source))
	}
	if strings.Contains(unquoted, "$") {
		p.giveUp("a stray `$`")
	}
	return b.Word
}

func (b *wordBuilder) addUnquoted(literal string) {
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) {
			i++
		} else {
			b.unquoted.WriteByte(literal[i])
		}
		b.text.WriteByte(literal[i])
	}
}

var quotedEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\$`, "$", "\\`", "`")

func (p *parser) addQuoted(b *wordBuilder, quoted *syntax.DblQuoted) {
	if quoted.Dollar {
		p.giveUp("text in `$\"…\"`")
	}
	known := 0
	for _, part := range quoted.Parts {
		if literal, isLiteral := part.(*syntax.Lit); isLiteral {
			known += utf8.RuneCountInString(literal.Value)
		}
	}
	for _, part := range quoted.Parts {
		if literal, isLiteral := part.(*syntax.Lit); isLiteral {
			b.text.WriteString(quotedEscapes.Replace(literal.Value))
		} else if text, isMessage := commitMessage(part); isMessage && len(quoted.Parts) == 1 {
			p.addMessage(b, text)
		} else if isMessage {
			p.addUnknown(b, part, "a here-document in the middle of an argument")
		} else {
			// Claude Code lets an unknown value pass only where it cannot be a whole argument.
			p.addExpansion(b, part, known > 1)
		}
	}
}

func (p *parser) addMessage(b *wordBuilder, text string) {
	p.noteExtraSyntax("a here-document")
	name := strings.TrimLeft(text, "-")
	looksLikeFlag := name != text && strings.IndexAny(name, alphanumerics) == 0
	if looksLikeFlag && b.text.Len() == 0 {
		p.giveUp("a here-document that could be taken for a flag")
	}
	b.isMessage = true
	b.text.WriteString(text)
}

// commitMessage returns the text of `$(cat <<'EOF' … EOF)`, the idiom for a commit message.
func commitMessage(part syntax.WordPart) (string, bool) {
	s, _ := part.(*syntax.CmdSubst)
	if s == nil || len(s.Stmts) != 1 || len(s.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, _ := s.Stmts[0].Cmd.(*syntax.CallExpr)
	redirect := s.Stmts[0].Redirs[0]
	isBareCat := call != nil && len(call.Args) == 1 && call.Args[0].Lit() == "cat"
	if !isBareCat || redirect.Op != syntax.Hdoc || redirect.Word.Lit() != "" {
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
func (p *parser) addUnknown(b *wordBuilder, part syntax.Node, obstacle string) {
	p.giveUp(obstacle)
	b.IsDynamic = true
	b.text.WriteString(p.source(part))
}

func (p *parser) addExpansion(b *wordBuilder, part syntax.WordPart, isInsideText bool) {
	source := p.source(part)
	p.noteExtraSyntax(excerpt(source))
	obstacle := ""
	switch n := part.(type) {
	case *syntax.ParamExp:
		p.addVariable(b, n, isInsideText)
		return
	case *syntax.CmdSubst:
		if !isInsideText {
			obstacle = "the command substitution " + excerpt(source)
		}
	case *syntax.ArithmExp:
		if isConstant(source) {
			b.text.WriteString(source)
			return
		}
		obstacle = "arithmetic on a variable"
	case *syntax.ProcSubst:
		obstacle = "a process substitution"
	default:
		obstacle = excerpt(source)
	}
	p.addUnknown(b, part, obstacle)
}
