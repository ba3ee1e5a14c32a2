package main

// This file finds an element's code blocks as web/src/embed/blocks.ts does in a browser.

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// endMark stays in the tree as a comment, to show where an end tag stood. Unlike `<!-- -->`, it ends no comment around it.
const endMark = "?permlens-end"

var (
	endTag            = regexp.MustCompile(`(?i)</perm-lens\s*>`)
	lineNumberClasses = []string{"linenos", "linenodiv", "lineno", "ln", "lnt", "gutter", "rouge-gutter"}
)

func findElements(markup string) (elements []*html.Node, err error) {
	root, err := html.Parse(strings.NewReader(endTag.ReplaceAllString(markup, "<"+endMark+">$0")))
	if err != nil {
		return nil, err
	}
	for n := range root.Descendants() {
		if isTag(n, "perm-lens") {
			elements = append(elements, n)
		}
	}
	return elements, nil
}

func isTag(n *html.Node, name string) bool {
	return n != nil && n.Type == html.ElementNode && n.Data == name
}

func isEndMark(n *html.Node) bool { return n != nil && n.Type == html.CommentNode && n.Data == endMark }

func attributesOf(n *html.Node) map[string]string {
	attributes := map[string]string{}
	for _, a := range slices.Backward(n.Attr) { // Of two with one name, the first counts.
		attributes[a.Key] = a.Val
	}
	return attributes
}

// contentOf returns the element's children. Python-Markdown puts each of the two tags in a
// paragraph of its own, and the content is then what stands between those.
func contentOf(element *html.Node) ([]*html.Node, error) {
	if isEndMark(element.LastChild) {
		return slices.Collect(element.ChildNodes()), nil
	}
	var stray []*html.Node
	for n := element.Parent.NextSibling; n != nil && isTag(element.Parent, "p") && !holdsElement(n); n = n.NextSibling {
		if isTag(n, "p") && isEndMark(n.FirstChild) && n.FirstChild == n.LastChild {
			return stray, nil
		}
		stray = append(stray, n)
	}
	return nil, errors.New("a browser finds no end to this example: close it with `</perm-lens>`, and in Markdown leave a blank line on each side of both tags")
}

func holdsElement(n *html.Node) bool {
	return slices.ContainsFunc(slices.Collect(n.Descendants()), func(n *html.Node) bool { return isTag(n, "perm-lens") })
}

func blocksOf(element *html.Node) (blocks []string, err error) {
	pending, err := contentOf(element)
	for len(pending) > 0 {
		n := pending[0]
		pending = pending[1:]
		switch {
		case isDecoration(n):
		case isTag(n, "pre"):
			if text := string(appendText(nil, codeOf(n))); strings.TrimSpace(text) != "" {
				blocks = append(blocks, text)
			}
		case n.Type == html.TextNode && strings.Contains(n.Data, "```"):
			return nil, errors.New("a code fence in this example is plain text: leave a blank line on each side of it")
		default:
			pending = append(slices.Collect(n.ChildNodes()), pending...)
		}
	}
	return blocks, err
}

func codeOf(pre *html.Node) *html.Node {
	for n := range pre.Descendants() {
		if isTag(n, "code") {
			return n
		}
	}
	return pre
}

// isDecoration tells a highlighter's line numbers and buttons.
func isDecoration(n *html.Node) bool {
	classes := strings.Fields(attributesOf(n)["class"])
	return isTag(n, "button") || slices.ContainsFunc(classes, func(class string) bool { return slices.Contains(lineNumberClasses, class) })
}

func appendText(text []byte, n *html.Node) []byte {
	if n.Type == html.TextNode {
		return append(text, n.Data...)
	}
	if isDecoration(n) {
		return text
	}
	for child := range n.ChildNodes() {
		text = appendText(text, child)
	}
	if isTag(n, "br") || (isTag(n, "div") && len(text) > 0 && text[len(text)-1] != '\n') {
		return append(text, '\n')
	}
	return text
}
