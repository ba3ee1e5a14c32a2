// Package sample draws scenarios at random. It knows what people and agents type, and nothing of how
// Permlens or Claude Code decide, so that a draw is a fair test.
package sample

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
)

const callsPerScenario = 45

// Random is the family of a scenario whose rules were drawn.
const Random = "random"

// Real is the `permissions` object of a settings file that somebody uses.
type Real struct {
	Name        string
	Permissions json.RawMessage
}

// Source is an endless series of scenarios, which depends only on its seed and its files.
type Source struct {
	dice
	files []Real
	drawn int
}

// New returns a source that takes two scenarios in three from the files, if there are any.
func New(seed uint64, files []Real) *Source {
	s := &Source{dice: dice{rand.New(rand.NewPCG(seed, 0))}, files: slices.Clone(files)}
	s.Shuffle(len(files), func(i, j int) { s.files[i], s.files[j] = s.files[j], s.files[i] })
	return s
}

// Next draws a scenario. Its family is [Random], or the name of the real file.
func (s *Source) Next() recorder.Scenario {
	scenario := recorder.Scenario{Family: Random, Settings: map[string]json.RawMessage{}, MCP: map[string][]string{}}
	var scopes map[string]json.RawMessage
	if s.drawn++; len(s.files) > 0 && s.drawn%3 != 0 {
		file := s.files[0]
		s.files = append(s.files[1:], file)
		scenario.Family, scopes = file.Name, map[string]json.RawMessage{s.say("realscope"): file.Permissions}
	} else {
		scopes = s.permissions()
	}
	if mode := s.say("mode"); mode != "unset" {
		scenario.Mode = mode
	}
	a := agent{dice: s.dice, scenario: &scenario}
	for _, scope := range slices.Sorted(maps.Keys(scopes)) {
		scenario.Settings[scope] = encode(map[string]any{"permissions": scopes[scope]})
		a.learn(scopes[scope])
	}
	for len(scenario.Calls) < callsPerScenario {
		a.act()
	}
	return scenario
}

func (d dice) permissions() map[string]json.RawMessage {
	scopes := map[string]json.RawMessage{}
	for range 1 + d.IntN(3) {
		lists := map[string][]string{}
		for range 3 + d.IntN(16) {
			list := d.say("list")
			lists[list] = append(lists[list], d.rule())
		}
		if d.chance(15) {
			lists["additionalDirectories"] = []string{d.say("additional")}
		}
		scopes[d.say("scope")] = encode(lists)
	}
	return scopes
}

// rule draws a rule. Most are made as people make them: from the first words of a command.
func (d dice) rule() string {
	if d.chance(40) {
		return d.say("rule")
	}
	words := strings.Fields(d.say("command"))
	if d.chance(12) {
		return "Bash(" + strings.Join(words, " ") + ")"
	}
	return "Bash(" + strings.Join(words[:min(len(words), 1+d.IntN(3))], " ") + d.expand("«:*|:*| *| *|*»") + ")"
}

func encode(value any) json.RawMessage {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Only strings and valid JSON come here.
	return json.RawMessage(strings.TrimSpace(text.String()))
}
