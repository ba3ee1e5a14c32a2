package link

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/permlens/permlens/core/doc"
)

const (
	saltSize  = 16
	nonceSize = 12
	keySize   = 32
	// iterations belongs to the format. A link does not state it, so it cannot ask for more work.
	iterations = 600_000
)

var (
	// ErrLocked says that a link opens only with a passphrase, and that none was given.
	ErrLocked = errors.New("This link is locked with a passphrase.")
	// ErrWrongPassphrase says that a link is whole, and that the passphrase does not open it.
	ErrWrongPassphrase = errors.New("This passphrase does not open the link. The link itself is whole. Capitals and inner spaces count.")
)

// EncodeLocked is [Encode] for a link that opens only with the passphrase. Space around the
// passphrase does not count, nor does the way its accents are composed. The salt and nonce are
// read from random, such as crypto/rand's Reader.
func EncodeLocked(c doc.Case, passphrase string, random io.Reader) (fragment string, err error) {
	if strings.TrimSpace(passphrase) == "" || random == nil {
		return "", errors.New("Locking a link takes a passphrase that is not blank, and a source of random bytes.")
	}
	packed, err := compress(c)
	if err != nil {
		return "", err
	}
	start := make([]byte, saltSize+nonceSize)
	if _, err := io.ReadFull(random, start); err != nil {
		return "", fmt.Errorf("There are no random bytes to lock the link with: %w", err)
	}
	lock, err := newLock(passphrase, start[:saltSize])
	if err != nil {
		return "", err
	}
	tag := format{version: c.NeededVersion(), isLocked: true}.tag()
	return withinLimit(frame(tag, lock.Seal(start, start[saltSize:], packed, []byte(tag))))
}

func unlock(tag string, body []byte, passphrase string) (packed []byte, err error) {
	switch {
	case len(body) < saltSize+nonceSize:
		return nil, errDamaged
	case strings.TrimSpace(passphrase) == "":
		return nil, ErrLocked
	}
	lock, err := newLock(passphrase, body[:saltSize])
	if err != nil {
		return nil, err
	}
	packed, err = lock.Open(nil, body[saltSize:][:nonceSize], body[saltSize+nonceSize:], []byte(tag))
	if err != nil {
		return nil, ErrWrongPassphrase
	}
	return packed, nil
}

func newLock(passphrase string, salt []byte) (cipher.AEAD, error) {
	key, err := pbkdf2.Key(sha256.New, norm.NFC.String(strings.TrimSpace(passphrase)), salt, iterations, keySize)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(block)
}
