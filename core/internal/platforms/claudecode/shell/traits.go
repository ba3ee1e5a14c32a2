package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

// Traits are the kinds of syntax in a line that hooks and the sandbox care about.
type Traits struct {
	// IsBroken says that the line has a syntax error.
	IsBroken bool
	// HasSubstitution is about `$(…)`, backticks and `<(…)`. A message in `"$(cat <<'EOF' …)"` does not count.
	HasSubstitution bool
	// HasBareSubstitution leaves out one that stands among other text in quotes, or in an assignment.
	HasBareSubstitution bool
	HasMessage          bool
	HasBraces           bool
	// HasHereDocument is one in which variables are filled in.
	HasHereDocument bool
	// GoesOnAfterHereDocument is about `cat <<'EOF' > file` and `cat <<'EOF' && ls`, and not `cat > file <<'EOF'` or a pipe.
	GoesOnAfterHereDocument bool
	// HasQuoteInBraces is about a quote after an unquoted `{`, as in a here-document that holds JSON.
	HasQuoteInBraces bool
	// ComparesWithPattern is about `[[ a == b* ]]`.
	ComparesWithPattern bool
	// HasBareVariable is about a word such as `$X`, and HasEnclosedVariable about any other use of one.
	// Neither counts `$HOME`, a variable that the line has set, or one of the shell's own in quoted text: `"exit: $?"`.
	HasBareVariable, HasEnclosedVariable bool
	// RedirectsToVariable is about `> $FILE` and `> "out.$N"`, but not `$HOME`.
	RedirectsToVariable bool
	// HasLateArgument is about `make > out test`, where an argument comes after a redirect.
	HasLateArgument bool
	// HasGroup is about braces, `case`, a function, and a subshell that has several commands or a redirect.
	HasGroup bool
	// HasOddText is about what Claude Code finds in the bare text, such as a backslash before a space.
	HasOddText bool
	// HasRedirect leaves out the likes of `2>&1`.
	HasRedirect bool
	// HasBlock is about `for`, `case` and functions.
	HasBlock bool
	// SetsUnsafeVariable says that a word outside substitutions looks like the assignment of a variable that is not known to be safe.
	SetsUnsafeVariable bool

	// enclosedEnd is where the latest quoted text or assignment ends, and quotedTextEnd where the latest quoted text does.
	enclosedEnd, quotedTextEnd uint
	// bareWord is the latest variable that is a whole word. assigned are those that the line has set, and looped those of its loops.
	bareWord         syntax.WordPart
	assigned, looped []string
	// hereDocumentLine is where the latest here-document was opened, and piped are the statements that follow a `|`.
	hereDocumentLine uint
	piped            []*syntax.Stmt
}

var assignment = lazy.Regexp(`^([A-Za-z_]\w*)\+?=`)

// TraitsOf surveys a line.
func TraitsOf(line string) Traits {
	if len(line) > maxReadLength {
		return Traits{IsBroken: true}
	}
	file, err := syntax.NewParser().Parse(&depthLimitedReader{text: line}, "")
	if err != nil {
		return Traits{IsBroken: true}
	}
	t := Traits{HasOddText: textObstacle(line) != "", HasQuoteInBraces: hasQuoteInBraces(line)}
	walk(file, func(at cursor) bool { return t.note(at.node) })
	return t
}

// note reports whether to look inside a node.
func (t *Traits) note(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.CmdSubst:
		t.HasMessage = t.HasMessage || isQuotedMessage(n)
		t.HasSubstitution = t.HasSubstitution || !isQuotedMessage(n)
		t.HasBareSubstitution = t.HasBareSubstitution || (!isQuotedMessage(n) && n.Pos().Offset() >= t.enclosedEnd)
		return false
	case *syntax.ParamExp:
		t.noteVariable(n)
	case *syntax.WordIter:
		t.looped = append(t.looped, n.Name.Value)
	case *syntax.Block:
		t.HasGroup = true
	case *syntax.Stmt:
		if subshell, isOne := n.Cmd.(*syntax.Subshell); isOne && (len(subshell.Stmts) > 1 || len(n.Redirs) > 0) {
			t.HasGroup = true
		}
		t.noteHereDocument(n)
		for _, redirect := range n.Redirs {
			t.HasLateArgument = t.HasLateArgument || standsAmongArguments(redirect, n.Cmd)
		}
	case *syntax.BinaryCmd:
		if n.Op == syntax.Pipe {
			t.piped = append(t.piped, n.Y)
		}
	case *syntax.BinaryTest:
		t.ComparesWithPattern = t.ComparesWithPattern || comparesWithPattern(n)
	case *syntax.DblQuoted:
		if len(n.Parts) > 1 {
			t.enclosedEnd = n.End().Offset()
			t.quotedTextEnd = n.End().Offset()
		}
	case *syntax.ProcSubst:
		t.HasSubstitution = true
		t.HasBareSubstitution = true
		return false
	case *syntax.ForClause:
		t.HasBlock = true
	case *syntax.CaseClause, *syntax.FuncDecl:
		t.HasBlock = true
		t.HasGroup = true
	case *syntax.DeclClause:
		return t.noteDeclaration(n)
	case *syntax.Assign:
		t.enclosedEnd = n.End().Offset()
		if n.Name != nil {
			t.assigned = append(t.assigned, n.Name.Value)
		}
		t.SetsUnsafeVariable = t.SetsUnsafeVariable || (n.Name != nil && !isSafeName(n.Name.Value))
	case *syntax.Redirect:
		t.noteRedirect(n)
		return false
	case *syntax.Word:
		t.noteWord(n)
	}
	return true
}

func (t *Traits) noteHereDocument(statement *syntax.Stmt) {
	if statement.Pos().Line() == t.hereDocumentLine && !slices.Contains(t.piped, statement) {
		t.GoesOnAfterHereDocument = true
	}
	at := slices.IndexFunc(statement.Redirs, isHereDocument)
	if at < 0 {
		return
	}
	t.hereDocumentLine = statement.Redirs[at].Pos().Line()
	if at < len(statement.Redirs)-1 {
		t.GoesOnAfterHereDocument = true
	}
}

func (t *Traits) noteDeclaration(declaration *syntax.DeclClause) bool {
	for _, argument := range declaration.Args {
		if !argument.Naked {
			t.note(argument)
		}
	}
	return false
}

// LooksLikeUnsafeAssignment reports whether a word has `=`, and is neither a flag nor sets a variable that is known to be safe.
func (w Word) LooksLikeUnsafeAssignment() bool {
	name, _, hasEqualsSign := strings.Cut(w.Text, "=")
	isWithinExpansion := strings.Contains(name, "$(") || strings.Contains(name, "${") || strings.Contains(name, "`")
	return hasEqualsSign && !isWithinExpansion && !strings.HasPrefix(name, "-") && !isSafeName(name)
}

func (t *Traits) noteVariable(variable *syntax.ParamExp) {
	name := ""
	if variable.Param != nil {
		name = variable.Param.Value
	}
	isShellsOwn := variable.Short && (name == "!" || slices.Contains(release.ShellVariables, name))
	isInQuotedText := variable.Pos().Offset() < t.quotedTextEnd
	switch {
	case name == "HOME", slices.Contains(t.assigned, name), isShellsOwn && isInQuotedText:
	case t.bareWord == syntax.WordPart(variable) && !slices.Contains(t.looped, name):
		t.HasBareVariable = true
	default:
		t.HasEnclosedVariable = true
	}
}

func (t *Traits) noteWord(word *syntax.Word) {
	if len(word.Parts) == 1 && word.Pos().Offset() >= t.enclosedEnd {
		t.bareWord = word.Parts[0]
	}
	if first, isLiteral := word.Parts[0].(*syntax.Lit); isLiteral {
		match := assignment().FindStringSubmatch(first.Value)
		t.SetsUnsafeVariable = t.SetsUnsafeVariable || (match != nil && !isSafeName(match[1]))
	}
	expanded := *word
	syntax.SplitBraces(&expanded)
	t.HasBraces = t.HasBraces || slices.ContainsFunc(expanded.Parts, func(part syntax.WordPart) bool {
		_, isBraces := part.(*syntax.BraceExp)
		return isBraces
	})
}

func (t *Traits) noteRedirect(redirect *syntax.Redirect) {
	t.HasHereDocument = t.HasHereDocument || (isHereDocument(redirect) && !isQuotedHereDocument(redirect))
	if redirect.Op == syntax.WordHdoc {
		walk(redirect.Word, func(at cursor) bool { return t.note(at.node) })
	} else if !isHereDocument(redirect) {
		t.RedirectsToVariable = t.RedirectsToVariable || slices.ContainsFunc(redirect.Word.Parts, t.isUnknownInTarget)
	}
	t.HasRedirect = t.HasRedirect || (redirect.Op != syntax.DplOut && redirect.Op != syntax.DplIn)
}

// isUnknownInTarget reports whether a part of a redirect's target has a variable.
// One that the line has set is known only in quotes.
func (t *Traits) isUnknownInTarget(part syntax.WordPart) bool {
	quoted, isQuoted := part.(*syntax.DblQuoted)
	if !isQuoted {
		return isVariableBut(part, nil)
	}
	return slices.ContainsFunc(quoted.Parts, func(inner syntax.WordPart) bool { return isVariableBut(inner, t.assigned) })
}

// isVariableBut reports whether a part is a variable other than `$HOME` and those that are known.
func isVariableBut(part syntax.WordPart, known []string) bool {
	variable, isOne := part.(*syntax.ParamExp)
	if !isOne || variable.Param == nil {
		return false
	}
	return variable.Param.Value != "HOME" && !slices.Contains(known, variable.Param.Value)
}

func comparesWithPattern(test *syntax.BinaryTest) bool {
	isComparison := test.Op == syntax.TsMatch || test.Op == syntax.TsMatchShort || test.Op == syntax.TsNoMatch
	isPattern := func(side syntax.TestExpr) bool {
		word, isWord := side.(*syntax.Word)
		return isWord && strings.ContainsAny(word.Lit(), "*?[")
	}
	return isComparison && (isPattern(test.X) || isPattern(test.Y))
}

func isHereDocument(redirect *syntax.Redirect) bool {
	return redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc
}

func isQuotedHereDocument(redirect *syntax.Redirect) bool {
	return isHereDocument(redirect) && redirect.Word.Lit() == ""
}

func isQuotedMessage(substitution *syntax.CmdSubst) bool {
	return len(substitution.Stmts) == 1 && slices.ContainsFunc(substitution.Stmts[0].Redirs, isQuotedHereDocument)
}

// RunsOthers reports whether a command is one of those that Claude Code cannot see through, such as `eval` or `watch`.
func (c Command) RunsOthers() bool { return c.obstacle() != "" }

func isSafeName(variable string) bool {
	return slices.Contains(release.SafeVariables, variable) || slices.Contains(release.LocaleVariables, variable)
}
