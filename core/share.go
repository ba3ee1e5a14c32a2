package core

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platform"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/mask"
)

// MaskReport is a case with its secrets replaced.
type MaskReport struct {
	// Headline is the answer in one sentence.
	Headline string
	Case     doc.Case
	// Replacements hold the secrets themselves. They are for the user's eyes, never for sharing.
	Replacements []mask.Replacement
}

// Mask replaces the secrets in every part of the case. The workspace stays as it is.
func (w *Workspace) Mask(options mask.Options) MaskReport {
	result := mask.Case(w.subject, options)
	return MaskReport{maskHeadline(result.Replacements), result.Case, result.Replacements}
}

func maskHeadline(replacements []mask.Replacement) string {
	var masked, places, kept int
	for _, r := range replacements {
		if r.Kept {
			kept++
		} else {
			masked, places = masked+1, places+r.Count
		}
	}
	headline := "Masked " + words.Count(masked, "secret")
	if places > masked {
		headline += " in " + words.Count(places, "place")
	}
	switch {
	case masked+kept == 0:
		return "Found no secret to mask."
	case masked == 0:
		return "Masked nothing, and left " + words.Count(kept, "secret") + " in."
	case kept > 0:
		return headline + ", and left " + words.Number(kept) + " in."
	}
	return headline + "."
}

// ShareOptions say what to share of a case, how to mask it, and where its link leads.
type ShareOptions struct {
	mask.Options
	// Base is the address of a Permlens page. Its fragment, user and password are dropped.
	// Without one, the link is `#` and the fragment.
	Base string `json:"base,omitempty"`
	// OnlySelected cuts the logs down to the calls that the timeline shows, those that wait and those
	// with the ids in Calls, each with the events that belong to it.
	OnlySelected bool     `json:"onlySelected,omitempty"`
	Calls        []string `json:"calls,omitempty"`
	// Passphrase locks the link. It needs Random, such as crypto/rand's Reader, for a salt and a nonce.
	Passphrase string    `json:"passphrase,omitempty"`
	Random     io.Reader `json:"-"`
}

// toShare returns the case that is to be masked.
func (w *Workspace) toShare(options ShareOptions) (excerpt, error) {
	if !options.OnlySelected {
		return excerpt{Workspace: w}, nil
	}
	return w.cut(options.Calls)
}

// PreviewShare cuts and masks the case as [Workspace.Share] does, and evaluates the result again.
func (w *Workspace) PreviewShare(options ShareOptions) (MaskReport, Recheck, error) {
	if err := w.checkContext(); err != nil {
		return MaskReport{}, Recheck{}, err
	}
	return w.prepare(options)
}

func (w *Workspace) prepare(options ShareOptions) (MaskReport, Recheck, error) {
	x, err := w.toShare(options)
	if err != nil {
		return MaskReport{}, Recheck{}, err
	}
	masked := x.Mask(options.Options)
	recheck := w.recheckShared(x, masked, options.Options)
	if options.OnlySelected {
		masked.Headline = fmt.Sprintf("Kept %s of %s. %s", words.Number(len(x.sources)), words.Count(len(w.loggedCalls()), "call"), masked.Headline)
	}
	return masked, recheck, nil
}

// checkContext refuses a context that whoever opens the case would be refused, also once they add a policy.
func (w *Workspace) checkContext() (err error) {
	for _, a := range w.analyzeAll() {
		err = cmp.Or(err, a.CheckContext())
	}
	for _, p := range platforms {
		err = cmp.Or(err, p.Analyze(platform.Input{Context: doc.Context{Mode: w.subject.Context.Mode}}).CheckContext())
	}
	return err
}

// ShareReport is a link to a masked case.
type ShareReport struct {
	// Masked is what the link holds, and what was replaced to get it.
	Masked MaskReport `json:"-"`
	// Recheck says whether it still gives the same answers.
	Recheck Recheck `json:"-"`
	Link    string  `json:"-"`
	// Length counts the link's characters.
	Length int `json:"length"`
	// Warnings say, in sentences, why the link may not arrive whole or may not open for others.
	Warnings []string `json:"warnings"`
}

// Share masks the case and makes a link to the result.
func (w *Workspace) Share(options ShareOptions) (ShareReport, error) {
	masked, recheck, err := w.PreviewShare(options)
	if err != nil {
		return ShareReport{}, err
	}
	report, err := linkTo(masked, options)
	report.Recheck = recheck
	return report, err
}

// Below this many characters, a passphrase gets a warning.
const shortPassphrase = 16

func linkTo(masked MaskReport, options ShareOptions) (ShareReport, error) {
	base, err := parseBase(options.Base)
	if err != nil {
		return ShareReport{}, err
	}
	report := ShareReport{Masked: masked, Warnings: []string{}}
	var fragment string
	if options.Passphrase == "" {
		fragment, err = link.Encode(masked.Case)
	} else {
		fragment, err = link.EncodeLocked(masked.Case, options.Passphrase, options.Random)
		if utf8.RuneCountInString(strings.TrimSpace(options.Passphrase)) < shortPassphrase {
			report.Warnings = append(report.Warnings, "This passphrase is short, and whoever has the link can try guesses without limit. Five random words are safer.")
		}
	}
	if err != nil {
		return ShareReport{}, err
	}
	report.Link = base.String() + "#" + fragment
	report.Length = len(report.Link)
	if warning := lengthWarning(report.Length); warning != "" {
		report.Warnings = append(report.Warnings, warning)
	}
	if host := strings.ToLower(base.Hostname()); host == "localhost" || host == "127.0.0.1" || host == "::1" {
		report.Warnings = append(report.Warnings, "This address leads only to your own computer. Others have to paste the link into their own Permlens page.")
	}
	return report, nil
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
