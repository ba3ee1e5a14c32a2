package doc

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

// A fault is the place where reading a value had to stop, and its likeliest cause.
// The methods that set one return false, so that a caller can return their result.
type fault struct {
	at      Span
	code    *codes.Finding
	message string
	// An optional repair.
	fixTitle, fixText string
	fixAt             Span
}

func (p *parser) fail(at Span, code *codes.Finding, format string, args ...any) bool {
	p.fault = fault{at: at, code: code, message: fmt.Sprintf(format, args...)}
	return false
}

func (p *parser) offer(title string, at Span, text string) bool {
	p.fault.fixTitle, p.fault.fixAt, p.fault.fixText = title, at, text
	return false
}

func (p *parser) reportFault() {
	p.faults++
	found := p.fault.code.At(p.file.Place(p.fault.at), "%s", p.fault.message)
	if p.fault.fixTitle != "" {
		found = found.WithFix(p.fault.fixTitle, p.file.Edit(p.fault.fixAt, p.fault.fixText))
	}
	p.file.reportLoss(found)
}

// token returns the word or the character at the current position.
func (p *parser) token() (string, Span) {
	text := leadingWord(p.rest())
	if text == "" {
		_, size := utf8.DecodeRuneInString(p.rest())
		text = p.rest()[:size]
	}
	return text, Span{p.pos, p.pos + len(text)}
}

func (p *parser) tooDeep() bool {
	return p.fail(Span{p.pos, p.pos + 1}, codes.LimitDepth, "%s", tooDeepMessage)
}

var tooDeepMessage = fmt.Sprintf("This is nested more than %d levels deep, which is the limit.", MaxDepth)

func (p *parser) cutOff() bool {
	end := len(strings.TrimRight(p.text, " \t\r\n"))
	_, size := utf8.DecodeLastRuneInString(p.text[:end])
	return p.fail(Span{end - size, end}, codes.SyntaxCutOff, "The value stops here before it is complete: it was cut off, or a closing bracket or quote is missing.")
}

// unexpected names the causes that can turn up anywhere, and falls back on what was expected.
func (p *parser) unexpected(expected string) bool {
	text, at := p.token()
	switch rest := p.rest(); {
	case rest == "" || at.End == len(p.text) && p.depth > 0 && isWordByte(text[0]):
		return p.cutOff()
	case text == "\x00":
		return p.fail(at, codes.SyntaxEncoding, "This is a zero byte. The file is binary, or UTF-16 without a byte order mark: save it as UTF-8.")
	case text == "\x1b":
		return p.fail(at, codes.SyntaxInvalid, "This is a terminal colour code, which is not JSON. Save the output with colours turned off.")
	case strings.HasPrefix(rest, "/*"):
		return p.fail(at, codes.SyntaxComment, "JSON has no comments, and this one is never closed.")
	case strings.HasPrefix(rest, "```"):
		return p.fail(Span{p.pos, p.pos + 3}, codes.SyntaxCodeFence, "A Markdown code fence was copied along. A parser refuses the file until it is removed.")
	case strings.HasPrefix(rest, "...") || text == "…":
		return p.fail(at, codes.SyntaxInvalid, "%s stands for something left out, and is not JSON. Remove it, or put the rest back.", words.Code(text))
	case strings.Contains(smartDoubleQuotes+smartSingleQuotes, text):
		return p.fail(at, smartQuotes.code, "%s", smartQuotes.message)
	case text == "'":
		return p.fail(at, pythonDump.code, "%s", pythonDump.message)
	}
	if at, found := p.smartClosingQuote(p.pos); found {
		return p.fail(at, smartQuotes.code, "%s", smartQuotes.message)
	}
	return p.fail(at, codes.SyntaxInvalid, "Expected %s here, but found %s.", expected, words.Code(text))
}

var smartClose = lazy.Regexp(`([“”])\s*[:,\]}]*\s*"?$`)

// smartClosingQuote finds a smart quote that was meant to close the string that ends at end.
func (p *parser) smartClosingQuote(end int) (Span, bool) {
	const reach = 40
	start := max(0, end-reach)
	match := smartClose().FindStringSubmatchIndex(p.text[start:end])
	if match == nil {
		return Span{}, false
	}
	return Span{start + match[2], start + match[3]}, true
}

func (p *parser) badValue() bool {
	text, at := p.token()
	switch {
	case text == "NaN" || text == "Infinity" || text == "undefined":
		return p.fail(at, codes.SyntaxInvalid, "JSON has no %s. Use `null`, or put it in quotes.", words.Code(text))
	case text != "" && isWordByte(text[0]) && strings.HasPrefix(p.text[at.End:], "("):
		return p.fail(at, pythonDump.code, "%s is a Python object as `print` shows it, not JSON. Print it with `model_dump_json()` or `json.dumps(value, default=str)`.",
			words.Code(text+"(…)"))
	case p.depth == 0 && strings.HasPrefix(p.rest(), "- "), p.depth == 0 && yamlMapping().MatchString(p.rest()[:lineEnd(p.rest(), 0)]) && len(p.file.Values) == 0 && !jsonLine().MatchString(p.rest()):
		return p.fail(at, codes.SyntaxInvalid, "This looks like YAML, not JSON. To have it read as YAML, end its name in `.yaml`, or set its kind.")
	}
	return p.unexpected("a JSON value")
}

func (p *parser) badNumber() bool {
	text, at := p.token()
	switch {
	case text == "-Infinity":
		return p.fail(at, codes.SyntaxInvalid, "JSON has no %s. Use `null`, or put it in quotes.", words.Code(text))
	case strings.HasPrefix(p.rest(), "- ") || at.End == len(p.text) && p.depth > 0:
		return p.badValue()
	}
	return p.fail(at, codes.SyntaxInvalid, "%s is not a JSON number. If it is meant as text, put it in quotes.", words.Code(text))
}

// badString names what is wrong at offset i of the string that starts at the current position.
func (p *parser) badString(i int) bool {
	end := lineEnd(p.text, i)
	if i == end {
		if at, found := p.smartClosingQuote(i); found {
			return p.fail(at, smartQuotes.code, "%s", smartQuotes.message)
		}
	}
	_, size := utf8.DecodeRuneInString(p.text[min(i+1, end):end])
	switch {
	case strings.TrimSpace(p.text[i:]) == "" || p.text[i] == '\\' && end-i < 6 && !strings.Contains(p.text[i:], `"`):
		return p.cutOff()
	case i == end:
		return p.fail(Span{p.pos, i}, codes.SyntaxInvalid, "This string is not closed on its line. Add the closing `\"`, or write the line break as `\\n`.")
	case p.text[i] == '\\':
		return p.fail(Span{i, i + 1 + size}, codes.SyntaxInvalid, "%s is not a JSON escape. Write a backslash, as in a Windows path or a pattern, as `\\\\`.",
			words.Code(p.text[i:i+1+size]))
	}
	at, escape := Span{i, i + 1}, strings.Trim(Quote(p.text[i:i+1]), `"`)
	p.fail(at, codes.SyntaxInvalid, "A JSON string cannot hold a raw control character. Write it as %s.", words.Code(escape))
	return p.offer("Escape it", at, escape)
}

func (p *parser) badKey(object *node) bool {
	text, at := p.token()
	if text != "" && isWordByte(text[0]) && strings.HasPrefix(strings.TrimLeft(p.text[at.End:], " "), ":") {
		p.fail(at, codes.SyntaxInvalid, "The key %s needs double quotes. JavaScript allows it bare, JSON does not.", words.Code(text))
		return p.offer("Quote the key", at, Quote(text))
	}
	if text == "]" {
		return p.wrongBracket(object)
	}
	return p.unexpected("a key in double quotes")
}

func (p *parser) missingColon(member Value) bool {
	return p.unexpected("`:` after the key " + words.Code(member.Key()))
}

func (p *parser) wrongBracket(container *node) bool {
	text, at := p.token()
	opening := Span{int(container.start), int(container.start) + 1}
	return p.fail(at, codes.SyntaxInvalid, "This %s does not match the %s on line %d, which is still open.",
		words.Code(text), words.Code(p.text[opening.Start:opening.End]), p.file.Place(opening).Line)
}

// missingSeparator explains what stands after the value that ends at offset after.
func (p *parser) missingSeparator(container *node, closing byte, after int) bool {
	switch next := p.peek(); {
	case next == ']' || next == '}':
		return p.wrongBracket(container)
	case next == ':' && closing == ']':
		return p.fail(Span{p.pos, p.pos + 1}, codes.SyntaxInvalid, "This `:` is inside the array that opens on line %d. Its `]` is missing, or it should be an object.",
			p.file.Place(Span{int(container.start), int(container.start)}).Line)
	case p.pos > after && (next == '"' || closing == ']' && (next == '{' || next == '[')):
		_, size := utf8.DecodeLastRuneInString(p.text[:after])
		p.fail(Span{after - size, after}, codes.SyntaxMissingComma, "A comma is missing after this value, so a parser refuses the whole file.")
		return p.offer("Add the comma", Span{after, after}, ",")
	case p.pos == after && p.text[after-1] == '"' && p.pos < len(p.text):
		if _, found := p.smartClosingQuote(after); !found {
			return p.fail(Span{after - 1, after}, codes.SyntaxInvalid, "This `\"` ends the string, yet text follows it. Write a quote inside a string as `\\\"`.")
		}
	}
	return p.unexpected("`,` or " + words.Code(string(closing)))
}

// strayText explains text that follows a complete top-level value.
func (p *parser) strayText(top Value) bool {
	text, at := p.token()
	switch {
	case top.Type() == String && text == ":":
		return p.fail(top.Span(), codes.SyntaxInvalid, "This is a key with no object around it. Put `{` before it and `}` at the end, or paste the whole text.")
	case top.Type() >= Array && strings.Contains(",]}", text):
		return p.fail(at, codes.SyntaxInvalid, "The value is already complete before this %s. There is one closing bracket too many, or an opening one is missing.", words.Code(text))
	}
	return p.unexpected("the end of the line")
}
