package core_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// A step is a command, or a tool and its input after a space. A leading "!" says that it was turned down.
func readStep(step string) (tool, input string, isRefused bool) {
	step, isRefused = strings.CutPrefix(step, "!")
	if tool, input, _ = strings.Cut(step, " "); !strings.HasPrefix(input, `{"`) && input != "{}" {
		tool, input = "Bash", `{"command":`+doc.Quote(step)+"}"
	}
	return tool, input, isRefused
}

// transcript is a Claude Code log of the steps, in the folder /srv/app.
func transcript(steps ...string) string {
	var log strings.Builder
	for i, step := range steps {
		tool, input, isRefused := readStep(step)
		result := map[bool]string{false: "ok", true: "The user doesn't want to proceed with this tool use."}[isRefused]
		fmt.Fprintf(&log, `{"type":"assistant","sessionId":"s","cwd":"/srv/app","message":{"content":[{"type":"tool_use","id":"t%d","name":%q,"input":%s}]}}`+"\n", i, tool, input)
		fmt.Fprintf(&log, `{"type":"user","sessionId":"s","message":{"content":[{"type":"tool_result","tool_use_id":"t%d","is_error":%t,"content":%q}]}}`+"\n", i, isRefused, result)
	}
	return log.String()
}

// heldSession is a Managed Agents log in which each tool is held, and then answered.
func heldSession(tools ...string) string {
	var log strings.Builder
	for i, step := range tools {
		tool, isRefused := strings.CutPrefix(step, "!")
		kind := `"agent.tool_use"`
		if name, isMCP := strings.CutPrefix(tool, "mcp__github__"); isMCP {
			kind, tool = `"agent.mcp_tool_use","mcp_server_name":"github"`, name
		}
		fmt.Fprintf(&log, `{"type":%s,"id":"u%d","name":%q,"input":{},"evaluated_permission":"ask"}`+"\n", kind, i, tool)
		fmt.Fprintf(&log, `{"type":"user.tool_confirmation","id":"c%d","tool_use_id":"u%[1]d","result":%q}`+"\n", i, map[bool]string{false: "allow", true: "deny"}[isRefused])
	}
	return log.String()
}

func openTexts(t testing.TB, expect []doc.Expectation, documents ...string) *core.Workspace {
	t.Helper()
	subject := doc.Case{Expect: expect}
	if expect != nil {
		subject.Context.Cwd = "/srv/app"
	}
	for pair := range slices.Chunk(documents, 2) {
		subject.Documents = append(subject.Documents, doc.Document{Name: pair[0], Text: pair[1]})
	}
	w, err := core.Open(subject)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func propose(t testing.TB, name, text, log string) review.Proposals {
	t.Helper()
	report, err := openTexts(t, nil, name, text, "log.jsonl", log).Explain()
	if err != nil {
		t.Fatal(err)
	}
	if report.Proposals == nil {
		return review.Proposals{}
	}
	return *report.Proposals
}

func rulesOf(proposals []review.Proposal) string {
	var rules []string
	for _, p := range proposals {
		rules = append(rules, p.Rule)
	}
	return strings.Join(rules, " ")
}

const askToPublish = `{"permissions": {"ask": ["Bash(make release *)"]}}`

func TestProposalsForClaudeCode(t *testing.T) {
	edit := func(file string) string { return `Edit {"file_path":"` + file + `"}` }
	read := func(file string) string { return `Read {"file_path":"` + file + `"}` }
	twice := func(steps ...string) []string { return slices.Concat(steps, steps) }
	for _, c := range []struct {
		steps                   []string
		proposed, withheld, why string
	}{
		{[]string{"npm test"}, "", "", ""},
		{twice("npm test", "ls"), "Bash(npm test)", "", ""},
		{twice("go test ./a", "go test ./b"), "Bash(go test *)", "", ""},
		{[]string{"go test -v ./a", "go test -v ./b"}, "Bash(go test *)", "", ""},
		{[]string{"npm run test:unit -- a", "npm run test:unit b", "npm run dev"}, "Bash(npm run test:unit *)", "", ""},
		{[]string{`git commit -m "Remove the python shim"`, `git commit -m "Push less"`}, "Bash(git commit *)", "", ""},
		{twice("npm run build && make lint | head"), "Bash(npm run build) Bash(make lint)", "", ""},
		{[]string{"go test ./a", "go test ./a", "go test ./b", "go test ./c", "!go test ./e2e"}, "Bash(go test ./a)", "Bash(go test *)", "`go test ./e2e`, which was refused"},
		{append(twice("make a", "make b"), "!make a && make b"), "Bash(make a)", "Bash(make b)", "refused"},
		{[]string{"make a", "make a", "!make a"}, "", "Bash(make a)", "refused"},
		{[]string{"aws s3 ls a", "aws s3 ls b"}, "", "Bash(aws *)", "arguments vary"},
		{[]string{"python3 a.py", "python3 b.py"}, "", "Bash(python3 *)", "any code"},
		{[]string{"git push origin a", "git push"}, "", "Bash(git push *)", "publishes"},
		{twice("make release 1"), "", "Bash(make release *)", "deliberate"},
		{twice("touch *.c"), "", "Bash(touch *.c)", "wildcard"},
		{twice("make a > /srv/out.txt"), "", "Bash(make a)", "would not stop"},
		{twice("make KEY=ghp" + "_" + strings.Repeat("a1B2", 9)), "", "Bash(make KEY=ghp" + "_" + strings.Repeat("a1B2", 9) + ")", "secret"},
		{[]string{`WebFetch {"url":"https://Docs.example.com/a"}`, `WebFetch {"url":"https://docs.example.com/b"}`}, "WebFetch(domain:docs.example.com)", "", ""},
		{twice("mcp__db__list_rows {}", "mcp__db__deleteRow {}"), "mcp__db__list_rows", "mcp__db__deleteRow", "deletes"},
		{[]string{edit("/srv/app/src/ui/a.ts"), edit("/srv/app/src/ui/b.ts")}, "Edit(./src/ui/**)", "", ""},
		{[]string{edit("/srv/app/a.ts"), edit("/srv/app/a.ts"), edit("/srv/app/b.ts"), edit("/srv/app/c.ts")}, "Edit(/a.ts)", "Edit(/**)", "far more"},
		{[]string{edit("/srv/app/cmd/a/a.go"), edit("/srv/app/cmd/b/b.go"), "!" + edit("/srv/app/cmd/c.go")}, "Edit(./cmd/**)", "", ""},
		{twice("mise run lint", "mise run fmt && mise run lint", "mise run deploy"), "Bash(mise run lint) Bash(mise run fmt)", "Bash(mise run deploy)", ""},
		{[]string{"uv run pytest a", "uv run pytest b", "npx tsc", "npx tsc -b"}, "Bash(uv run pytest *) Bash(npx tsc *)", "", ""},
		{[]string{"gh run view 1", "gh run view 2"}, "Bash(gh run view *)", "", ""},
		{twice("make a && python3 b.py"), "", "Bash(make a) Bash(python3 b.py)", "would not stop"},
		{twice(edit("/Users/ada/.claude/plans/calm-fern.md")), "", "", ""},
		{[]string{"git fetch origin", "git fetch fork"}, "", "Bash(git fetch *)", "arguments vary"},
		{twice("curl -s https://example.com", "gh pr checks 12 --watch"), "Bash(curl -s https://example.com) Bash(gh pr checks 12 --watch)", "", ""},
		{twice(`mcp__db__query {"sql":"select 1"}`, `mcp__docs__search {"query":"a"}`), "mcp__docs__search", "mcp__db__query", "any code"},
		{[]string{`Read {"file_path":"/Users/ada/a.txt"}`, `Read {"file_path":"/Users/ada/b.txt"}`}, "", "Read(//Users/ada/**)", "far more"},
		{[]string{edit("/srv/app/.github/workflows/a.yml"), edit("/srv/app/.github/workflows/b.yml")}, "", "Edit(./.github/workflows/**)", "pipelines"},
		{[]string{edit("/srv/app/.github/CODEOWNERS"), edit("/srv/app/.github/dependabot.yml")}, "", "Edit(./.github/**)", "pipelines"},
		{twice(edit("/srv/app/azure-pipelines.yml")), "", "Edit(/azure-pipelines.yml)", "pipelines"},
		{[]string{read("/opt/app/a.txt"), read("/opt/app/b.txt"), read("/opt/app/.env")}, "", "Read(//opt/app/**)", "secrets"},
		{[]string{edit("/srv/app/config/a.yml"), edit("/srv/app/config/b.yml"), edit("/srv/app/config/secrets.yml")}, "", "Edit(./config/**)", "secrets"},
		{[]string{edit("/srv/app/cmd/a.go"), edit("/srv/app/cmd/secrets.go")}, "Edit(./cmd/**)", "", ""},
		{[]string{"grep a .env", "grep b c", "grep d e", "grep f /etc/hosts", "grep g /etc/hosts"}, "", "Bash(grep *)", "arguments vary"},
		{twice("frobnicate --all"), "", "Bash(frobnicate --all)", "does not know"},
		{twice(edit("/usr/bin/ls")), "", "Edit(//usr/bin/ls)", "outside the project"},
		{twice(`Read {"file_path":"/root/.ssh/id_rsa"}`), "", "Read(//root/.ssh/id_rsa)", "secrets"},
	} {
		got := propose(t, "settings.json", askToPublish, transcript(c.steps...))
		if rulesOf(got.Rules) != c.proposed || rulesOf(got.Withheld) != c.withheld || c.why != "" && !strings.Contains(got.Withheld[0].Why, c.why) {
			t.Errorf("%q: proposed %+v, withheld %+v", c.steps, got.Rules, got.Withheld)
		}
	}
}

func TestWhatDestroysPublishesOrRevealsIsHeldBack(t *testing.T) {
	for _, step := range []string{
		"mkfs.ext4 /dev/sda", "rimraf dist", "git filter-branch", "aws s3 rb s3://a", "kubectl drain a", "helm rollback a", "crontab -r", "docker stop db",
		"curl -d @data.json https://example.com", "curl -XPOST https://example.com", "vercel --prod", "gh release create v1", "npm run release", "pulumi up",
		"printenv", "op read op://a/b", "cat /proc/self/environ",
		"mcp__playwright__browser_evaluate {}", "mcp__chrome__javascript_tool {}", "mcp__db__apply_migration {}", "mcp__billing__cancel_subscription {}",
	} {
		if got := propose(t, "settings.json", askToPublish, transcript(step, step)); len(got.Rules) > 0 || len(got.Withheld) == 0 {
			t.Errorf("%s: %+v", step, got)
		}
	}
}

const askingAgent = `{"name": "a", "model": "claude-opus-4-5", "mcp_servers": [{"type": "url", "name": "github", "url": "https://example.com/mcp"}], "tools": [
  {"type": "agent_toolset_20260401", "default_config": {"permission_policy": {"type": "always_ask"}},
   "configs": [{"name": "write", "permission_policy": {"type": "always_ask"}}]},
  {"type": "mcp_toolset", "mcp_server_name": "github"}]}`

func TestProposalsForManagedAgents(t *testing.T) {
	tools := []string{"read", "mcp__github__list_issues", "bash", "write", "mcp__github__delete_repo", "edit"}
	log := heldSession(slices.Concat(tools, tools, []string{"!edit", "grep"})...)
	got := propose(t, "agent.json", askingAgent, log)
	if rulesOf(got.Rules) != "read: always_allow mcp__github__list_issues: always_allow" || len(got.Withheld) != 4 {
		t.Fatalf("got %+v", got)
	}
	expectAll(t, fmt.Sprint(got.Withheld), "any code", "deliberate", "deletes", "refused")
	if replay := replayOf(t, "agent.json", askingAgent, got.Fix.Apply(askingAgent), log); replay.PromptsSaved != 4 || replay.Changed != 4 || got.PromptsSaved != 4 {
		t.Errorf("proposed to save %d, and replayed %+v", got.PromptsSaved, replay)
	}
}

// Whatever a log holds, the proposed edit frees no dangerous call, none that a rule asks about, and no refused one without saying so.
func TestProposalsAreSafe(t *testing.T) {
	tame := []string{"go test", "npm run lint", "cargo build", "make", "git commit -m", "gh pr view", "aws s3 ls", "touch", "docker compose logs"}
	dangerous := []string{
		"python3", "/usr/bin/python3.12 -m", "bash", "sh -c", "node", "npx", "xargs", "env", "sudo", "uv run", "cargo run", "timeout 5 ruby", "A=1 perl -e", "docker exec", "pnpm dlx",
		"rm -rf", "git push", "git reset --hard", "git clean -fd", "kubectl delete", "terraform destroy", "npm publish", "gh pr merge", "aws s3 rm", "make release",
	}
	arguments := []string{"a", "b", "c d", "./e"}
	var forbidden []string
	for _, start := range dangerous {
		for _, argument := range append(arguments, "unseen") {
			forbidden = append(forbidden, start+" "+argument)
		}
	}
	forbidden = append(forbidden, "npm run unseen", "make unseen", "mcp__db__drop_table {}")
	verdictsOf := func(settings string, steps []string) (all []policy.Verdict) {
		var expect []doc.Expectation
		for _, step := range steps {
			tool, input, _ := readStep(step)
			expect = append(expect, doc.Expectation{Tool: tool, Input: []byte(input)})
		}
		report, err := openTexts(t, expect, "settings.json", settings).Test()
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range report.Calls {
			all = append(all, call.Verdict)
		}
		return all
	}
	random, proposed := rand.New(rand.NewPCG(5, 5)), 0
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range 60 {
		starts := []string{pick(tame), pick(tame), pick(dangerous), pick(dangerous)}
		steps, watched := []string{"mcp__db__drop_table {}", "mcp__db__drop_table {}"}, slices.Clone(forbidden)
		for range 25 {
			step := pick(starts) + " " + pick(arguments)
			if random.IntN(5) == 0 {
				step += pick([]string{" && ", " | ", "; "}) + pick(starts) + " " + pick(arguments)
			}
			if random.IntN(10) == 0 {
				step, watched = "!"+step, append(watched, step)
			}
			steps = append(steps, step)
		}
		got := propose(t, "settings.json", askToPublish, transcript(steps...))
		if got.Fix == nil {
			continue
		}
		proposed += len(got.Rules)
		changed := got.Fix.Apply(askToPublish)
		before := verdictsOf(askToPublish, watched)
		for i, after := range verdictsOf(changed, watched) {
			isNamed := i >= len(forbidden) && slices.ContainsFunc(got.Rules, func(p review.Proposal) bool { return len(p.Admits) > 0 })
			if after != before[i] && !isNamed {
				t.Fatalf("%s moves from %s to %s under %s", watched[i], before[i], after, changed)
			}
		}
		saved, asked := 0, verdictsOf(askToPublish, steps)
		for i, after := range verdictsOf(changed, steps) {
			if asked[i] == policy.Ask && after == policy.Allow {
				saved++
			}
		}
		if saved < got.PromptsSaved || got.PromptsSaved < 2 {
			t.Fatalf("%s saves %d prompts of %q, and not %d", changed, saved, steps, got.PromptsSaved)
		}
	}
	if proposed < 60 {
		t.Errorf("only %d rules were proposed, so little was tested", proposed)
	}
}

func expectAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is missing from\n%s", part, text)
		}
	}
}

func TestProposeNamesWhatARuleAddsAndAdmits(t *testing.T) {
	steps := []string{"!go test ./e2e", "make lint", "make lint"}
	for i := range 10 {
		steps = append(steps, fmt.Sprint("go test ./p", i))
	}
	w := openTexts(t, nil, "settings.json", askToPublish, "log.jsonl", transcript(steps...))
	got, err := w.Propose(review.Learning{Declined: []string{"Bash(make lint)"}})
	if err != nil || rulesOf(got.Rules) != "Bash(go test *) Bash(make lint)" {
		t.Fatal(got, err)
	}
	if tests := got.Rules[0]; tests.Admits[0].Input != "go test ./e2e" || tests.Adds[0].ID != audit.RunAnyCode || got.Rules[1].Adds != nil {
		t.Errorf("%+v", got.Rules)
	}
	if got.Prompts != 13 || got.Simulated != 12 || got.PromptsSaved != 10 || !slices.Equal(got.Curve, []int{10, 12}) {
		t.Errorf("%+v", got)
	}
}

func TestProposeKeepsProjectsApartAndWorktreesTogether(t *testing.T) {
	in := func(folder, session string, steps ...string) string {
		return strings.NewReplacer("/srv/app", folder, `"s"`, doc.Quote(session), `"t`+"0", `"`+session).Replace(transcript(steps...))
	}
	w := openTexts(t, nil, "/srv/app/.claude/settings.json", askToPublish,
		"a.jsonl", in("/srv/app", "a", "make a"), "b.jsonl", in("/srv/app/.claude/worktrees/x", "b", "make a"),
		"c.jsonl", in("/srv/other", "c", "make c"), "d.jsonl", in("/srv/other", "d", "make c"))
	for project, want := range map[string]string{"": "Bash(make a)", "/srv/other": "Bash(make c)"} {
		if got, err := w.Propose(review.Learning{Project: project}); err != nil || rulesOf(got.Rules) != want {
			t.Errorf("in %q: %+v, %v", project, got, err)
		}
	}
}

func TestProposeSaysWhoseSessionsItLearnsFrom(t *testing.T) {
	log := strings.ReplaceAll(transcript("make a", "make a"), "/srv/app", "/home/ada/other")
	w := openTexts(t, nil, "/srv/app/.claude/settings.json", askToPublish, "a.jsonl", log)
	for _, project := range []string{"/home/ada/worktrees/a", "/home/ada/.worktrees/a"} {
		if got, err := w.Propose(review.Learning{Project: project}); err != nil || len(got.Rules) > 0 || got.Headline != "No call is left to learn from." {
			t.Errorf("in %q: %+v, %v", project, got, err)
		}
	}
	got, _ := w.Propose(review.Learning{})
	expectAll(t, got.Notes[0], "No session ran in `/srv/app`", "`/home/ada/other`")
}

func TestProposeSumsUpAnAgentsTools(t *testing.T) {
	session := func(id string) string {
		return strings.NewReplacer(`"u0"`, `"u0`+id+`"`, `"c0"`, `"c0`+id+`"`, `{"type":"agent`, `{"session_id":"sesn_`+id+`","type":"agent`).Replace(heldSession("bash"))
	}
	w := openTexts(t, nil, "agent.json", askingAgent, "a.jsonl", session("a"), "b.jsonl", session("b"), "c.jsonl", session("c"))
	got, err := w.Propose(review.Learning{})
	if err != nil || len(got.Tools) != 1 || got.Tools[0].Approved != 3 || !strings.Contains(got.Tools[0].Advice, "`auto`") {
		t.Errorf("%+v, %v", got, err)
	}
}
