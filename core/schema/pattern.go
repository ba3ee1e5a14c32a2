package schema

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

// ECMAScript's `\s` and `\S`, as the inside of a class. Go's know only ASCII.
const (
	spaces    = `\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`
	nonSpaces = `\x00-\x08\x0e-\x1f!-\x{9f}\x{a1}-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
)

var patternToken = lazy.Regexp(`(?s)\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|\\u[[:xdigit:]]{4}|\\u\{[[:xdigit:]]+\}` +
	`|\\c[A-Za-z]|\\[pP]\{(?:Script|sc|General_Category|gc)=|\\.|\[:[a-z]+:\]|\[\^?\]?|[\].]`)

// translatePattern rewrites the ECMAScript spellings that Go lacks or reads otherwise.
func translatePattern(pattern string) string {
	inClass := false
	return patternToken().ReplaceAllStringFunc(pattern, func(token string) string {
		switch {
		case token[0] == '\\':
			return translateEscape(token, inClass)
		case inClass:
			inClass = !strings.HasSuffix(token, "]") || strings.HasPrefix(token, "[:")
		case token == ".":
			return `[^\n\r\x{2028}\x{2029}]`
		case token == "[^]":
			return `[\x00-\x{10ffff}]`
		case token == "[]":
			return `[^\x00-\x{10ffff}]`
		default:
			inClass = !strings.HasSuffix(token, "]")
		}
		return token
	})
}

func translateEscape(token string, inClass bool) string {
	class := map[string]string{`\s`: spaces, `\S`: nonSpaces}[token]
	switch {
	case class != "" && inClass:
		return class
	case class != "":
		return "[" + class + "]"
	case token == `\b` && inClass:
		return `\x08`
	case strings.HasSuffix(token, "=") && len(token) > 2:
		return token[:3]
	case token[1] == 'c' && len(token) == 3:
		return fmt.Sprintf(`\x%02x`, token[2]%32)
	case token[1] != 'u' || len(token) == 2:
		return token
	case token[2] == '{':
		return `\x` + token[2:]
	case len(token) == len(`\u0000`):
		return `\x{` + token[2:] + "}"
	}
	high, _ := strconv.ParseInt(token[2:6], 16, 32)
	low, _ := strconv.ParseInt(token[8:], 16, 32)
	return fmt.Sprintf(`\x{%x}`, utf16.DecodeRune(rune(high), rune(low)))
}

// patternProblem says why a pattern cannot be used, and whether it is malformed
// rather than beyond Go's engine. The reason is "" for a usable one.
func patternProblem(pattern string) (reason string, malformed bool) {
	_, err := syntax.Parse(translatePattern(pattern), syntax.Perl)
	failure, failed := errors.AsType[*syntax.Error](err)
	if !failed {
		return "", false
	}
	startsWith := func(a, b string) bool {
		return strings.HasPrefix(failure.Expr, a) || strings.HasPrefix(failure.Expr, b)
	}
	switch {
	case startsWith("(?=", "(?!"):
		return "a lookahead", false
	case startsWith("(?<=", "(?<!"):
		return "a lookbehind", false
	case failure.Code == syntax.ErrInvalidEscape && strings.ContainsAny(failure.Expr[1:2], "k123456789"):
		return "a backreference", false
	case failure.Code == syntax.ErrInvalidRepeatSize:
		return "a repeat count that is above 1,000 or out of order", false
	case startsWith(`\p{`, `\P{`):
		return "the Unicode property " + words.Code(failure.Expr), false
	}
	return string(failure.Code), true
}

// isPattern is the format "regex".
func isPattern(v any) bool {
	pattern, _ := v.(string)
	_, malformed := patternProblem(pattern)
	return !malformed
}

func (e *engine) checkPatterns(n *node) {
	check := func(pattern string, in doc.Value, at doc.Span) {
		switch reason, malformed := patternProblem(pattern); {
		case malformed:
			e.faults = append(e.faults, codes.SchemaInvalid.At(in.File().Place(at), "%s is not a regular expression: %s.", words.Code(pattern), reason))
		case reason != "":
			e.faults = append(e.faults, codes.SchemaUnsupportedPattern.At(in.File().Place(at),
				"This pattern uses %s, which can't be checked here: patterns run on an engine that never backtracks. Other validators may accept it.", reason))
		}
	}
	d := n.resource.dialect
	if pattern := n.value.Get("pattern"); d.roleOf(n.value, "pattern") != ignored {
		check(pattern.Str(), pattern, pattern.Span())
	}
	if d.roleOf(n.value, "patternProperties") != ignored {
		for pattern, member := range n.value.Get("patternProperties").Members() {
			check(pattern, member, member.KeySpan())
		}
	}
}
