package link

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// A payload is each document's name, kind, scope and text, each ended by a zero byte, and then the
// rest of the case as a JSON object. Documents stay out of the JSON, whose escapes compress badly.
const (
	fieldEnd          = "\x00"
	fieldsPerDocument = 4
)

// caseStart is what a compact case file has before the members of that object.
func caseStart(version int) string { return fmt.Sprintf(`{"version":%d,"documents":[]`, version) }

var (
	escaper   = strings.NewReplacer("\x00", "\x010", "\x01", "\x011")
	unescaper = strings.NewReplacer("\x010", "\x00", "\x011", "\x01")
)

var errTooBig = fmt.Errorf("A link holds at most %s, in at most %s. Share this as a case file.",
	words.Size(MaxPayloadSize), words.Count(maxDocuments, "document"))

func pack(c doc.Case) (string, error) {
	var out strings.Builder
	for _, d := range c.Documents {
		// A path would have whoever opens the link read a file of the sender's choosing.
		if d.Path != "" {
			return "", fmt.Errorf("The document %s has a `path`, which a link never carries. Give its text.", words.Code(d.Name))
		}
		for _, field := range [fieldsPerDocument]string{d.Name, string(d.Kind), string(d.Scope), d.Text} {
			if out.Len()+len(field) > MaxPayloadSize {
				return "", errTooBig
			}
			out.WriteString(escaper.Replace(field) + fieldEnd)
		}
	}
	c.Documents = nil
	file, err := doc.FormatCase(c)
	if err != nil {
		return "", err
	}
	var compact bytes.Buffer
	err = json.Compact(&compact, []byte(file))
	out.WriteString("{" + strings.TrimPrefix(strings.TrimPrefix(compact.String(), caseStart(c.NeededVersion())), ","))
	return out.String(), err
}

func unpack(payload string, version int) (doc.Case, error) {
	ends := strings.Count(payload, fieldEnd)
	if len(payload) > MaxPayloadSize || ends > maxDocuments*fieldsPerDocument {
		return doc.Case{}, errTooBig
	}
	fields := strings.Split(payload, fieldEnd)
	members, isObject := strings.CutPrefix(strings.TrimSpace(fields[ends]), "{")
	if ends%fieldsPerDocument != 0 || !isObject {
		return doc.Case{}, errors.New("What it holds is not a case.")
	}
	if strings.TrimSpace(members) != "}" {
		members = "," + members
	}
	// The case file's reader refuses a second `documents`, so none with a path can come in here.
	c, err := doc.ParseCase(caseStart(version) + members)
	if err != nil {
		return doc.Case{}, err
	}
	named := map[string]bool{"": true}
	for d := range slices.Chunk(fields[:ends], fieldsPerDocument) {
		for i, field := range d {
			d[i] = unescaper.Replace(field)
		}
		if named[d[0]] {
			return doc.Case{}, fmt.Errorf("Document %d needs a name of its own.", len(c.Documents)+1)
		}
		named[d[0]] = true
		c.Documents = append(c.Documents, doc.Document{Name: d[0], Kind: doc.Kind(d[1]), Scope: doc.Scope(d[2]), Text: d[3]})
	}
	return c, nil
}
