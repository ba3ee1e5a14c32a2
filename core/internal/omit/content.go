// Package omit leaves out of a document what a shared answer does not depend on, and puts a
// visible marker in its place.
//
// Masking has to recognise a secret, and the output of `printenv DB_PASSWORD` has no shape. So a
// log is treated the other way round: only what Permlens reads of it stays.
package omit

// Content is a kind of text that is left out, and that the user can put back.
type Content string

// The kinds of content.
const (
	Results       Content = "results"
	Errors        Content = "errors"
	Prompts       Content = "prompts"
	Prose         Content = "prose"
	Thinking      Content = "thinking"
	Images        Content = "images"
	Deltas        Content = "deltas"
	FileContents  Content = "file-contents"
	Inputs        Content = "inputs"
	SystemPrompts Content = "system-prompts"
	Unread        Content = "unread"
)

// Contents lists every kind, in the order in which they are shown.
var Contents = []Content{Results, Errors, Prompts, Prose, Thinking, Images, Deltas, FileContents, Inputs, SystemPrompts, Unread}

var wording = map[Content]struct{ label, inMarker string }{
	Results:       {"results", "result"},
	Errors:        {"error texts", "error text"},
	Prompts:       {"prompts", "prompt"},
	Prose:         {"prose", "prose"},
	Thinking:      {"thinking", "thinking"},
	Images:        {"images and attachments", "attachment"},
	Deltas:        {"streamed deltas", "delta"},
	FileContents:  {"file contents", "file content"},
	Inputs:        {"details of inputs", "input"},
	SystemPrompts: {"system prompts", "system prompt"},
	Unread:        {"fields that Permlens does not read", ""},
}

// Label names the kind in a list or a sentence, as in "error texts".
func (c Content) Label() string { return wording[c].label }
