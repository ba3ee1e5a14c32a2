package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The JSON reader and the schema validator are written for speed, and keep their own style.
var exemptFromStyle = []string{"core/schema", "core/doc/json.go", "core/doc/tape.go", "core/doc/faults.go", "core/doc/repairs.go"}

// styleFault names what makes a piece of code hard to read, or returns "". No linter has these rules.
func styleFault(node ast.Node) string {
	isAnd := func(e ast.Expr) bool {
		binary, isBinary := e.(*ast.BinaryExpr)
		return isBinary && binary.Op == token.LAND
	}
	assigns := func(s ast.Stmt) bool {
		assignment, isAssignment := s.(*ast.AssignStmt)
		return isAssignment && assignment.Tok != token.DEFINE
	}
	switch n := node.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.LOR && (isAnd(n.X) || isAnd(n.Y)) {
			return "&& and || are mixed without brackets"
		}
	case *ast.IfStmt:
		if assigns(n.Init) {
			return "an if also assigns"
		}
	case *ast.SwitchStmt:
		if assigns(n.Init) {
			return "a switch also assigns"
		}
	}
	return ""
}

func TestSourceStyle(t *testing.T) {
	positions := token.NewFileSet()
	check := func(path string, entry fs.DirEntry, err error) error {
		isExempt := slices.Contains(exemptFromStyle, filepath.ToSlash(path))
		switch {
		case err != nil:
			return err
		case isExempt && entry.IsDir():
			return fs.SkipDir
		case isExempt, !strings.HasSuffix(path, ".go"), strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if fault := styleFault(node); fault != "" {
				t.Errorf("%s: %s", positions.Position(node.Pos()), fault)
			}
		}
		return nil
	}
	for _, root := range []string{"cmd", "core", "wasm"} {
		if err := filepath.WalkDir(root, check); err != nil {
			t.Fatal(err)
		}
	}
}
