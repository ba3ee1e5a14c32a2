package schema

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

// maxCandidates bounds the search for what a word is a misspelling of.
const maxCandidates = 500

func closest(word string, candidates []string) string {
	if len(candidates) > maxCandidates || len(word) > 100 {
		return ""
	}
	return words.Closest(word, candidates)
}

func didYouMean(word string) string {
	if word == "" {
		return ""
	}
	return " Did you mean " + words.Code(word) + "?"
}

// suggest adds what was probably meant, and the edit that says it.
func (r reporter) suggest(f fault, found finding.Finding) finding.Finding {
	v := f.at.value
	switch {
	case f.keyword == "required" && f.other != nil:
		return respell(found, f.other.value, true, f.missing[0])
	case f.isUnknownKey():
		known := r.knownKeys(f)
		meant := closest(v.Key(), known)
		if meant != "" && f.at.parent.child(meant) == nil {
			return respell(found, v, true, meant)
		}
		if len(known) > 0 && len(known) <= maxListed && !slices.Contains(known, v.Key()) && f.ownMessage() == "" {
			found.Message += " The schema names " + words.And(words.Codes(known)) + "."
		}
	case f.keyword == "type" || f.keyword == "enum":
		var texts []string
		for _, value := range f.values {
			if text, ok := value.(string); ok {
				texts = append(texts, text)
			}
		}
		if f.isKey {
			if meant := closest(v.Key(), texts); f.at.parent.child(meant) == nil {
				return respell(found, v, true, meant)
			}
		} else if found = requote(f, found); found.Fix == nil && v.Type() == doc.String {
			return respell(found, v, false, closest(v.Str(), texts))
		}
	}
	return found
}

var (
	// plainWord is safe without quotes anywhere in YAML, unless it is a yamlWord.
	plainWord = lazy.Regexp(`^[A-Za-z_][\w.-]*$`)
	yamlWord  = lazy.Regexp(`^(?i:true|false|null|yes|no|on|off|y|n)$`)
	literal   = lazy.Regexp(`^(?:true|false|null|-?(?:0|[1-9]\d*)(\.\d+)?)$`)
)

// respell offers to replace a value's key or text.
func respell(found finding.Finding, v doc.Value, isKey bool, meant string) finding.Finding {
	if meant == "" {
		return found
	}
	found.Message += didYouMean(meant)
	at, old := v.Span(), v.Str()
	if isKey {
		at, old = v.KeySpan(), v.Key()
	}
	quote, simple := quoting(v.File(), at, old)
	if !simple {
		return found
	}
	text := doc.Quote(meant)
	if plainWord().MatchString(meant) && !yamlWord().MatchString(meant) {
		text = quote + meant + quote
	}
	return found.WithFix("Change to "+words.Code(meant), v.File().Edit(at, text))
}

// requote offers to remove the quotes of "5" or "true", or to add them.
func requote(f fault, found finding.Finding) finding.Finding {
	v := f.at.value
	accepts := func(typeName, spelling string) bool {
		return slices.Contains(f.types, typeName) || slices.ContainsFunc(f.values, func(value any) bool { return spell(value) == spelling })
	}
	switch text := v.Str(); v.Type() {
	case doc.Number, doc.Bool:
		if quote, simple := quoting(v.File(), v.Span(), v.JSON()); simple && quote == "" && accepts("string", doc.Quote(v.JSON())) {
			return found.WithFix("Put it in quotes", v.File().Edit(v.Span(), doc.Quote(v.JSON())))
		}
	case doc.String:
		parts := literal().FindStringSubmatch(text)
		if quote, _ := quoting(v.File(), v.Span(), text); quote == "" || parts == nil {
			break
		}
		typeName, isWord := map[string]string{"true": "boolean", "false": "boolean", "null": "null"}[text]
		if isWord && accepts(typeName, text) || !isWord && (accepts("number", text) || parts[1] == "" && accepts("integer", text)) {
			return found.WithFix("Remove the quotes", v.File().Edit(v.Span(), text))
		}
	}
	return found
}

// quoting returns the quote mark around a text in the source. A spelling is not simple if it has
// escapes or is a YAML alias, anchor, tag or block, where an edit could change more than the text.
func quoting(file *doc.File, at doc.Span, text string) (quote string, simple bool) {
	for _, quote := range []string{`"`, `'`, ""} {
		if file.Text[at.Start:at.End] == quote+text+quote {
			return quote, true
		}
	}
	return "", false
}
