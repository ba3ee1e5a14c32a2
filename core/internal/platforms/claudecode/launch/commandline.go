package launch

import (
	"path"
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

var shellExpansion = lazy.Regexp("\\$[\\w{(]|`")

// accessFlags are those whose values bear on verdicts.
var accessFlags = strings.Fields("--allowedTools --disallowedTools --permission-mode --tools --settings --setting-sources --agent")

func readCommandLine(f *doc.File) *Launch {
	l := &Launch{File: f, Label: "the command line"}
	flags, prompt := parseFlags(l.argumentsOf(f))
	has := func(name string) int { return slices.IndexFunc(flags, func(f flag) bool { return f.Text == name }) }
	for _, each := range flags {
		l.apply(each)
		l.checkFlag(each, prompt == nil)
		if strings.HasSuffix(each.Text, "system-prompt") && each.last().At != each.At {
			l.Prose = append(l.Prose, each.last().At)
		}
	}
	for _, word := range prompt {
		l.Prose = append(l.Prose, word.At)
	}
	if at := has("--print"); at >= 0 && has("--permission-prompt-tool") < 0 {
		l.NoPrompt = rules.Entry{Text: "`-p` shows no prompt, and denies what would ask", At: flags[at].At}
	}
	if prompt != nil {
		l.Skill = InvokedSkill(prompt[0].Text)
	}
	return l
}

func written(word doc.Value) string { return word.File().Text[word.Span().Start:word.Span().End] }

// argumentsOf returns the words after `claude`, up to the end of its command.
func (l *Launch) argumentsOf(f *doc.File) []rules.Entry {
	all := slices.Collect(f.Root().Items())
	start := slices.IndexFunc(all, func(word doc.Value) bool { return path.Base(word.Str()) == "claude" })
	var arguments []rules.Entry
	for _, word := range all[start+1:] {
		source := written(word)
		if source == "(" {
			l.report(codes.LaunchUnquoted.At(word.Place(), "A shell takes this `(` for its own syntax, and refuses the line. Put the rule in quotes."))
			l.Unknown = append(l.Unknown, rules.Entry{Text: "how the command line is mended, as a shell refuses it", At: word})
		}
		if len(source) == 1 && strings.Contains(shellquote.Operators, source) {
			break
		}
		arguments = append(arguments, rules.Entry{Text: word.Str(), At: word})
	}
	return arguments
}

func (l *Launch) checkFlag(f flag, lacksPrompt bool) {
	for _, value := range f.values {
		isExpanded := shellExpansion().MatchString(value.Text) && !strings.HasPrefix(written(value.At), "'")
		if isExpanded && slices.Contains(accessFlags, f.Text) {
			l.Unknown = append(l.Unknown, rules.Entry{Text: "what the shell makes of the value of " + words.Code(f.Text), At: value.At})
		}
	}
	if intended := words.Closest(f.Text, release.Flags); intended != "" && !slices.Contains(release.Flags, f.Text) {
		l.report(codes.LaunchMisspeltFlag.At(f.Place(), "`claude` has no flag %s. Did you mean %s?", words.Code(f.Text), words.Code(intended)))
	}
	last := f.last()
	if len(f.values) > 1 && lacksPrompt && release.LooksLikePrompt(last.Text) {
		start := doc.Span{Start: last.At.Span().Start, End: last.At.Span().Start}
		swallowed := codes.LaunchPromptSwallowed.At(last.At.Place(), "%s takes several values, so it swallows this prompt. Put `--` before the prompt.", words.Code(f.Text))
		l.report(swallowed.WithFix("Put `--` before the prompt", l.File.Edit(start, "-- ")))
	}
}
