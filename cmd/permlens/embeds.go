package main

import (
	"bytes"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

const lineAttribute = "data-permlens-line"

var (
	markdownExtensions = []string{".md", ".markdown", ".mdx"}
	pageExtensions     = append([]string{".html", ".htm"}, markdownExtensions...)
	boxTitle           = regexp.MustCompile(`(?m)^(!!!|\?\?\?\+?|===) .*\n`)
	embedTag           = regexp.MustCompile(`(?i)(<perm-lens)([\s/>]|$)`)
)

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// readEmbeds returns the examples of a Markdown or HTML page that state a verdict.
func readEmbeds(page doc.Document) ([]core.Scenario, error) {
	var numbered strings.Builder
	for i, line := range strings.SplitAfter(page.Text, "\n") {
		numbered.WriteString(embedTag.ReplaceAllString(line, fmt.Sprintf(`$1 %s="%d"$2`, lineAttribute, i+1)))
	}
	var markup bytes.Buffer
	if !hasExtension(page.Name, markdownExtensions) {
		markup.WriteString(numbered.String())
	} else if err := renderMarkdown([]byte(numbered.String()), &markup); err != nil {
		return nil, err
	}
	elements, err := findElements(markup.String())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", page.Name, err)
	}
	var scenarios []core.Scenario
	for _, element := range elements {
		line, _ := strconv.Atoi(attributesOf(element)[lineAttribute]) // We wrote it.
		subject, err := caseOfElement(element, page.Name)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", page.Name, line, err)
		}
		if len(subject.Expect) > 0 {
			scenarios = append(scenarios, core.Scenario{Case: subject, Line: line})
		}
	}
	return scenarios, nil
}

func renderMarkdown(source []byte, out io.Writer) error {
	options := goldmark.WithRendererOptions(markdownhtml.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(indentedText{}, 0)))
	// A blank line keeps the content of an admonition or a tab from continuing its title.
	return goldmark.New(options).Convert(boxTitle.ReplaceAll(source, []byte("$0\n")), out)
}

// indentedText reads an indented block that holds an example as Markdown, which it is in MkDocs' tabs and admonitions.
type indentedText struct{}

func (indentedText) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindCodeBlock, func(out util.BufWriter, source []byte, n ast.Node, isEntering bool) (ast.WalkStatus, error) {
		switch text := n.Lines().Value(source); {
		case !isEntering:
			return ast.WalkContinue, nil
		case embedTag.Match(text):
			return ast.WalkContinue, renderMarkdown(text, out)
		default:
			_, err := out.WriteString("<pre>" + html.EscapeString(string(text)) + "</pre>")
			return ast.WalkContinue, err
		}
	})
}

func caseOfElement(element *html.Node, page string) (doc.Case, error) {
	blocks, err := blocksOf(element)
	if err != nil {
		return doc.Case{}, err
	}
	attributes := attributesOf(element)
	var files []doc.Document
	for address := range strings.FieldsSeq(attributes["src"]) {
		file, err := readSource(address, page)
		if err != nil {
			return doc.Case{}, err
		}
		files = append(files, file)
	}
	return core.ReadEmbed(attributes, blocks, files)
}

// readSource reads the file behind an address of `src`. It never chooses between two that differ.
func readSource(address, page string) (doc.Document, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host != "" || parsed.Scheme != "" {
		return doc.Document{}, fmt.Errorf("`src` must be a path on the page's own site, and %q is not", address)
	}
	candidates := placesOf(parsed.Path, page)
	existing := slices.DeleteFunc(slices.Clone(candidates), func(name string) bool {
		_, err := os.Stat(name)
		return err != nil
	})
	if len(existing) == 0 {
		return doc.Document{}, fmt.Errorf("`src` has %q, and there is no %s", address, strings.Join(candidates, " or "))
	}
	var text string
	for i, name := range existing {
		file, err := readFile(name)
		if err != nil {
			return doc.Document{}, err
		}
		if i > 0 && file.Text != text {
			return doc.Document{}, fmt.Errorf("`src` has %q, which could be %s or %s: rename one", address, existing[0], name)
		}
		text = file.Text
	}
	return doc.Document{Name: address, Text: text}, nil
}

// placesOf lists the files that a page may mean by a path. Docs tools serve `a.md` as `a.html`
// or as `a/`, and the site's root is one of the page's folders.
func placesOf(address, page string) []string {
	folder, stem := path.Dir(page), strings.TrimSuffix(page, path.Ext(page))
	places := []string{filepath.Join(folder, address)}
	switch {
	case path.IsAbs(address):
		for path.Dir(folder) != folder {
			folder = path.Dir(folder)
			places = append(places, filepath.Join(folder, address))
		}
	case hasExtension(page, markdownExtensions) && !slices.Contains([]string{"index", "README"}, path.Base(stem)):
		places = append(places, filepath.Join(stem, address))
	}
	return places
}
