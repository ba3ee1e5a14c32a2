package shell

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

const (
	// These keep the answer to a huge line quick.
	maxCommands   = 2_000
	maxWords      = 20_000
	maxReadLength = 250_000
)

// Parse takes a line apart, and leaves `$HOME` unknown.
func Parse(line string) Script { return ParseAt(line, "") }

// ParseAt takes a line apart for a user with a home folder.
func ParseAt(line, home string) Script {
	p := &parser{
		line: line, length: len(line), home: home,
		variables: map[string]variable{}, operators: map[uint]string{}, timed: map[*syntax.Stmt]bool{}, texts: map[*syntax.Stmt]string{},
	}
	if len(line) > release.MaxLineLength {
		p.addFirmObstacle("over 10,000 characters")
		p.script.SkipsFileChecks = true
	} else {
		p.giveUp(textObstacle(line))
	}
	if len(line) > maxReadLength {
		p.script.Unread = "it is over " + words.Size(maxReadLength) + " long"
		return p.script
	}
	file := p.read()
	walk(file, p.visit)
	p.script.endsInBackground = len(file.Stmts) > 0 && file.Stmts[len(file.Stmts)-1].Background
	p.script.outline = p.outlineOf(file)
	p.script.Commands = append(p.script.Commands, p.recovered...)
	p.noteExtraSyntax(firstExtraSyntax(line))
	p.script.IsOpaque = p.script.Obstacle != ""
	p.script.ChecksEachCommand = !p.hasOtherObstacle
	p.addObstacle(p.filledVariable)
	if p.script.HasPipe && p.script.Obstacle == "" && release.PipeIgnoresExactRule.Applies() {
		p.script.IgnoresExactRule = true
	}
	return p.script
}

type parser struct {
	line, home string
	// length is that of the line as written, before a repair adds to it.
	length int
	script Script
	// substitutionEnd is where the latest `$(…)` ends.
	substitutionEnd uint
	variables       map[string]variable
	// operators has the operator before the statement at each offset.
	operators map[uint]string
	timed     map[*syntax.Stmt]bool
	// texts has each simple command without its redirects.
	texts map[*syntax.Stmt]string
	// hasLocal says that a `local` has set a variable.
	hasLocal bool
	// hasOtherObstacle says that there is an obstacle besides a `&`.
	hasOtherObstacle bool
	// isCut says that a repair has dropped the end of the line.
	isCut bool
	// recovered are the commands after a syntax error.
	recovered []Command
	// filledVariable names the first variable that was replaced by the value which the line gives it.
	filledVariable string
	// hasBranched says that a `||` or a pipe has begun, so an assignment may not last.
	hasBranched bool
	// words counts the arguments of the commands so far.
	words int
}

// giveUp notes an obstacle after which Claude Code no longer checks files. With "" it does nothing.
func (p *parser) giveUp(what string) {
	p.addObstacle(what)
	p.script.SkipsFileChecks = p.script.SkipsFileChecks || what != ""
}

// addObstacle notes an obstacle that Claude Code asks about, but reads past. With "" it does nothing.
func (p *parser) addObstacle(what string) {
	p.script.Obstacle = cmp.Or(p.script.Obstacle, what)
	p.hasOtherObstacle = p.hasOtherObstacle || what != ""
}

func (p *parser) noteExtraSyntax(what string) {
	p.script.ExtraSyntax = cmp.Or(p.script.ExtraSyntax, what)
}

// addFirmObstacle notes an obstacle that not even an exact rule gets past. It replaces a milder one.
func (p *parser) addFirmObstacle(what string) {
	p.hasOtherObstacle = p.hasOtherObstacle || what != background
	if !p.script.IgnoresExactRule {
		p.script.Obstacle = what
		p.script.IgnoresExactRule = true
	}
}

func (p *parser) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(p.line), p.length)
	return p.line[min(int(from.Offset()), end):end]
}

func (p *parser) source(n syntax.Node) string { return p.between(n.Pos(), n.End()) }

// visit takes in one node, and reports whether to visit its children.
func (p *parser) visit(at cursor) bool {
	if len(p.script.Commands) >= maxCommands {
		p.script.Unread = "it has " + words.Count(maxCommands, "command") + " or more"
		return false
	}
	switch at.node.(type) {
	case *syntax.CmdSubst, *syntax.ProcSubst:
		p.substitutionEnd = max(p.substitutionEnd, at.node.End().Offset())
	}
	switch n := at.node.(type) {
	case *syntax.File:
		for i := 1; i < len(n.Stmts); i++ {
			start := n.Stmts[i].Pos().Offset()
			if before := n.Stmts[i-1]; before.Background {
				p.operators[start] = " & "
			} else if before.Semicolon.IsValid() {
				p.operators[start] = " ; "
			}
		}
	case *syntax.Stmt:
		if call, isCall := n.Cmd.(*syntax.CallExpr); isCall {
			p.words += len(call.Args)
		}
		if p.words > maxWords {
			p.script.Unread = "it has over " + words.Count(maxWords, "word")
			return false
		}
		if n.Background && at.isNested {
			p.giveUp("a `&` inside a substitution, a loop or an `if`")
		}
		p.addStatement(n)
	case *syntax.BinaryCmd:
		p.operators[n.Y.Pos().Offset()] = " " + n.Op.String() + " "
		p.hasBranched = p.hasBranched || n.Op != syntax.AndStmt
		if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
			p.notePipe(n, at.isNested)
		}
	case *syntax.CoprocClause: // No rule sees its command.
		p.giveUp("a `coproc`")
		return false
	case *syntax.CmdSubst:
		if len(n.Stmts) > 1 {
			p.giveUp("several commands in one substitution")
		}
		_, isMessage := commitMessage(n)
		return !isMessage
	default:
		p.noteConstruct(n)
	}
	return true
}

func (p *parser) notePipe(pipe *syntax.BinaryCmd, isNested bool) {
	p.script.HasPipe = true
	switch {
	case isNested:
		p.addObstacle("a pipe inside a substitution, a loop or an `if`")
	case strings.Contains(p.between(pipe.X.End(), pipe.Y.Pos()), "\\\n"):
		p.addObstacle("a backslash that continues the line next to a `|`")
	}
}

// passOperator gives the operator before a construct to its first statement.
func (p *parser) passOperator(construct syntax.Node, statements []*syntax.Stmt) {
	if len(statements) > 0 {
		p.operators[statements[0].Pos().Offset()] = p.operators[construct.Pos().Offset()]
	}
}

func (p *parser) noteConstruct(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Subshell:
		p.addFirmObstacle("a subshell")
		p.script.HasSubshell = true
		p.passOperator(n, n.Stmts)
	case *syntax.Block:
		p.giveUp("a group in braces")
	case *syntax.FuncDecl:
		p.giveUp("a function")
	case *syntax.CaseClause:
		p.giveUp("a `case`")
	case *syntax.ArithmCmd, *syntax.CStyleLoop, *syntax.LetClause:
		p.giveUp("an arithmetic command")
	case *syntax.ArrayExpr:
		p.giveUp("an array")
	case *syntax.IfClause:
		p.noteExtraSyntax("an `if`")
	case *syntax.ForClause:
		if n.Select {
			p.giveUp("a `select`")
		}
	case *syntax.WhileClause:
		p.noteExtraSyntax("a loop")
		p.passOperator(n, n.Cond)
	case *syntax.WordIter:
		p.noteExtraSyntax("a loop")
		for _, item := range n.Items {
			p.value(item)
		}
		p.set(n.Name.Value, variable{})
	case *syntax.TimeClause:
		p.timed[n.Stmt] = true
		if n.PosixFormat {
			p.giveUp("`time` with a flag")
		}
	}
}
