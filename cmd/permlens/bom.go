package main

import (
	"bytes"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/permlens/permlens/core/doc"
)

// markedFiles has, for each file that was read, the encoding that its byte order mark told.
// A masked copy is written in it, since only the secrets are to change.
type markedFiles []encoding.Encoding

// read is [readFiles], and notes the encodings. A pipe can be read only once, so it does the reading itself.
func (m *markedFiles) read(paths ...string) (doc.Case, error) {
	subject := doc.Case{Version: doc.Version}
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			continue
		}
		data, err := readBytes(path)
		if err != nil {
			return doc.Case{}, err
		}
		*m = append(*m, encodingOf(data))
		subject.Documents = append(subject.Documents, doc.Document{Name: nameOf(path), Text: doc.Decode(data)})
	}
	return subject, nil
}

func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.Nop
}

// encode returns a text as the file with that index would hold it.
func (m markedFiles) encode(index int, text string) []byte {
	data, _ := m[index].NewEncoder().Bytes([]byte(text)) // Unicode's encodings can spell every text.
	return data
}
