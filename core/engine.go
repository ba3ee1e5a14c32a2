package core

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// Engine answers requests in JSON, for a caller that cannot hold Go values: the page's worker.
// It keeps texts and what it read from them between requests. The zero Engine is ready to use.
//
// A request is {"operation", "case", "params"}, and its response {"result"} or {"error"}.
// Texts never travel inside JSON: "put" stores its payload under params.ref, a case's documents
// name a "ref" in place of their text, and "drop" frees params.refs.
// The operations and their JSON are private to the page, and may change in any release.
type Engine struct {
	// Watch, if set before the first request, hears how far long work has come.
	Watch func(doc.Progress)

	texts    map[int]*storedText
	analyses analyses
	compared comparison
	prepared preparation
}

type storedText struct {
	text string
	// The readings of this text, by the name, kind and scope that it was read under.
	readings map[doc.Document]*document
}

// Two, so that a text can be both sides of a diff; no more, as a reading is as big as its text.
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

// An operation answers one kind of request. Its payload is bulk output.
type operation func(w *Workspace, params json.RawMessage) (result any, payload []byte, err error)

var operations = map[string]operation{}

// register makes a handler an operation. Each tool's file registers its own.
func register[Params, Result any](name string, handle func(*Workspace, Params) (Result, []byte, error)) {
	operations[name] = newOperation(handle)
}

func newOperation[Params, Result any](handle func(*Workspace, Params) (Result, []byte, error)) operation {
	return func(w *Workspace, raw json.RawMessage) (any, []byte, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, nil, err
		}
		return handle(w, params)
	}
}

// Payload is a request's bulk input, such as a [strings.Reader]. Only "put" has one.
type Payload interface {
	io.Reader
	Size() int64
}

// Handle answers one request.
func (e *Engine) Handle(requestJSON []byte, payload Payload) (responseJSON, responsePayload []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			responseJSON, responsePayload = encode(response{Error: fmt.Sprintf("Permlens hit a bug of its own (%v). Your text is untouched.", cause), Fatal: true}), nil
		}
	}()
	result, responsePayload, err := e.answer(requestJSON, payload)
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

func (e *Engine) answer(requestJSON []byte, payload Payload) (any, []byte, error) {
	r := request{Params: json.RawMessage("{}")}
	if err := json.Unmarshal(requestJSON, &r); err != nil {
		return nil, nil, err
	}
	if r.Operation == "put" || r.Operation == "drop" {
		return struct{}{}, nil, e.store(r, payload)
	}
	run, known := operations[r.Operation]
	if share, isSharing := sharingOperations[r.Operation]; isSharing {
		run, known = share(&e.prepared), true
	}
	if !known {
		return nil, nil, fmt.Errorf("there is no operation %q", r.Operation)
	}
	w, err := e.open(r)
	if err != nil {
		return nil, nil, err
	}
	w.analyses, w.compared = &e.analyses, &e.compared
	return run(w, r.Params)
}

func (e *Engine) store(r request, payload Payload) error {
	var params struct {
		Ref  int
		Refs []int
	}
	if err := json.Unmarshal(r.Params, &params); err != nil {
		return err
	}
	if e.texts == nil {
		e.texts = map[int]*storedText{}
	}
	if r.Operation == "put" {
		e.texts[params.Ref] = &storedText{doc.DecodeFrom(payload, int(payload.Size())), map[doc.Document]*document{}}
	}
	e.drop(params.Refs)
	return nil
}

// Held counts the bytes of the stored texts.
func (e *Engine) Held() (size int) {
	for _, stored := range e.texts {
		size += len(stored.text)
	}
	return size
}

func (e *Engine) drop(refs []int) {
	const worthCollecting = 4 << 20
	before := e.Held()
	for _, ref := range refs {
		delete(e.texts, ref)
		e.analyses, e.compared, e.prepared = nil, comparison{}, preparation{} // They would keep the text alive.
	}
	if before-e.Held() > worthCollecting {
		runtime.GC() // WebAssembly's memory never shrinks, so the next file should find this room free.
	}
}

func (e *Engine) open(r request) (*Workspace, error) {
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
	return open(subject, func(i int) (*document, error) {
		return e.texts[r.Case.Documents[i].Ref].read(subject.Documents[i], e.Watch)
	})
}

func (s *storedText) read(source doc.Document, watch func(doc.Progress)) (*document, error) {
	key := source
	key.Text = ""
	if d, found := s.readings[key]; found {
		return d, nil
	}
	if len(s.readings) == maxReadings {
		clear(s.readings)
	}
	d, err := readDocument(source, watch)
	if err == nil {
		s.readings[key] = d
	}
	return d, err
}
