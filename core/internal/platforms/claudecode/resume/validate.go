package resume

import (
	"slices"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

// Validate finds what is wrong with a record that fits its schema.
func (r Record) Validate() []finding.Finding {
	found := slices.Concat(r.checkCharacters(), r.checkPaths(), r.checkArguments())
	finding.Sort(found)
	return found[:min(len(found), doc.MaxFindings)]
}

// checkCharacters refuses what no quoting makes safe: a terminal acts on it before the shell sees it.
func (r Record) checkCharacters() (found []finding.Finding) {
	isUnsafe := func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }
	for _, v := range slices.AppendSeq([]doc.Value{r.Get("name"), r.Get("cwd"), r.Get("settings"), r.Get("mcp_config")}, r.Get("resume").Items()) {
		if strings.ContainsFunc(v.Str(), isUnsafe) {
			found = append(found, codes.ResumeControlCharacter.At(r.File().Place(v.Span()), "This holds a control character, which cannot be put into a command safely. In a Windows path, write each backslash twice."))
		}
	}
	return found
}

var leadingVariable = lazy.Regexp(`^(\$\{?\w+\}?|%\w+%)([/\\]|$)`)

func (r Record) checkPaths() (found []finding.Finding) {
	for _, key := range []string{"cwd", "settings", "mcp_config"} {
		v := r.Get(key)
		if match := leadingVariable().FindStringSubmatch(v.Str()); match != nil {
			unexpanded := codes.ResumeUnexpandedVariable.At(r.File().Place(v.Span()), "The command quotes this path, so %s is taken for a folder's name. Only a leading `~` is expanded.", words.Code(match[1]))
			if strings.Trim(match[1], "${}") == "HOME" {
				unexpanded = unexpanded.WithFix("Change to `~`", r.File().Edit(v.Span(), doc.Quote("~"+v.Str()[len(match[1]):])))
			}
			found = append(found, unexpanded)
		} else if key == "cwd" && isRelative(v.Str()) {
			found = append(found, codes.ResumeRelativeCwd.At(r.File().Place(v.Span()), "This folder is relative, so the command works from one place only."))
		}
	}
	return found
}

func (r Record) checkArguments() (found []finding.Finding) {
	f := r.File()
	for _, o := range r.arguments.options {
		at := o.written[0].Span()
		switch {
		case o.lacksValue():
			found = append(found, codes.ResumeMissingValue.At(f.Place(at), "%s needs a value, and would take the command's next flag for it.", words.Code(o.flag)))
		case len(o.values) > 1 && release.LooksLikePrompt(o.values[len(o.values)-1]):
			prompt := o.written[len(o.written)-1]
			swallowed := codes.LaunchPromptSwallowed.At(prompt.Place(), "%s takes several values, so it swallows this prompt. Put `--` before the prompt.", words.Code(o.flag))
			found = append(found, swallowed.WithFix("Put `--` before the prompt", f.Edit(prompt.Span(), `"--", `+prompt.JSON())))
		case o.flag == "--permission-mode":
			if mode, _ := config.ParseMode(o.values[0]); string(mode) != r.Mode() {
				found = append(found, codes.ResumeConflictingMode.At(f.Place(at), "`permission_mode` is %s, so the command gives that mode in place of %s.", words.Code(r.Mode()), words.Code(o.values[0])))
			}
		case o.flag == "--dangerously-skip-permissions" && r.Mode() != string(config.Bypass):
			found = append(found, codes.ResumeConflictingMode.At(f.Place(at), "This flag asks for `bypassPermissions`, so the session may skip its prompts although `permission_mode` is %s.", words.Code(r.Mode())))
		case o.flag == "--settings":
			if own := r.folders().Resolve(r.Get("settings").Str()); own != r.folders().Resolve(o.values[0]) && !r.readsSettings(own) {
				found = append(found, codes.ResumeConflictingSettings.At(f.Place(at), "The command also passes the record's `settings` by this flag, which takes one value, so do not count on both being read."))
			}
		}
	}
	if !r.arguments.isEmpty() && r.arguments.route() == "" {
		found = append(found, codes.ResumeNoSession.At(f.Place(r.Get("resume").KeySpan()), "These arguments have no `--resume`, `--continue` or `--from-pr` as a word of its own, so the command resumes nothing."))
	}
	return found
}
