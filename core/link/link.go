// Package link packs a case into a URL fragment and unpacks it. It masks nothing.
// docs/links.md gives the format.
package link

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

const (
	// MaxPayloadSize bounds what a link can inflate to, in bytes.
	MaxPayloadSize = 10_000_000
	// maxDocuments is a limit of its own because a few characters can stand for thousands of empty ones.
	maxDocuments = 1000
	// maxLength bounds a fragment, in characters. Chromium opens no address over 2 MiB.
	maxLength = 1_000_000
)

// Encode returns the fragment, without `#`, that holds a case. It is made of ASCII letters and digits.
// Encode refuses whatever [Decode] would refuse.
func Encode(c doc.Case) (fragment string, err error) {
	packed, err := compress(c)
	if err != nil {
		return "", err
	}
	return withinLimit(frame(format{version: c.NeededVersion()}.tag(), packed))
}

func compress(c doc.Case) ([]byte, error) {
	payload, err := pack(c)
	if err != nil {
		return nil, err
	}
	if _, err := unpack(payload, c.NeededVersion()); err != nil {
		return nil, err
	}
	return deflate(payload), nil
}

func withinLimit(fragment string) (string, error) {
	if len(fragment) > maxLength {
		return "", fmt.Errorf("The link would have %s, over the limit of %s. Share this as a case file.",
			words.Count(len(fragment), "character"), words.Number(maxLength))
	}
	return fragment, nil
}

// Decode returns the case in a link or a bare fragment, also one that chat or mail has wrapped,
// quoted or percent-encoded. Its errors are sentences for the user; that of a locked link is [ErrLocked].
func Decode(linkOrFragment string) (doc.Case, error) { return DecodeLocked(linkOrFragment, "") }

// DecodeLocked is [Decode] with a passphrase, which a link that is not locked does without.
func DecodeLocked(linkOrFragment, passphrase string) (doc.Case, error) {
	tag, packed, err := find(linkOrFragment)
	if err == nil && formats[tag].isLocked {
		packed, err = unlock(tag, packed, passphrase)
	}
	if err != nil {
		return doc.Case{}, err
	}
	payload, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxPayloadSize+1))
	if err != nil {
		return doc.Case{}, errDamaged
	}
	c, err := unpack(string(payload), formats[tag].version)
	if err != nil {
		return doc.Case{}, fmt.Errorf("This link cannot be opened. %w", err)
	}
	return c, nil
}

func deflate(payload string) []byte {
	// The level is valid, and a buffer takes every write.
	var packed bytes.Buffer
	writer, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = io.WriteString(writer, payload)
	_ = writer.Close()
	return packed.Bytes()
}
