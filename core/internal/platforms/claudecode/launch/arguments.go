package launch

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/internal/words"
)

// The action splits `claude_args` like a shell, and keeps only the plain words. So an unquoted parenthesis
// is lost, as is a word with an unquoted `*`, and `Bash(git diff:*)` becomes `Bash` and `git`.

// unknownWord stands for a `${{ … }}` while the text is split.
const unknownWord = "\x00"

var (
	commentLine = lazy.Regexp(`(?m)^[ \t]*#.*$`)
	// unquotedRules matches a rule flag, and the rest of its line if that has a parenthesis or a `*` and no quote.
	unquotedRules = lazy.Regexp(`(--(?:dis)?allowed(?:Tools|-tools)[ \t]+)([^\s"'][^"'\r\n]*)`)
	nextFlag      = lazy.Regexp(`\s--\w`)
)

// addingUp are the flags that take every word up to the next flag.
var addingUp = strings.Fields("--allowedTools --disallowedTools --mcp-config --add-dir")

func (l *Launch) readArguments(input doc.Value) {
	text := expression().ReplaceAllString(commentLine().ReplaceAllString(input.Str(), ""), unknownWord)
	tokens, _ := shellquote.Split(text)
	var flags []flag
	for _, token := range tokens {
		word := rules.Entry{Text: token.Text, At: input}
		switch {
		case token.IsOperator, token.IsGlob:
		case strings.HasPrefix(word.Text, "--"):
			flags = append(flags, actionFlag(word))
		case len(flags) > 0 && flags[len(flags)-1].takesMore():
			flags[len(flags)-1].values = append(flags[len(flags)-1].values, word)
		case strings.Contains(word.Text, unknownWord):
			l.Unknown = append(l.Unknown, rules.Entry{Text: "the flags that an expression puts into `claude_args`", At: input})
		}
	}
	for _, f := range flags {
		l.applyKnown(f)
	}
	if input.Exists() {
		l.checkQuotes(input)
	}
}

func actionFlag(word rules.Entry) flag {
	name, value, hasValue := strings.Cut(word.Text, "=")
	f := flag{Entry: rules.Entry{Text: release.LongFlag(name), At: word.At}}
	if hasValue {
		f.values = []rules.Entry{{Text: value, At: word.At}}
	}
	return f
}

func (f flag) takesMore() bool {
	return slices.Contains(addingUp, f.Text) || (f.values == nil && !slices.Contains(release.FlagsWithoutValue, f.Text))
}

// applyKnown leaves out the values that an expression fills in, and notes that they are unknown.
func (l *Launch) applyKnown(f flag) {
	isUnknown := func(value rules.Entry) bool { return strings.Contains(value.Text, unknownWord) }
	if !slices.Contains(accessFlags, f.Text) || !slices.ContainsFunc(f.values, isUnknown) {
		l.apply(f)
		return
	}
	unknown := rules.Entry{Text: "what an expression puts into " + words.Code(f.Text), At: f.At}
	if f.Text != "--allowedTools" {
		l.Unknown = append(l.Unknown, unknown)
		return
	}
	// More allow rules can only turn a prompt into a run.
	l.UnknownGrants = unknown
	f.values = slices.DeleteFunc(f.items(), isUnknown)
	l.apply(f)
}

// checkQuotes reports each list of rules that the action takes apart.
func (l *Launch) checkQuotes(input doc.Value) {
	source := written(input)
	for _, line := range strings.SplitAfter(source, "\n") {
		offset := input.Span().Start + strings.Index(source, line)
		for _, at := range unquotedLists(line) {
			list := line[at.Start:at.End]
			span := doc.Span{Start: offset + at.Start, End: offset + at.End}
			found := codes.LaunchUnquoted.At(l.File.Place(span), "Without quotes, the action takes these rules apart at each parenthesis and drops each word with a `*`.%s Put the list in quotes.", consequence(list))
			if !strings.HasPrefix(source, `"`) {
				found = found.WithFix("Put the list in quotes", l.File.Edit(span, `"`+list+`"`))
			}
			l.report(found)
		}
	}
}

// unquotedLists returns the places in a line of the values of rule flags that need quotes and have none.
func unquotedLists(line string) []doc.Span {
	var spans []doc.Span
	for from := 0; !commentLine().MatchString(line); {
		match := unquotedRules().FindStringSubmatchIndex(line[from:])
		if match == nil {
			break
		}
		start := from + match[4]
		list := strings.TrimRight(upToNextFlag(line[start:from+match[5]]), " \t\\")
		if strings.ContainsAny(expression().ReplaceAllString(list, ""), "(*") {
			spans = append(spans, doc.Span{Start: start, End: start + len(list)})
		}
		from = start + max(1, len(list))
	}
	return spans
}

// upToNextFlag cuts a text at the first flag outside parentheses.
func upToNextFlag(text string) string {
	for _, at := range nextFlag().FindAllStringIndex(text, -1) {
		if before := text[:at[0]]; strings.Count(before, "(") <= strings.Count(before, ")") {
			return before
		}
	}
	return text
}

func consequence(list string) string {
	if strings.Contains(list, "Bash(") {
		return " That leaves a bare `Bash`, which stands for every command."
	}
	return ""
}
