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
	embedTag           = regexp.MustCompile(`(?i)<perm-lens\b`)
)

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// readEmbeds returns the examples of a Markdown or HTML page that state a verdict.
func readEmbeds(page doc.Document) ([]core.Scenario, error) {
	var numbered strings.Builder
	for i, line := range strings.SplitAfter(page.Text, "\n") {
		numbered.WriteString(embedTag.ReplaceAllString(line, fmt.Sprintf(`$0 %s="%d"`, lineAttribute, i+1)))
	}
	var markup bytes.Buffer
	if !hasExtension(page.Name, markdownExtensions) {
		markup.WriteString(numbered.String())
	} else if err := renderMarkdown([]byte(numbered.String()), &markup); err != nil {
		return nil, err
	}
	var scenarios []core.Scenario
	for _, embed := range findEmbeds(&markup) {
		line, _ := strconv.Atoi(embed.Attributes[lineAttribute]) // We wrote it.
		subject, err := caseOfEmbed(embed, page.Name)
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
	return goldmark.New(options).Convert(source, out)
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

// findEmbeds goes by tags and not by the tree, as some Markdown tools put each tag in a paragraph of its own.
func findEmbeds(markup io.Reader) (embeds []core.Embed) {
	var isInEmbed, isInBlock, skipsBlock bool
	for tokens := html.NewTokenizer(markup); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		isOpening := token.Type != html.EndTagToken
		attributes := map[string]string{}
		for _, a := range token.Attr {
			attributes[a.Key] = a.Val
		}
		var blocks *[]string
		if isInEmbed {
			blocks = &embeds[len(embeds)-1].Blocks
		}
		switch {
		case token.Type == html.TextToken && isInBlock:
			(*blocks)[len(*blocks)-1] += token.Data
		case token.Type == html.TextToken, token.Type == html.CommentToken:
		case token.Data == "perm-lens":
			if isInEmbed, isInBlock = isOpening, false; isOpening {
				embeds = append(embeds, core.Embed{Attributes: attributes})
			}
		case token.Data == "br" && isInBlock:
			(*blocks)[len(*blocks)-1] += "\n"
		case slices.Contains(strings.Fields(attributes["class"]), "linenodiv"):
			skipsBlock = true // Pygments' line numbers.
		case token.Data == "pre" && isInEmbed:
			if isInBlock, skipsBlock = isOpening && !skipsBlock, false; isInBlock {
				*blocks = append(*blocks, "")
			}
		}
	}
	return embeds
}

func caseOfEmbed(embed core.Embed, page string) (doc.Case, error) {
	for address := range strings.FieldsSeq(embed.Attributes["src"]) {
		file, err := readSource(address, page)
		if err != nil {
			return doc.Case{}, err
		}
		embed.Files = append(embed.Files, file)
	}
	return embed.Case()
}

// readSource reads the file behind an address of `src`. Docs tools serve `a.md` as `a.html` or as
// `a/`, and the site's root is one of the page's folders.
func readSource(address, page string) (doc.Document, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host != "" {
		return doc.Document{}, fmt.Errorf("`src` must be a path on the page's own site, and %q is not", address)
	}
	folders := []string{path.Dir(page), strings.TrimSuffix(page, path.Ext(page))}
	if path.IsAbs(parsed.Path) {
		for folders = folders[:1]; path.Dir(folders[len(folders)-1]) != folders[len(folders)-1]; {
			folders = append(folders, path.Dir(folders[len(folders)-1]))
		}
	}
	found := slices.IndexFunc(folders, func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, parsed.Path))
		return err == nil
	})
	file, err := readFile(filepath.Join(folders[max(found, 0)], parsed.Path))
	file.Name = address
	return file, err
}
