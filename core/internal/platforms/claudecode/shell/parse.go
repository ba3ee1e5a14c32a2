package shell

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/words"
)

const (
	// Claude Code asks about any longer line.
	maxLength = 10_000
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
		variables: map[string]variable{}, joints: map[uint]string{}, timed: map[*syntax.Stmt]bool{}, texts: map[*syntax.Stmt]string{},
	}
	if len(line) > maxLength {
		p.defy("over 10,000 characters")
		p.script.IsLost = true
	} else {
		p.obstruct(hazard(line))
	}
	if len(line) > maxReadLength {
		p.script.Unread = "it is over " + words.Size(maxReadLength) + " long"
		return p.script
	}
	file := p.read()
	walk(file, p.visit)
	p.script.endsInBackground = len(file.Stmts) > 0 && file.Stmts[len(file.Stmts)-1].Background
	p.script.outline = p.outlineOf(file)
	p.script.Commands = append(p.script.Commands, p.salvaged...)
	p.complicate(oddCharacter(line))
	p.script.IsOpaque = p.script.Obstacle != ""
	p.script.IsFollowed = !p.hasOtherObstacle
	p.object(p.resolved)
	p.script.DefiesExactRule = p.script.DefiesExactRule || p.script.HasPipe && p.script.Obstacle == ""
	return p.script
}

type parser struct {
	line, home string
	// length is that of the line as written, before a repair adds to it.
	length    int
	script    Script
	variables map[string]variable
	// joints has the operator before the statement at each offset.
	joints map[uint]string
	timed  map[*syntax.Stmt]bool
	// texts has each simple command without its redirects.
	texts map[*syntax.Stmt]string
	// hasLocal says that a `local` has set a variable.
	hasLocal bool
	// hasOtherObstacle says that there is an obstacle besides a `&`.
	hasOtherObstacle bool
	// isCut says that a repair has dropped the end of the line.
	isCut bool
	// salvaged are the commands after a syntax error.
	salvaged []Command
	// resolved names the first variable that was replaced by the value which the line gives it.
	resolved string
	// hasBranched says that a `||` or a pipe has begun, so an assignment may not last.
	hasBranched bool
	// words counts the arguments of the commands so far.
	words int
}

// obstruct notes an obstacle at which Claude Code gives up, and object one that it sees past. Either may be "".
func (p *parser) obstruct(what string) {
	p.object(what)
	p.script.IsLost = p.script.IsLost || what != ""
}

func (p *parser) object(what string) {
	p.script.Obstacle = cmp.Or(p.script.Obstacle, what)
	p.hasOtherObstacle = p.hasOtherObstacle || what != ""
}

func (p *parser) complicate(what string) { p.script.Intricacy = cmp.Or(p.script.Intricacy, what) }

func (p *parser) defy(what string) {
	p.hasOtherObstacle = p.hasOtherObstacle || what != background
	if !p.script.DefiesExactRule {
		p.script.Obstacle, p.script.DefiesExactRule = what, true
	}
}

func (p *parser) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(p.line), p.length)
	return p.line[min(int(from.Offset()), end):end]
}

func (p *parser) source(n syntax.Node) string { return p.between(n.Pos(), n.End()) }

func (p *parser) visit(at place) bool {
	if len(p.script.Commands) >= maxCommands {
		p.script.Unread = "it has " + words.Count(maxCommands, "command") + " or more"
		return false
	}
	switch n := at.node.(type) {
	case *syntax.File:
		for i := 1; i < len(n.Stmts); i++ {
			start := n.Stmts[i].Pos().Offset()
			if before := n.Stmts[i-1]; before.Background {
				p.joints[start] = " & "
			} else if before.Semicolon.IsValid() {
				p.joints[start] = " ; "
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
			p.obstruct("a `&` inside a substitution, a loop or an `if`")
		}
		p.addStatement(n)
	case *syntax.BinaryCmd:
		p.joints[n.Y.Pos().Offset()] = " " + n.Op.String() + " "
		p.hasBranched = p.hasBranched || n.Op != syntax.AndStmt
		if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
			if p.script.HasPipe = true; at.isNested {
				p.object("a pipe inside a substitution, a loop or an `if`")
			} else if strings.Contains(p.between(n.X.End(), n.Y.Pos()), "\\\n") {
				p.object("a backslash that continues the line next to a `|`")
			}
		}
	case *syntax.CoprocClause: // No rule sees its command.
		p.obstruct("a `coproc`")
		return false
	case *syntax.CmdSubst:
		if len(n.Stmts) > 1 {
			p.obstruct("several commands in one substitution")
		}
		_, isMessage := message(n)
		return !isMessage
	default:
		p.noteConstruct(n)
	}
	return true
}

// handJoint gives the operator before a construct to its first statement.
func (p *parser) handJoint(construct syntax.Node, statements []*syntax.Stmt) {
	if len(statements) > 0 {
		p.joints[statements[0].Pos().Offset()] = p.joints[construct.Pos().Offset()]
	}
}

func (p *parser) noteConstruct(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Subshell:
		p.defy("a subshell")
		p.script.HasSubshell = true
		p.handJoint(n, n.Stmts)
	case *syntax.Block:
		p.obstruct("a group in braces")
	case *syntax.FuncDecl:
		p.obstruct("a function")
	case *syntax.CaseClause:
		p.obstruct("a `case`")
	case *syntax.ArithmCmd, *syntax.CStyleLoop, *syntax.LetClause:
		p.obstruct("an arithmetic command")
	case *syntax.ArrayExpr:
		p.obstruct("an array")
	case *syntax.IfClause:
		p.complicate("an `if`")
	case *syntax.ForClause:
		if n.Select {
			p.obstruct("a `select`")
		}
	case *syntax.WhileClause:
		p.complicate("a loop")
		p.handJoint(n, n.Cond)
	case *syntax.WordIter:
		p.complicate("a loop")
		for _, item := range n.Items {
			p.value(item)
		}
		p.set(n.Name.Value, variable{})
	case *syntax.TimeClause:
		if p.timed[n.Stmt] = true; n.PosixFormat {
			p.obstruct("`time` with a flag")
		}
	}
}
