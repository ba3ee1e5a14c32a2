package typescript

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"
)

const module = "github.com/permlens/permlens"

// source is what reflection cannot tell of a package.
type source struct {
	// comments are keyed by "Type" or "Type.Field".
	comments map[string]string
	// constants are the values of each string type, by its name.
	constants map[string][]string
}

func readSource(root, importPath string) (source, error) {
	s := source{comments: map[string]string{}, constants: map[string][]string{}}
	names, err := filepath.Glob(filepath.Join(root, strings.TrimPrefix(importPath, module), "*.go"))
	if err != nil {
		return s, err
	}
	for _, name := range names {
		parsed, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return s, err
		}
		for _, declaration := range parsed.Decls {
			if group, isGroup := declaration.(*ast.GenDecl); isGroup {
				s.addGroup(group)
			}
		}
	}
	return s, nil
}

func (s source) addGroup(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.comments[spec.Name.Name] = group.Doc.Text() + spec.Doc.Text()
			s.addFields(spec)
		case *ast.ValueSpec:
			if group.Tok == token.CONST {
				s.addConstants(spec)
			}
		}
	}
}

func (s source) addFields(spec *ast.TypeSpec) {
	structure, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		return
	}
	for _, f := range structure.Fields.List {
		for _, name := range f.Names {
			s.comments[spec.Name.Name+"."+name.Name] = f.Doc.Text() + f.Comment.Text()
		}
	}
}

// addConstants takes constants that are written as `Name Type = "value"`.
func (s source) addConstants(spec *ast.ValueSpec) {
	typeName, isTyped := spec.Type.(*ast.Ident)
	if !isTyped {
		return
	}
	for _, expression := range spec.Values {
		literal, isLiteral := expression.(*ast.BasicLit)
		if isLiteral && literal.Kind == token.STRING {
			value, _ := strconv.Unquote(literal.Value) // The parser has checked it.
			s.constants[typeName.Name] = append(s.constants[typeName.Name], value)
		}
	}
}
