// Package engine answers requests in JSON, for a caller that cannot hold Go values: the page's worker.
//
// A request is {"operation", "case", "params"}, and its response {"result"} or {"error"}.
// Texts never travel inside JSON: "put" stores its payload under params.ref, a case's documents
// name a "ref" in place of their text, and "drop" frees params.refs. operations.go lists all others.
package engine

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

// Engine keeps texts and what it read from them between requests. The zero Engine is ready to use.
type Engine struct {
	texts map[int]*storedText
	cache workspace.Cache

	// watch hears how far long work has come. It may be nil.
	watch           func(doc.Progress)
	steersCollector bool
}

type storedText struct {
	text string
	// readings are by the name, kind and scope that the text was read under.
	readings map[doc.Document]*workspace.Document
}

// maxReadings is two so that a text can be both sides of a diff, and no more as a reading is as big as its text.
const maxReadings = 2

type request struct {
	Operation string `json:"operation"`
	Case      struct {
		doc.Case
		Documents []struct {
			doc.Document
			Ref int `json:"ref"`
		} `json:"documents"`
	} `json:"case"`
	Params json.RawMessage `json:"params"`
}

type response struct {
	Result any    `json:"result,omitempty"`
	Error  string `json:"error,omitempty"`
	// Fatal asks for a new engine: after a panic, this one's state cannot be trusted.
	Fatal bool `json:"fatal,omitempty"`
}

// Handle answers one request. Only "put" has a payload, which is of the given size.
func (e *Engine) Handle(requestJSON []byte, payload io.Reader, size int) (responseJSON, responsePayload []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			message := fmt.Sprintf("Permlens hit a bug of its own (%v). Your text is untouched.", cause)
			responseJSON = encode(response{Error: message, Fatal: true})
			responsePayload = nil
		}
	}()
	e.paceCollector(size)
	result, responsePayload, err := e.answer(requestJSON, payload, size)
	if err != nil {
		return encode(response{Error: words.Sentence(err.Error())}), nil
	}
	return encode(response{Result: result}), responsePayload
}

func encode(r response) []byte {
	encoded, err := json.Marshal(r)
	if err != nil {
		panic(err)
	}
	return encoded
}

func (e *Engine) answer(requestJSON []byte, payload io.Reader, size int) (any, []byte, error) {
	r := request{Params: json.RawMessage("{}")}
	if err := json.Unmarshal(requestJSON, &r); err != nil {
		return nil, nil, err
	}
	switch r.Operation {
	case "put":
		return struct{}{}, nil, e.put(r.Params, payload, size)
	case "drop":
		return struct{}{}, nil, e.drop(r.Params)
	}
	op, isKnown := operations()[r.Operation]
	if !isKnown {
		return nil, nil, fmt.Errorf("there is no operation %q", r.Operation)
	}
	w, err := e.open(r)
	if err != nil {
		return nil, nil, err
	}
	return op.run(w, r.Params)
}

func (e *Engine) put(rawParams json.RawMessage, payload io.Reader, size int) error {
	var params struct{ Ref int }
	if err := json.Unmarshal(rawParams, &params); err != nil {
		return err
	}
	if e.texts == nil {
		e.texts = map[int]*storedText{}
	}
	e.texts[params.Ref] = &storedText{doc.DecodeFrom(payload, size), map[doc.Document]*workspace.Document{}}
	return nil
}

func (e *Engine) drop(rawParams json.RawMessage) error {
	var params struct{ Refs []int }
	if err := json.Unmarshal(rawParams, &params); err != nil {
		return err
	}
	before := e.held()
	for _, ref := range params.Refs {
		delete(e.texts, ref)
		e.cache = workspace.Cache{} // It would keep the text alive.
	}
	e.collectAfterDrop(before - e.held())
	return nil
}

// held counts the bytes of the stored texts.
func (e *Engine) held() (size int) {
	for _, stored := range e.texts {
		size += len(stored.text)
	}
	return size
}

func (e *Engine) open(r request) (*workspace.Workspace, error) {
	subject := r.Case.Case
	subject.Version = doc.Version
	for _, d := range r.Case.Documents {
		stored, found := e.texts[d.Ref]
		if !found {
			return nil, fmt.Errorf("no text is stored under %d", d.Ref)
		}
		d.Text = stored.text
		subject.Documents = append(subject.Documents, d.Document)
	}
	return workspace.OpenWith(subject, &e.cache, func(i int) (*workspace.Document, error) {
		return e.texts[r.Case.Documents[i].Ref].read(subject.Documents[i], e.watch)
	})
}

func (s *storedText) read(source doc.Document, watch func(doc.Progress)) (*workspace.Document, error) {
	key := source
	key.Text = ""
	if d, found := s.readings[key]; found {
		return d, nil
	}
	if len(s.readings) == maxReadings {
		clear(s.readings)
	}
	d, err := workspace.Read(source, watch)
	if err == nil {
		s.readings[key] = d
	}
	return d, err
}
