package timeline

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/toolinput"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Line is a row as the list shows it. Its texts are short, and have hidden characters spelt out.
type Line struct {
	// Key names the row in later questions. It is the call's id, where that is unique.
	Key     string         `json:"key"`
	Tool    string         `json:"tool"`
	Input   string         `json:"input"`
	Thread  string         `json:"thread,omitempty"`
	Verdict policy.Verdict `json:"verdict" ts:"nullable"`
	// Simulated says that the verdict is the policy's, as the log has none.
	Simulated bool    `json:"simulated,omitempty"`
	Disagrees bool    `json:"disagrees,omitempty"`
	DecidedBy string  `json:"decidedBy,omitempty"`
	Why       string  `json:"why,omitempty"`
	Answer    string  `json:"answer,omitempty"`
	Time      string  `json:"time,omitempty"`
	Waited    string  `json:"waited,omitempty"`
	Outcome   Outcome `json:"outcome"`
}

const maxShown = 200

func shown(text string) string { return finding.Visible(words.Shorten(text, maxShown)) }

func (b *Browser) line(e *entry) Line {
	line := Line{
		Key: e.key, Tool: shown(e.Call.Tool), Input: shown(e.shortInput()), Thread: shown(e.Thread),
		Verdict: e.verdict(), Simulated: e.verdict() != e.Recorded, Disagrees: e.Disagrees,
		DecidedBy: shown(e.DecidedBy), Why: shown(e.Why), Answer: shown(e.Answer), Outcome: e.Outcome,
	}
	if !e.Started.IsZero() {
		line.Time = e.Started.UTC().Format(b.axis.layout("Jan 2 15:04"))
	}
	if e.Waited > 0 {
		line.Waited = duration(e.Waited)
	}
	return line
}

// shortInput leaves the session's folder off a path, as a row would else have no room for the file's name.
func (e *entry) shortInput() string {
	text := tellingText(e.Call.Input)
	isCommand := e.Call.Input.Get("command").Exists()
	if e.Folder == "" || isCommand {
		return text
	}
	return strings.TrimPrefix(text, e.Folder+"/")
}

// duration keeps the two largest units, as in "4 min 5 s".
func duration(d time.Duration) string {
	units := []struct {
		size time.Duration
		name string
	}{{24 * time.Hour, "d"}, {time.Hour, "h"}, {time.Minute, "min"}, {time.Second, "s"}}
	for i, unit := range units {
		if d < unit.size {
			continue
		}
		text := fmt.Sprintf("%d %s", d/unit.size, unit.name)
		if rest := d % unit.size; i+1 < len(units) && rest >= units[i+1].size {
			text += fmt.Sprintf(" %d %s", rest/units[i+1].size, units[i+1].name)
		}
		return text
	}
	return "under 1 s"
}

// Gist is a call's input in a few words, as a row shows it.
func Gist(call policy.Call) string { return shown(tellingText(call.Input)) }

// tellingText is the one value that stands for an input, or else all of it.
func tellingText(input doc.Value) string {
	if text := toolinput.Subject(input); text != "" {
		return text
	}
	if input.Type() != doc.Object {
		return plainText(input)
	}
	var members []string
	for key, value := range input.Members() {
		members = append(members, key+": "+words.Shorten(plainText(value), maxShown))
	}
	return strings.Join(members, ", ")
}

func plainText(v doc.Value) string {
	// A string that reads as another type keeps its quotes: `"12"` is not `12` to a schema.
	if text := v.Str(); (text != "" && !json.Valid([]byte(text))) || !v.Exists() {
		return text
	}
	return string(v.AppendCompact(nil))
}

// isTagged reports whether a word is the row's outcome or its reason's code. Only the whole of one counts, or "an" would find all that ran.
func (e *entry) isTagged(word string) bool { return word == string(e.Outcome) || word == e.Code }

// searchText is the id, the tool and the input in lower case, with a NUL before the input.
func (e *entry) searchText() string {
	if e.searchable == "" {
		text := append(make([]byte, 0, 256), e.ID...)
		text = append(append(append(text, ' '), e.Call.Tool...), 0)
		e.searchable = strings.ToLower(string(appendWords(text, e.Call.Input)))
	}
	return e.searchable
}

// appendWords writes out a value's keys and decoded scalars. It leaves out the telling keys,
// which no row shows: "man" must not find every `command`.
func appendWords(out []byte, v doc.Value) []byte {
	switch v.Type() {
	case doc.Object:
		for key, value := range v.Members() {
			if !toolinput.IsMainKey(key) {
				out = append(append(out, key...), ": "...)
			}
			out = appendWords(out, value)
		}
	case doc.Array:
		for item := range v.Items() {
			out = appendWords(out, item)
		}
	default:
		out = append(append(out, plainText(v)...), ' ')
	}
	return out
}
