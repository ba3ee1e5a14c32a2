package engine

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
)

// A linkHolder says what a pasted text with a link in it is.
type linkHolder string

const (
	noLink linkHolder = ""
	// inMessage is a link alone, or in chat, mail or a review comment. The user means to open it.
	inMessage linkHolder = "message"
	// inDocument is a document that mentions a link. The user means to look at the document.
	inDocument linkHolder = "document"
)

// startOfJSON leaves out the brackets of a Markdown link and of a chat's `[10:32]`.
var startOfJSON = lazy.Regexp(`^\s*(\{|\[\s*["{\[])`)

func findLinkIn(w *workspace.Workspace, params documentParams) (linkHolder, error) {
	d, err := w.Document(params.Document)
	if err != nil {
		return noLink, err
	}
	return findLink(d), nil
}

func findLink(d *workspace.Document) linkHolder {
	switch {
	case !link.Contains(d.Text):
		return noLink
	case d.Kind.Platform != nil, startOfJSON().MatchString(d.Text), hasLinkAsValue(d):
		return inDocument
	default:
		return inMessage
	}
}

// hasLinkAsValue tells YAML from lines of chat such as `ana: see LINK`, which read as YAML too.
func hasLinkAsValue(d *workspace.Document) bool {
	isOneLine := !strings.Contains(strings.TrimSpace(d.Text), "\n")
	if isOneLine || d.Root().Type() != doc.Object {
		return false
	}
	for value := range d.Root().Walk() {
		if len(strings.Fields(value.Str())) == 1 && link.Contains(value.Str()) {
			return true
		}
	}
	return false
}
