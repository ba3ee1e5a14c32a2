package share

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/link"
)

// Link is a link to a case.
type Link struct {
	Address string `json:"-"`
	// Length counts the link's characters.
	Length int `json:"length"`
	// Warnings say, in sentences, why the link may not arrive whole or may not open for others.
	Warnings []string `json:"warnings"`

	warningsApartFromLength []string
}

// Below this many characters, a passphrase gets a warning.
const shortPassphrase = 16

// LinkTo makes a link to a case as it stands. Of the options, it takes the base and the passphrase.
func LinkTo(c doc.Case, options Options) (Link, error) {
	base, err := parseBase(options.Base)
	if err != nil {
		return Link{}, err
	}
	fragment, err := encode(c, options)
	if err != nil {
		return Link{}, err
	}
	made := Link{Address: base.String() + "#" + fragment, Warnings: []string{}}
	made.Length = len(made.Address)
	if options.Passphrase != "" && utf8.RuneCountInString(strings.TrimSpace(options.Passphrase)) < shortPassphrase {
		made.Warnings = append(made.Warnings, "This passphrase is short, and whoever has the link can try guesses without limit. Five random words are safer.")
	}
	if slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, strings.ToLower(base.Hostname())) {
		made.Warnings = append(made.Warnings, "This address leads only to your own computer. Others have to paste the link into their own Permlens page.")
	}
	made.warningsApartFromLength = made.Warnings
	if warning := lengthWarning(made.Length); warning != "" {
		made.Warnings = append([]string{warning}, made.Warnings...)
	}
	return made, nil
}

func encode(c doc.Case, options Options) (string, error) {
	if options.Passphrase == "" {
		return link.Encode(c)
	}
	return link.EncodeLocked(c, options.Passphrase, options.Random)
}

func parseBase(text string) (*url.URL, error) {
	address, _, _ := strings.Cut(strings.TrimSpace(text), "#")
	if address == "" {
		return &url.URL{}, nil
	}
	base, err := url.Parse(address)
	isWeb := err == nil && (base.Scheme == "https" || base.Scheme == "http") && base.Hostname() != ""
	isFile := err == nil && base.Scheme == "file" && base.Path != ""
	if !isWeb && !isFile {
		// The address is not quoted, as it may hold a password.
		return nil, errBase
	}
	base.User = nil
	base.RawQuery = strings.ReplaceAll(base.RawQuery, " ", "%20")
	return base, nil
}

var errBase = errors.New("A link needs the page's whole address, starting with `https://`, `http://` or `file://`.")

// Where the warning starts, and where it gets stronger. Each chat tool has a limit of its own, which may change.
const (
	longLink     = 2000
	veryLongLink = 40_000
)

func lengthWarning(length int) string {
	switch {
	case length > veryLongLink:
		return fmt.Sprintf("This link has over %s characters, so a chat tool is likely to cut or refuse it. Send a case file instead.", words.Number(veryLongLink))
	case length > longLink:
		return fmt.Sprintf("This link has over %s characters, so some chat tools may cut or refuse it. A case file is safer.", words.Number(longLink))
	}
	return ""
}
