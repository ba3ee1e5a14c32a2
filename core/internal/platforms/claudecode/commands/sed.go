package commands

import (
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
)

// checkSed passes two uses: printing lines by their numbers, and one substitution on standard input.
func checkSed(a arguments) string {
	if len(a.operands) == 0 {
		return "no script"
	}
	script := a.operands[0].Text
	switch isQuiet := firstOf(a.all, "-n --quiet --silent -nE -En -nr -rn") != ""; {
	case isQuiet && printsLines(script):
		return ""
	case isQuiet || !isSubstitution(script):
		return "the script " + words.Code(script)
	case len(a.operands) > 1:
		return "a substitution on the file " + words.Code(a.operands[1].Text)
	}
	return ""
}

func printsLines(script string) bool {
	for step := range strings.SplitSeq(script, ";") {
		lines, prints := strings.CutSuffix(strings.TrimSpace(step), "p")
		from, to, isRange := strings.Cut(lines, ",")
		isNumbered := isNumber(from) && (!isRange || isNumber(to))
		if !prints || (lines != "" && !isNumbered) {
			return false
		}
	}
	return true
}

func isSubstitution(script string) bool {
	parts := strings.Split(script, "/")
	return len(parts) == 4 && parts[0] == "s" && strings.Trim(parts[3], "gpiImM123456789") == "" && !strings.ContainsAny(script, ";{}\n")
}

// isPlainSedEdit reports whether `sed` makes one substitution, in place or not.
func isPlainSedEdit(rest []shell.Word) bool {
	a := flags(release.SedEditFlags).parse(rest, "sed")
	if a.badFlag != "" || len(a.operands) == 0 || !isSubstitution(a.operands[0].Text) {
		return false
	}
	// BSD sed takes the word after `-i` for a suffix, so the first file must not look like a script.
	if !a.has("-i") || len(a.operands) < 2 || !release.SedFileAsScript.Applies() {
		return true
	}
	file := a.operands[1].Text
	looksLikeTransliteration := strings.Contains(strings.TrimSuffix(file, "y"), "y") && strings.ContainsAny(file, "wWeE")
	isCommand := len(file) == 1 && strings.ContainsAny(file, "acdghilnpqrtxzADGNPQ")
	return file != "" && !isCommand && !strings.ContainsAny(file[:1], "wWe") && !looksLikeTransliteration
}
