package doc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
)

// IsCase reports whether a text is meant as a case file, be it a faulty one or only the start of one.
// Of any other text it reads no more than the first 64 kB.
func IsCase(text string) bool {
	if len(text) > sniffSize && !readCaseFile(text[:sniffSize]).resemblesCase() {
		return false
	}
	return len(text) > MaxDocumentSize || readCaseFile(text).resemblesCase()
}

// resemblesCase asks for more than a `version` and a list of `documents`, as ordinary JSON has those too.
func (f *File) resemblesCase() bool {
	top := f.Root()
	if !top.Exists() {
		top = f.Partial // Its version may be in the part that is missing.
	} else if top.Get("version").Type() != Number {
		return false
	}
	documents := top.Get("documents")
	if documents.Type() != Array {
		return false
	}
	hasPins := top.Get("expect").Index(0).Get("tool").Exists()
	if hasPins || hasKeysOf[Context](top.Get("context")) || hasKeysOf[View](top.Get("view")) {
		return true
	}
	hasContent := slices.ContainsFunc(slices.Collect(documents.Items()), isNamedContent)
	return hasContent && hasKeysOf[Case](top) && hasKeysOf[Document](documents.Index(0))
}

func isNamedContent(document Value) bool {
	hasContent := document.Get("text").Exists() || document.Get("path").Exists()
	return hasContent && document.Get("name").Exists()
}

// hasKeysOf reports whether an object has keys, and each is one of T's. A misspelt one counts, so that it gets its error.
func hasKeysOf[T any](object Value) bool {
	keys := keysOf(reflect.TypeFor[T]())
	for key := range object.Members() {
		if !slices.Contains(keys, key) && words.Closest(key, keys) == "" {
			return false
		}
	}
	return object.Type() == Object && object.Len() > 0
}

// readCaseFile is [Read] for JSON alone, and without the limit on one value: a case may hold a whole log.
func readCaseFile(text string) *File {
	f := &File{Text: strings.TrimPrefix(text, byteOrderMark)}
	readJSON(f, Span{0, len(f.Text)})
	finding.Sort(f.Findings)
	return f
}

// ParseCase reads a case file. Its errors are sentences for the user, with a line where there is one.
func ParseCase(text string) (Case, error) {
	if err := checkCaseSize(len(text)); err != nil {
		return Case{}, err
	}
	f := readCaseFile(text)
	if len(f.Findings) > 0 {
		return Case{}, errorAt(f.Findings[0].Place, "%s", f.Findings[0].Message)
	}
	top := f.Root()
	version, _ := strconv.ParseFloat(top.Get("version").JSON(), 64)
	switch {
	case version > newestVersion:
		return Case{}, fmt.Errorf("This case is from a newer Permlens: it has version %g, and this release reads up to %d. Update Permlens to open it.", version, newestVersion)
	case top.Get("documents").Type() != Array:
		return Case{}, errors.New("This is not a case file, which is an object with a `version` and a list of `documents`.")
	case version < 1:
		return Case{}, fmt.Errorf("A case file needs a version number. Give it `\"version\": %d`.", Version)
	case len(f.Values) > 1:
		return Case{}, errorAt(f.Values[1].Place(), "A second value starts here, but a case file holds one case.")
	}
	var c Case
	if err := fill(reflect.ValueOf(&c).Elem(), top, "The case"); err != nil {
		return Case{}, err
	}
	if i, err := checkDocuments(c.Documents); err != nil {
		return Case{}, errorAt(top.Get("documents").Index(i).Place(), "%s", err)
	}
	return c, nil
}

func errorAt(at finding.Place, format string, args ...any) error {
	return fmt.Errorf("Line %d, column %d: %s", at.Line, at.Column, fmt.Sprintf(format, args...))
}

// fill decodes v into target. Unlike encoding/json, it keeps bytes that are not UTF-8, and says where a fault is.
func fill(target reflect.Value, v Value, name string) error {
	raw, isRaw := target.Addr().Interface().(*json.RawMessage)
	switch kind := target.Kind(); {
	case isRaw:
		*raw = v.AppendCompact(nil)
	case v.Type() == Null:
	case kind == reflect.String && v.Type() == String:
		target.SetString(v.Str())
	case kind == reflect.Struct && v.Type() == Object:
		return fillStruct(target, v)
	case kind == reflect.Slice && v.Type() == Array:
		for item := range v.Items() {
			target.Set(reflect.Append(target, reflect.Zero(target.Type().Elem())))
			if err := fill(target.Index(target.Len()-1), item, "Each item of "+name); err != nil {
				return err
			}
		}
	case json.Unmarshal(v.AppendCompact(nil), target.Addr().Interface()) != nil:
		return errorAt(v.Place(), "%s must be %s.", name, kindNames[kind])
	}
	return nil
}

var kindNames = map[reflect.Kind]string{
	reflect.String: "a string", reflect.Int: "a whole number", reflect.Bool: "`true` or `false`",
	reflect.Slice: "a list", reflect.Struct: "an object",
}

// fillStruct refuses an unknown key, since leaving it out could change a verdict. The view changes none.
func fillStruct(target reflect.Value, object Value) error {
	keys := keysOf(target.Type())
	for key, member := range object.Members() {
		if i := slices.Index(keys, key); i >= 0 {
			if err := fill(target.Field(i), member, words.Code(key)); err != nil {
				return err
			}
		} else if target.Type() != reflect.TypeFor[View]() {
			advice := "The keys here are " + words.And(words.Codes(keys)) + ". If a newer Permlens wrote it, update Permlens."
			if meant := words.Closest(key, keys); meant != "" {
				advice = "Did you mean " + words.Code(meant) + "?"
			}
			return errorAt(member.File().Place(member.KeySpan()), "The key %s is unknown. %s", words.Code(key), advice)
		}
	}
	return nil
}

func keysOf(structure reflect.Type) []string {
	keys := make([]string, structure.NumField())
	for i := range keys {
		keys[i], _, _ = strings.Cut(structure.Field(i).Tag.Get("json"), ",")
	}
	return keys
}

// checkDocuments returns the index of the first faulty document, and its fault.
func checkDocuments(documents []Document) (int, error) {
	seen := make(map[string]bool, len(documents))
	for i, d := range documents {
		switch {
		case d.Name == "":
			return i, fmt.Errorf("Document %d has no `name`.", i+1)
		case seen[d.Name]:
			return i, fmt.Errorf("Two documents are named %s. Each needs a name of its own.", words.Code(d.Name))
		case d.Text != "" && d.Path != "":
			return i, fmt.Errorf("The document %s has both `text` and `path`. Keep one.", words.Code(d.Name))
		}
		seen[d.Name] = true
	}
	return 0, nil
}

func checkCaseSize(size int) error {
	if size > MaxDocumentSize {
		return fmt.Errorf("This case is %s, over the limit of %s for a case file. Keep only the documents in question.",
			words.Size(size), words.Size(MaxDocumentSize))
	}
	return nil
}

// FormatCase writes a case file in the oldest version that holds it: indented JSON from which [ParseCase] gives
// every text back byte for byte.
func FormatCase(c Case) (string, error) {
	// encoding/json would replace bytes that are not UTF-8, so the texts are put in afterwards.
	documents := c.Documents
	c.Version = c.NeededVersion()
	c.Documents = append([]Document{}, documents...)
	for i, d := range documents {
		c.Documents[i].Name = string([]rune(d.Name)) // As it will be written.
		if d.Path == "" {
			c.Documents[i].Text = "-"
		}
	}
	if _, err := checkDocuments(c.Documents); err != nil {
		return "", err
	}
	var outline bytes.Buffer
	encoder := json.NewEncoder(&outline)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(c); err != nil {
		return "", fmt.Errorf("This case cannot be written: %w.", err)
	}
	f := readCaseFile(outline.String())
	if len(f.Findings) > 0 {
		return "", fmt.Errorf("This case cannot be written. %s", f.Findings[0].Message)
	}

	var out []byte
	done := 0
	for i, d := range slices.Collect(f.Root().Get("documents").Items()) {
		if text := d.Get("text"); text.Exists() {
			out = AppendQuoted(append(out, f.Text[done:text.Span().Start]...), documents[i].Text)
			done = text.Span().End
		}
	}
	text := finding.VisibleJSON(string(append(out, f.Text[done:]...)))
	if err := checkCaseSize(len(text)); err != nil {
		return "", err
	}
	return text, nil
}
