package core

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

var (
	accessPairs = flag.Int("pairs", 100, "how many pairs of settings the property test draws from each vocabulary")
	accessSeed  = flag.Uint64("seed", 5, "the seed of that draw")
)

// A vocabulary is a few rules that overlap in every way, with the calls that tell them apart. Both are split at `¦` and line ends.
type vocabulary struct{ name, rules, calls string }

var vocabularies = []vocabulary{
	{"commands", `Bash ¦ Bash(*) ¦ Monitor ¦ B* ¦ Bash(git *) ¦ Bash(git:*) ¦ Bash(git*) ¦ Bash(git push *) ¦ Bash(git push:*) ¦ Bash(git push) ¦ Bash(git status)
		Bash(* --force) ¦ Bash(git * --force) ¦ Bash(git push --force) ¦ Bash(git "push" *) ¦ Bash(nice *) ¦ Bash(nice git push) ¦ Bash(A=1 git *) ¦ Bash(xargs *)
		Bash(xargs git push) ¦ Bash(npm run *) ¦ Bash(npm *) ¦ Bash(npm run test) ¦ Bash(run_in_background:true) ¦ Bash(git  push) ¦ Bash(* push *)`,
		`git ¦ git push ¦ git push --force ¦ git push a --force ¦ git status ¦ git status # a ¦ gitk ¦ git "push" a ¦ "git" push ¦ git  push ¦ nice git push ¦ nice make
		A=1 git push ¦ A=1 nice git push ¦ LANG=C git push ¦ xargs git push ¦ ls | xargs git push a ¦ nice xargs git push ¦ npm run test ¦ npm run a ¦ npm ci ¦ make --force
		git push && make --force ¦ git push | make --force ¦ git push $(ls) ¦ git push > a ¦ git push > /tmp/a ¦ sudo git push ¦ ls ¦ git status | make push a
		Monitor git push ¦ Monitor git  push ¦ Monitor npm run test ¦ Monitor ls ¦ Bash {"command":"git push","run_in_background":true} ¦ Bash {"command":"git push","dangerouslyDisableSandbox":true}`},
	{"lines", `Bash ¦ Monitor ¦ Bash(make *) ¦ Bash(make) ¦ Bash(sh *) ¦ Bash(sh) ¦ Bash(make | sh) ¦ Bash(make && sh) ¦ Bash(make * | sh*) ¦ Bash(* | sh) ¦ Bash(make*) ¦ Bash(make > a)
		Bash(make > /tmp/a) ¦ Bash(cat /etc/hosts && make) ¦ Bash(make $(ls)) ¦ Bash(find *) ¦ Bash(find . -delete) ¦ Bash(make | sh:*) ¦ Bash(make; sh) ¦ Edit(a) ¦ Read(//etc/**) ¦ Bash(ls *) ¦ Bash(ls | sh)`,
		`make ¦ sh ¦ make | sh ¦ make a | sh ¦ make && sh ¦ make; sh ¦ make > a ¦ make > /tmp/a ¦ make > /tmp/a && sh ¦ make && sh > /tmp/a ¦ make > a && sh > /tmp/a ¦ make > a | sh
		cat /etc/hosts && make ¦ make $(ls) ¦ find . -delete ¦ find . -delete > a ¦ nice find . -delete ¦ find . ¦ ls | sh ¦ ls > /tmp/a | sh ¦ nice make | sh ¦ make '|' sh ¦ make > a && ls ¦ make &
		make|sh ¦ make && sh && ls ¦ Monitor make > a ¦ Monitor make | sh ¦ Monitor make ¦ Monitor make $(ls) ¦ Bash {"command":"make > a","dangerouslyDisableSandbox":true}`},
	{"paths", `Read ¦ Read(*) ¦ Edit ¦ Edit(*) ¦ Write ¦ Grep ¦ Bash ¦ Bash(cat *) ¦ Bash(rm *) ¦ Read(.env) ¦ Read(./.env) ¦ Read(/.env) ¦ Read(.env*) ¦ Read(!.env.example) ¦ Read(!.env) ¦ Read(**) ¦ Read(src/**)
		Read(src/) ¦ Read(src/*) ¦ Read(../lib/**) ¦ Read(~/**) ¦ Read(~/lib/**) ¦ Read(//**) ¦ Read(//**/.env) ¦ Edit(.env) ¦ Edit(src/**) ¦ Edit(/src/**) ¦ Edit(!src) ¦ Edit(**) ¦ Edit(~/lib/**) ¦ Edit(//**) ¦ Edit(../lib/**) ¦ R*`,
		`Read .env ¦ Read .env.example ¦ Read src/.env ¦ Read src/a ¦ Read src ¦ Read a/src/a ¦ Read src/a. ¦ Read ~/lib/a ¦ Read ~/lib/.env ¦ Read ~/lib/src/a ¦ Read ~/lib/sub/.env ¦ Read ~/lib/sub/src/a ¦ Read ~/.env ¦ Read /etc/a ¦ Read ~/.claude/.env
		Write .env ¦ Write src/a ¦ Write a ¦ Write ~/lib/a ¦ Write ~/lib/.env ¦ Write ~/lib/src/a ¦ Write .git/a ¦ Edit .env ¦ Edit src/a ¦ Edit ~/lib/a ¦ Edit /etc/a ¦ NotebookEdit {"notebook_path":"src/a"} ¦ NotebookEdit {"notebook_path":".env"}
		Grep {"path":"src"} ¦ Grep {"path":"/home/dev/lib/a"} ¦ cat .env ¦ cat src/a ¦ cat ~/lib/a ¦ cat ~/lib/.env ¦ cat /etc/a ¦ echo > src/a ¦ echo > .env ¦ echo > ../lib/a ¦ rm src/a ¦ rm ../lib/a ¦ cd src; cat a ¦ ls | xargs cat ¦ cp ../lib/a src/a`},
	{"names", `* ¦ mcp__* ¦ mcp__a ¦ mcp__a__* ¦ mcp__a__get ¦ mcp__a__get* ¦ mcp__a__get(id:1) ¦ mcp__*__get ¦ mcp__a* ¦ mcp__ab ¦ mcp__a__get__b ¦ WebFetch ¦ Web* ¦ WebSearch ¦ WebFetch(domain:*) ¦ WebFetch(domain:a.example)
		WebFetch(domain:*.a.example) ¦ WebFetch(domain:*.example) ¦ WebFetch(domain:a.*) ¦ WebFetch(domain:github.com) ¦ WebFetch(domain:react.dev) ¦ WebFetch(domain:bü.example) ¦ WebFetch(domain:bü.example/a)`,
		`mcp__a__get {} ¦ mcp__a__get {"id":1} ¦ mcp__a__gets {} ¦ mcp__a__put {} ¦ mcp__ab__get {} ¦ mcp__a__get__b {} ¦ mcp__a__get__c {} ¦ mcp__c__put {} ¦ WebSearch {} ¦ ls ¦ WebFetch https://a.example/ ¦ WebFetch https://b.a.example/
		WebFetch https://a.test/ ¦ WebFetch https://c.test/ ¦ WebFetch https://github.com/a ¦ WebFetch https://github.com/anthropics ¦ WebFetch https://react.dev/ ¦ WebFetch https://xn--b-eha.example/ ¦ WebFetch https://bü.example/ ¦ WebFetch nowhere`},
	{"others", `Agent ¦ Task ¦ Agent(Explore) ¦ Agent(model:opus) ¦ Agent(model:*) ¦ Agent(a:b) ¦ Skill ¦ Skill(loop) ¦ Skill(/loop) ¦ Skill(loop *) ¦ Skill(lo:*) ¦ Skill(review) ¦ Skill(a:b) ¦ Skill(skill:loop) ¦ Skill(loop*) ¦ SendMessage ¦ CronCreate
		TodoWrite ¦ ExitPlanMode ¦ Monitor ¦ Monitor(make) ¦ Bash ¦ PowerShell ¦ PowerShell(ls *) ¦ PowerShell(dir *) ¦ Other ¦ Other(a:b) ¦ *`,
		`Agent {"subagent_type":"Explore"} ¦ Agent {"model":"opus"} ¦ Agent {"model":"haiku"} ¦ Agent {"subagent_type":"a:b"} ¦ Skill {"skill":"loop"} ¦ Skill {"skill":"loops"} ¦ Skill {"skill":"low"} ¦ Skill {"skill":"review"} ¦ Skill {"skill":"a:b"}
		Skill {"skill":"loop*"} ¦ SendMessage {} ¦ CronCreate {} ¦ TodoWrite {} ¦ ExitPlanMode {} ¦ Monitor make ¦ Monitor {} ¦ make ¦ PowerShell ls ¦ PowerShell make ¦ Other {} ¦ Other {"a":"b"} ¦ EnterWorktree {}`},
}

// otherSettings are members of a settings file, with a dot before those under `permissions`.
var otherSettings = entries(`."defaultMode":"acceptEdits" ¦ ."defaultMode":"plan" ¦ ."defaultMode":"dontAsk" ¦ ."defaultMode":"auto" ¦ ."defaultMode":"bypassPermissions" ¦ ."defaultMode":"default"
	."additionalDirectories":["../lib"] ¦ ."additionalDirectories":["~"] ¦ ."additionalDirectories":["../lib","../lib/sub"] ¦ ."additionalDirectories":["src"] ¦ ."additionalDirectories":["../lib/sub","../lib"]
	."blockReadsOutsideWorkingDirectories":true ¦ ."blockWritesOutsideWorkingDirectories":true ¦ ."denyInsteadOfPrompting":true ¦ ."disableBypassPermissionsMode":"disable" ¦ "disableAutoMode":"disable"
	"useAutoModeDuringPlan":false ¦ "allowManagedPermissionRulesOnly":true ¦ "sandbox":{"enabled":true} ¦ "model":1
	"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"a"}]}]} ¦ "hooks":{"PermissionRequest":[{"hooks":[{"type":"command","command":"a"}]}]}`)

func entries(list string) (all []string) {
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == '¦' || r == '\n' }) {
		all = append(all, strings.TrimSpace(entry))
	}
	return all
}

// callOf reads a command, or a tool with its subject or its input.
func callOf(entry string) policy.Call {
	tool, rest, _ := strings.Cut(entry, " ")
	key, isTool := map[string]string{"Read": "file_path", "Write": "file_path", "Edit": "file_path", "WebFetch": "url", "Monitor": "command", "PowerShell": "command"}[tool]
	switch {
	case strings.HasPrefix(rest, "{"):
		return policy.NewCall(tool, rest)
	case !isTool:
		tool, key, rest = "Bash", "command", entry
	}
	return policy.NewCall(tool, "{"+doc.Quote(key)+":"+doc.Quote(rest)+"}")
}

// A setting is a rule in a list, or one of otherSettings.
type setting struct{ list, text string }

func settingsText(settings []setting) string {
	top, permissions, lists := []string{}, []string{}, map[string][]string{}
	for _, s := range settings {
		if member, isPermission := strings.CutPrefix(s.text, "."); s.list != "" {
			lists[s.list] = append(lists[s.list], s.text)
		} else if isPermission {
			permissions = append(permissions, member)
		} else {
			top = append(top, member)
		}
	}
	for _, list := range []string{"allow", "ask", "deny"} {
		if texts, _ := json.Marshal(lists[list]); lists[list] != nil {
			permissions = append(permissions, doc.Quote(list)+":"+string(texts))
		}
	}
	return "{" + strings.Join(append(top, `"permissions":{`+strings.Join(permissions, ",")+"}"), ",") + "}"
}

// drawVersions returns a file, the same after an edit or two, and a file of another scope.
func drawVersions(random *rand.Rand, rules []string) []doc.Document {
	draw := func() setting {
		if random.IntN(5) == 0 {
			return setting{text: otherSettings[random.IntN(len(otherSettings))]}
		}
		return setting{[]string{"allow", "allow", "ask", "deny"}[random.IntN(4)], rules[random.IntN(len(rules))]}
	}
	some := func(most int) (settings []setting) {
		for range random.IntN(most + 1) {
			settings = append(settings, draw())
		}
		return settings
	}
	before := some(6)
	after := slices.Clone(before)
	for range 1 + random.IntN(2) {
		i := random.IntN(len(after) + 1)
		switch edit := random.IntN(4); {
		case i == len(after), edit == 0:
			after = slices.Insert(after, i, draw())
		case edit == 1 && after[i].list != "":
			after[i].text = rules[random.IntN(len(rules))]
		case edit == 2:
			after[0], after[i] = after[i], after[0]
		default:
			after = slices.Delete(after, i, i+1)
		}
	}
	scopes := []doc.Scope{doc.ScopeProject, doc.ScopeUser, doc.ScopeManaged}
	scope := random.IntN(len(scopes))
	return []doc.Document{
		{Name: "old.json", Kind: doc.KindSettings, Scope: scopes[scope], Text: settingsText(before)},
		{Name: "new.json", Kind: doc.KindSettings, Scope: scopes[scope], Text: settingsText(after)},
		{Name: "other.json", Kind: doc.KindSettings, Scope: scopes[(scope+1)%len(scopes)], Text: settingsText(some(2))},
	}
}

// refute returns a call that a summary of `same` or `narrower` does not hold for, or "".
func refute(access review.Access, before, after model.Reviewable, calls []policy.Call) string {
	olds, news := append(before.Variants(), model.Variant{Policy: before}), append(after.Variants(), model.Variant{Policy: after})
	for i, old := range olds {
		if strings.Contains(old.When, "rules alone") {
			continue
		}
		for _, call := range calls {
			was, is := old.Evaluate(call).Verdict, news[i].Evaluate(call).Verdict
			gains := is.Access() > was.Access() && news[i].CanExceed(old)
			if gains || (access.Summary == review.Same && is != was) {
				return fmt.Sprintf("%s %s goes from %s to %s %s", call.Tool, call.Input.JSON(), was, is, old.When)
			}
		}
	}
	return ""
}

func TestOverlappingRulesNeverHideMoreAccess(t *testing.T) {
	for _, topic := range vocabularies {
		t.Run(topic.name, func(t *testing.T) {
			var calls []policy.Call
			for _, entry := range entries(topic.calls) {
				calls = append(calls, callOf(entry))
			}
			random, summaries := rand.New(rand.NewPCG(*accessSeed, 5)), map[review.Summary]int{}
			for range *accessPairs {
				documents := drawVersions(random, entries(topic.rules))
				w, err := Open(doc.Case{Version: doc.Version, Documents: documents})
				if err != nil {
					t.Fatal(err)
				}
				before := reviewableOf(w, "old.json", "new.json")
				after := reviewableOf(w, "new.json", "old.json")
				access := reviewer.Compare(before, after)
				if summaries[access.Summary]++; access.Summary.MayWiden() || documents[0].Text == documents[1].Text {
					continue
				}
				if fault := refute(access, before, after, calls); fault != "" {
					t.Errorf("%s, though %s: %s %s -> %s with %s", access.Summary, fault, documents[0].Scope, documents[0].Text, documents[1].Text, documents[2].Text)
				}
			}
			if t.Log(summaries); summaries[review.Same] == 0 || summaries[review.Narrower] == 0 {
				t.Error("nothing was put to the test")
			}
		})
	}
}

// reviewableOf returns the policy with one version in force, and not the other.
func reviewableOf(w *Workspace, version, other string) model.Reviewable {
	setup := w.opened().With(doc.Context{Baseline: other}, doc.View{}).Chosen()[0]
	return setup.Reviewable(w.opened().Find(version).File)
}
