package engine

import (
	"errors"
	"fmt"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/embed"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
)

type openLinkParams struct {
	Link       string `json:"link"`
	Passphrase string `json:"passphrase,omitempty"`
}

func openLink(_ *workspace.Workspace, params openLinkParams) (openedCase, []byte, error) {
	c, err := link.DecodeLocked(params.Link, params.Passphrase)
	if errors.Is(err, link.ErrLocked) {
		return openedCase{IsLocked: true}, nil, nil
	}
	return forPage(c, err)
}

func isCaseFile(w *workspace.Workspace, params documentParams) (bool, error) {
	d, err := w.Document(params.Document)
	return err == nil && doc.IsCase(d.Text), err
}

func openCaseFile(w *workspace.Workspace, params documentParams) (openedCase, []byte, error) {
	d, err := w.Document(params.Document)
	if err != nil {
		return openedCase{}, nil, err
	}
	c, err := doc.ParseCase(d.Text)
	if err != nil {
		err = fmt.Errorf("This case file cannot be opened. %w", err)
	}
	return forPage(c, err)
}

type embedParams struct {
	Attributes map[string]string `json:"attributes"`
	Blocks     []string          `json:"blocks"`
}

// openEmbed takes the case's documents for the files that the element's `src` names.
func openEmbed(w *workspace.Workspace, params embedParams) (openedCase, []byte, error) {
	return forPage(embed.Element{Attributes: params.Attributes, Blocks: params.Blocks, Files: w.Case().Documents}.Case())
}

// An openedCase leaves its texts to the payload, where they stand back to back.
type openedCase struct {
	doc.Case
	Documents []openedDocument    `json:"documents"`
	Expect    []openedExpectation `json:"expect,omitempty"`
	// IsLocked says that there is no case yet, as the link needs a passphrase.
	IsLocked bool `json:"isLocked,omitempty"`
}

// An openedExpectation gives its input as text, since JavaScript would round a big integer in it.
type openedExpectation struct {
	doc.Expectation
	InputText string `json:"inputText,omitempty"`
}

type openedDocument struct {
	doc.Document
	Size int `json:"size"`
}

func forPage(c doc.Case, err error) (openedCase, []byte, error) {
	opened := openedCase{Case: c, Documents: []openedDocument{}}
	var texts []byte
	for _, d := range c.Documents {
		if d.Path != "" {
			return openedCase{}, nil, fmt.Errorf("This case file gives %s by its path, which a page cannot follow. Run `permlens share` on it to get a link.", words.Code(d.Name))
		}
		size := len(d.Text)
		texts = append(texts, d.Text...)
		d.Text = ""
		opened.Documents = append(opened.Documents, openedDocument{d, size})
	}
	for _, e := range c.Expect {
		input := string(e.Input)
		e.Input = nil
		opened.Expect = append(opened.Expect, openedExpectation{e, input})
	}
	return opened, texts, err
}
