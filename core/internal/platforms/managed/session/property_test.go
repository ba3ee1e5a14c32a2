package session_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/managed/session"
)

// answerOf is all that is said of a case, but for the notes and the places.
func answerOf(texts ...string) string {
	a := analyze(texts...)
	log := a.Timeline()
	answer := log.Headline + findingsOf(a)
	for _, row := range log.Rows {
		answer += fmt.Sprintln(row.ID, row.Thread, row.Recorded, row.Simulated, row.Outcome, row.Needs, row.Answer, row.Waited, row.PromptText, log.Detail(row).Summary)
	}
	return answer
}

// cut splits events into pieces of at least two, as one event alone has no order.
func cut(random *rand.Rand, events []string) (pieces [][]string) {
	for len(events) > 0 {
		n := 2 + random.IntN(len(events))
		if n > len(events)-2 {
			n = len(events)
		}
		pieces, events = append(pieces, slices.Clone(events[:n])), events[n:]
	}
	return pieces
}

func paged(pieces [][]string) (pages []string) {
	for _, piece := range pieces[:len(pieces)-1] {
		pages = append(pages, page(piece, `"more"`))
	}
	return append(pages, page(pieces[len(pieces)-1], "null"))
}

func reversed(events []string) []string {
	events = slices.Clone(events)
	slices.Reverse(events)
	return events
}

func TestHowALogIsPackedChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	joined := func(events []string) []string { return []string{strings.Join(events, "\n")} }
	packings := map[string]func(events []string) []string{
		"repeats": func(events []string) []string {
			at := 1 + random.IntN(len(events))
			return joined(slices.Concat(events[:at], events[random.IntN(at):]))
		},
		"stream, then history": func(events []string) []string {
			return joined(slices.Concat(events[random.IntN(len(events)):], events))
		},
		"twice":          func(events []string) []string { return append(joined(events), page(reversed(events), "null")) },
		"reversed":       func(events []string) []string { return joined(reversed(events)) },
		"pages":          func(events []string) []string { return joined(paged(cut(random, events))) },
		"reversed pages": func(events []string) []string { return paged(cut(random, reversed(events))) },
		"shuffled files": func(events []string) []string {
			pages := paged(cut(random, events))
			random.Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
			return pages
		},
	}
	for _, each := range fixtures {
		texts := textsOf(t, each.files)
		want := answerOf(texts...)
		for _, name := range slices.Sorted(maps.Keys(packings)) {
			for range 20 {
				packed := append(packings[name](lines(texts[0])), texts[1:]...)
				if got := answerOf(packed...); got != want {
					t.Errorf("%s, %s:\n%s\n got %s\nwant %s", each.files, name, strings.Join(packed, "\n--\n"), got, want)
					break
				}
			}
		}
	}
}

func TestAReversedLogIsToldWhenAllTimesTie(t *testing.T) {
	times := regexp.MustCompile(`2026-[^"]*`)
	for _, each := range fixtures {
		tied := lines(times.ReplaceAllString(textsOf(t, each.files)[0], "2026-12-14T09:30:00Z"))
		if got, want := answerOf(page(reversed(tied), "null")), answerOf(page(tied, "null")); got != want {
			t.Errorf("%s:\n got %s\nwant %s", each.files, got, want)
		}
	}
}

func TestCuttingASoundLogGivesNoFinding(t *testing.T) {
	for _, each := range fixtures {
		texts := textsOf(t, each.files)
		events := lines(texts[0])
		for from := range events {
			for to := from + 1; to <= len(events); to++ {
				kept := []string{strings.Join(events[from:to], "\n")}
				around := []string{strings.Join(events[:from], "\n"), strings.Join(events[to:], "\n")}
				for _, pieces := range [][]string{kept, around} {
					a := analyze(append(pieces, texts[1:]...)...)
					if got := findingsOf(a); got != "" {
						t.Errorf("%s, cut at %d and %d into %d: %s", each.files, from, to, len(pieces), got)
					}
				}
			}
		}
	}
}

// FuzzJoin plays events in any order, which must never crash, nor give a row without a story.
func FuzzJoin(f *testing.F) {
	events := []string{
		use("A", "bash", held), use("B", "bash", allowed+inChild), use("C", "bash", refused), use("", "bash", ""), custom("D", held), custom("A", ""),
		`"id":"E","type":"agent.mcp_elicitation","mcp_tool_use_id":"B"`, `"type":"user.mcp_elicitation_response","mcp_elicitation_id":"E"`,
		`"type":"user.mcp_elicitation_response","mcp_elicitation_id":"A"`, message, system, interrupt, running, terminated, endTurn, child,
	}
	for _, id := range []string{"A", "B", "C", "D", "E", "call-1"} {
		events = append(events, idle(id), confirm(id, "allow"), confirm(id, "deny"), result(id), failure(id), customResult(id))
	}
	random := rand.NewChaCha8([32]byte{})
	for range 300 {
		picks := make([]byte, 24)
		_, _ = random.Read(picks)
		f.Add(picks)
	}
	f.Fuzz(func(t *testing.T, picks []byte) {
		played := []string{message}
		for _, pick := range picks {
			played = append(played, events[int(pick)%len(events)])
		}
		half := len(played) / 2
		a := analyze(agentWith("lead", bashAsks), logOf(played[:half]...), logFrom(half, played[half:]...), request(played[len(played)-1]))
		a.Findings()
		for _, row := range a.Timeline().Rows {
			if a.Timeline().Detail(row).Summary == "" || row.Needs != "" && row.Outcome != "waiting" {
				t.Errorf("got %+v", row)
			}
		}
	})
}

func BenchmarkJoin(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		var events []string
		for i := 0; len(events) < size; i++ {
			first, second := fmt.Sprint("sevt_a", i), fmt.Sprint("sevt_b", i)
			events = append(events, running, message, use(first, "read", allowed), result(first), use(second, "bash", judged("ask", "indeterminate")),
				idle(second), confirm(second, "allow"), running, result(second), endTurn)
		}
		files := []*doc.File{doc.Read(doc.Document{Text: logOf(events...)})}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				session.Join(files, session.Agents{})
			}
		})
	}
}
