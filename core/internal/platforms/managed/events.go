package managed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/words"
)

const eventDefinitions = "events.schema.json#/$defs/"

func validateEvents(f *doc.File, _ doc.Scope) []finding.Finding {
	c := eventChecker{newChecker(f), map[spelling]string{}}
	for _, event := range f.Records {
		c.explained = c.explained[:0]
		if c.isFull() {
			break
		}
		event.Reached("Validating")
		c.checkEvent(event)
	}
	return c.findings()
}

type eventChecker struct {
	*checker
	// intended remembers [intendedType], as an unknown type tends to recur.
	intended map[spelling]string
}

type spelling struct {
	name     string
	byClient bool
}

func (c eventChecker) checkEvent(event doc.Value) {
	name := event.Get("type")
	if !name.Exists() && event.Get("events").Exists() {
		c.conform(event, eventDefinitions+"sendRequest", c.report)
		return
	}
	if slices.Contains(streamFrames, name.Str()) {
		return
	}
	// The server gives every event that it stores an id.
	isStored := !isBlank(event.Get("id"))
	known, ok := eventTypes[name.Str()]
	if !ok && name.Type() == doc.String {
		known = eventTypes[c.checkType(name, isStored)]
	}
	switch known.shape {
	case "toolUse", "mcpToolUse":
		c.checkDecision(event)
	case "confirmation":
		c.checkConfirmation(event, isStored)
	}
	if known.byClient && !isStored {
		c.checkSent(event)
	}
	c.conform(event, eventDefinitions+cmp.Or(known.shape, "common"), c.report)
}

// checkType reports an unknown event type, and returns the type that it seems to stand for, or "".
func (c eventChecker) checkType(name doc.Value, isStored bool) string {
	key := spelling{name.Str(), !isStored}
	intended, ok := c.intended[key]
	if !ok {
		intended = intendedType(key.name, key.byClient)
		c.intended[key] = intended
	}
	written := words.Code(key.name)
	switch intended {
	case "":
		c.report(codes.EventsUnknownType.At(c.file.Place(name.Span()), "%s is not a known event type, so only the fields of every event were checked. The API may have added it.", written))
	case "user." + key.name:
		f := codes.EventsMissingPrefix.At(c.file.Place(name.Span()), "The type must be %s. The API answers %s, without its prefix, with a 400.", words.Code(intended), written)
		c.report(c.respell(f, name.Span(), intended))
	default:
		f := codes.EventsMisspeltType.At(c.file.Place(name.Span()), "%s is not a known event type, so it will not be taken for %s. Did you mean that?", written, words.Code(intended))
		c.report(c.respell(f, name.Span(), intended))
	}
	return intended
}

func (c eventChecker) checkConfirmation(event doc.Value, isStored bool) {
	result := event.Get("result")
	answers := []string{"allow", "deny"}
	switch intended := spelt(result.Str(), answers); {
	case result.Str() == "" || slices.Contains(answers, result.Str()):
	case isStored:
		c.reportUnknownValue(result, answers)
		c.excuse(result)
	case slices.Contains(answers, intended):
		f := codes.SchemaEnum.At(c.file.Place(result.Span()), "`result` must be `allow` or `deny`, not %s. Did you mean %s?", words.Code(result.Str()), words.Code(intended))
		c.explain(result, c.respell(f, result.Span(), intended))
	}
	if result.Str() != "allow" {
		return
	}
	if message := event.Get("deny_message"); message.Str() != "" {
		f := codes.EventsDenyMessageWithAllow.At(c.file.Place(message.KeySpan()), "`deny_message` goes only with `\"result\": \"deny\"`. With `allow` the API refuses the confirmation, and the call goes on waiting.")
		c.explain(message, f.WithNote(result.Place(), "The call is allowed here."))
	}
	if message := event.Get("message"); message.Str() != "" {
		c.explain(message, codes.ManagedMisspeltKey.At(c.file.Place(message.KeySpan()), "A confirmation has no `message`, so the agent will not get this text. There is `deny_message`, but only for `deny`."))
	}
}

// checkSent checks what only matters in an event on its way to the API.
func (c eventChecker) checkSent(event doc.Value) {
	if content := event.Get("content"); content.Exists() {
		c.checkEmptyTexts(event)
		c.conform(content, eventDefinitions+"blocks", c.report)
	}
	for _, key := range []string{"tool_use_id", "custom_tool_use_id"} {
		if id := event.Get(key); strings.HasPrefix(id.Str(), "toolu_") {
			c.report(codes.EventsWrongID.At(c.file.Place(id.Span()), "%s takes the `id` of the call's event, which starts with `sevt_`. A `toolu_` id names no call of the session, so this answers none.", words.Code(key)))
		}
	}
}

// checkEmptyTexts reports the text blocks without text, as a command that prints nothing leaves in its result.
func (c eventChecker) checkEmptyTexts(event doc.Value) {
	isResult := event.Get("tool_use_id").Exists() || event.Get("custom_tool_use_id").Exists()
	for block := range event.Get("content").Items() {
		text := block.Get("text")
		isEmpty := text.Type() == doc.String && text.Str() == ""
		if block.Get("type").Str() != "text" || !isEmpty {
			continue
		}
		f := codes.EventsEmptyText.At(c.file.Place(text.Span()), "The minimum length of a block's `text` is 1, so the API refuses this request with a 400.")
		if isResult {
			f.Message += " The call goes on waiting for its result."
			f = f.WithFix("Write `(no output)`", edit.Replace(text, `"(no output)"`))
		}
		c.explain(text, f)
	}
}
