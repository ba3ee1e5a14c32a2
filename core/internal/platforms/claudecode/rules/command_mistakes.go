package rules

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// TaskRunners come before names that have colons of their own, as in `npm run test:unit`.
var TaskRunners = strings.Fields("run rake rails artisan task mise composer yarn pnpm nx mvn gradle ./gradlew scp rsync")

// plainSubcommands are the programs whose subcommands have no colon.
var plainSubcommands = strings.Fields("git gh npm docker kubectl go cargo pip terraform")

// wordAndColon matches a word with a colon between it and the next. One letter alone is a Windows drive.
var wordAndColon = lazy.Regexp(`^([\w./][\w./-]+):(?:[\w.@-]|/[^/]| [^ ])`)

// ColonsAsSpaces fixes a Bash specifier that has colons between its words: `npx:acme:*` becomes `npx acme:*`.
// It returns any other specifier as it is.
func ColonsAsSpaces(specifier string) string {
	var fixed []string
	rest := specifier
	if program, arguments, found := strings.Cut(specifier, " "); found && slices.Contains(plainSubcommands, program) {
		fixed = append(fixed, program)
		rest = arguments
	}
	for {
		match := wordAndColon().FindStringSubmatch(rest)
		if match == nil {
			break
		}
		word := match[1]
		fixed = append(fixed, word)
		rest = strings.TrimPrefix(rest[len(word)+1:], " ")
		if slices.Contains(TaskRunners, word) {
			break
		}
	}
	return strings.Join(append(fixed, rest), " ")
}

// doubledSlash matches the start of a path that is written as in a Read or Edit rule.
var doubledSlash = lazy.Regexp(`(^|[ ="'])//`)

// WithOneSlash fixes a Bash specifier whose absolute paths start with `//`.
func WithOneSlash(specifier string) string { return doubledSlash().ReplaceAllString(specifier, "$1/") }
