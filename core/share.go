package core

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/omit"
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
	// LeftOut lists the kinds of content that a shared case does without. [Workspace.Mask] leaves nothing out.
	LeftOut []LeftOut
}

// LeftOut is a kind of content that was found in a case, and that its answers do not depend on.
type LeftOut struct {
	// Content is its name in [ShareOptions.PutBack], such as "results".
	Content string `json:"content"`
	Label   string `json:"label"`
	Count   int    `json:"count"`
	// IsPutBack says that it is shared all the same.
	IsPutBack bool `json:"isPutBack"`
}

// Contents lists the kinds of content that a shared case does without, as [ShareOptions.PutBack] takes them.
func Contents() []string {
	var names []string
	for _, content := range omit.Contents {
		names = append(names, string(content))
	}
	return names
}

// Mask replaces the secrets in every part of the case. The workspace stays as it is.
func (w *Workspace) Mask(options mask.Options) MaskReport {
	result := mask.Case(w.subject, options)
	return MaskReport{Headline: maskHeadline(result.Replacements), Case: result.Case, Replacements: result.Replacements}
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
	// A shared case leaves out what its answers do not depend on, such as results and prompts.
	// PutBack names the kinds of content that stay, as [LeftOut] does, and PutBackCalls has the ids of
	// the calls whose input, result and prompt stay. With FullText nothing is left out. All that stays is masked.
	PutBack      []string `json:"putBack,omitempty"`
	PutBackCalls []string `json:"putBackCalls,omitempty"`
	FullText     bool     `json:"fullText,omitempty"`
	// AcceptChanges makes a link although the shared case gives another answer than this one.
	AcceptChanges bool `json:"acceptChanges,omitempty"`
	// Passphrase locks the link. It needs Random, such as crypto/rand's Reader, for a salt and a nonce.
	Passphrase string    `json:"passphrase,omitempty"`
	Random     io.Reader `json:"-"`
}

// PreviewShare prepares the case as [Workspace.Share] does, and evaluates the result again.
func (w *Workspace) PreviewShare(options ShareOptions) (MaskReport, Recheck, error) {
	if err := w.checkContext(); err != nil {
		return MaskReport{}, Recheck{}, err
	}
	return w.prepare(options)
}

// prepare cuts the logs, masks what remains, and then leaves out what the answers do not need.
func (w *Workspace) prepare(options ShareOptions) (MaskReport, Recheck, error) {
	x, err := w.toShare(options)
	if err != nil {
		return MaskReport{}, Recheck{}, err
	}
	shared := x.conceal(options)
	recheck := w.recheckShared(x, shared, options)
	if options.OnlySelected {
		kept := fmt.Sprintf("Kept %s of %s. ", words.Number(len(x.sources)), words.Count(len(w.loggedCalls()), "call"))
		shared.Headline = kept + shared.Headline
	}
	return shared.MaskReport, recheck, nil
}

// toShare returns the documents and calls that are to be shared.
func (w *Workspace) toShare(options ShareOptions) (excerpt, error) {
	if err := cmp.Or(mask.CheckReadable(w.subject), w.checkPutBack(options)); err != nil {
		return excerpt{}, err
	}
	shown, err := w.withoutEmptyTabs()
	if err != nil {
		return excerpt{}, err
	}
	if !options.OnlySelected {
		return excerpt{Workspace: shown}, nil
	}
	return shown.cut(options.Calls)
}

// withoutEmptyTabs keeps an empty document only where it is the version that another is compared with.
func (w *Workspace) withoutEmptyTabs() (*Workspace, error) {
	view := w.subject.View
	compared := []string{w.subject.Context.Baseline, view.Left.Document, view.Right.Document}
	filled := w.keepOnly(func(d *document) bool { return strings.TrimSpace(d.Text) != "" || slices.Contains(compared, d.Name) })
	if len(filled.documents) == 0 && len(w.documents) > 0 {
		return nil, errors.New("there is nothing to share: every document is empty")
	}
	return filled, nil
}

// keepOnly returns a copy of the workspace with some of its documents.
func (w *Workspace) keepOnly(isWanted func(*document) bool) *Workspace {
	smaller := *w
	smaller.documents, smaller.subject.Documents = nil, nil
	for i, d := range w.documents {
		if isWanted(d) {
			smaller.documents = append(smaller.documents, d)
			smaller.subject.Documents = append(smaller.subject.Documents, w.subject.Documents[i])
			continue
		}
		for _, reference := range smaller.subject.References() {
			if *reference == d.Name {
				*reference = ""
			}
		}
	}
	return &smaller
}

// checkContext refuses a context that whoever opens the case would be refused, also once they add a policy.
func (w *Workspace) checkContext() (err error) {
	for _, a := range w.analyzeAll() {
		err = cmp.Or(err, a.CheckContext())
	}
	for _, p := range platforms {
		err = cmp.Or(err, p.Analyze(model.Input{Context: doc.Context{Mode: w.subject.Context.Mode}}).CheckContext())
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

	warningsApartFromLength []string
}

// ErrAnswersChange is why no link is made to a case that would show its recipient another answer.
// [ShareReport.Recheck] lists the changes and their remedies, and [ShareOptions.AcceptChanges] overrules it.
var ErrAnswersChange = errors.New("the shared case would not give the same answers, so it was not shared")

// Share makes a link to the case, without what its answers do not need and with the rest masked.
func (w *Workspace) Share(options ShareOptions) (ShareReport, error) {
	masked, recheck, err := w.PreviewShare(options)
	if err != nil {
		return ShareReport{}, err
	}
	if err := recheck.Refusal(options); err != nil {
		return ShareReport{Masked: masked, Recheck: recheck}, err
	}
	report, err := masked.Link(options)
	report.Recheck = recheck
	return report, err
}

// Below this many characters, a passphrase gets a warning.
const shortPassphrase = 16

// Link makes a link to the case as it stands in the report. Of the options, it takes the base and the passphrase.
func (masked MaskReport) Link(options ShareOptions) (ShareReport, error) {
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
	if host := strings.ToLower(base.Hostname()); host == "localhost" || host == "127.0.0.1" || host == "::1" {
		report.Warnings = append(report.Warnings, "This address leads only to your own computer. Others have to paste the link into their own Permlens page.")
	}
	report.warningsApartFromLength = report.Warnings
	if warning := lengthWarning(report.Length); warning != "" {
		report.Warnings = append([]string{warning}, report.Warnings...)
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
