package claudecode

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

const (
	denyEnv   = `{"permissions":{"deny":["Read(./.env)"]}}`
	hookInput = `{"hook_event_name":"PreToolUse","session_id":"7c1e","cwd":"/srv/shop","permission_mode":"plan","tool_name":"Read","tool_input":{"file_path":"/srv/shop/.env"}}`
)

func TestTheDocumentsTellTheFolder(t *testing.T) {
	for _, c := range []struct {
		set, other, want string
		verdict          policy.Verdict
	}{
		{"", "{}", "/home/dev/app assumed", policy.Ask},
		{"", hookInput, "/srv/shop from the log", policy.Deny},
		{"/opt", hookInput, "/opt ", policy.Ask},
		{"", recordWith(`"cwd":"/srv/shop"`), "/srv/shop from the workflow record", policy.Deny},
		{"", recordWith(`"cwd":"shop"`), "/home/dev/app assumed", policy.Ask},
	} {
		a := analysisOfFiles(doc.Context{Cwd: c.set}, "settings.json", denyEnv, "other.json", c.other)
		view, _ := a.session(struct{}{})
		advised, _ := a.Advise("/srv/shop/.env")
		if got := view.Cwd + " " + view.CwdRemark; got != c.want || advised.Verdict != c.verdict || a.Evaluate(advised.Call).Verdict != c.verdict {
			t.Errorf("got %s and %s, want %s and %s", got, advised.Verdict, c.want, c.verdict)
		}
	}
}

func TestARecordMadeBesideALogResumesItsSession(t *testing.T) {
	plan, _ := analysisOfFiles(doc.Context{}, "hook.json", hookInput).resumePlan(resumeParams{})
	if got, want := ResumeCommand(doc.Read(*plan.Draft), doc.Context{}), "cd /srv/shop && claude --resume 7c1e --permission-mode plan"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHeadlines(t *testing.T) {
	for _, c := range []struct{ settings, other, want string }{
		{`{"permissions":{}}`, "{}", "No rule is in force, so calls are left to the mode `default`."},
		{denyEnv, "{}", "1 deny rule is in force, in the mode `default`."},
		{`{"permissions":{"deny":["Edit"],"ask":[],"allow":["Read","Bash"]}}`, "{}", "1 deny rule and 2 allow rules are in force, in the mode `default`."},
		{denyEnv, hookInput, "The log has one call, of `Read`. By these settings, it is denied: the deny rule `Read(./.env)` covers `.env`."},
	} {
		if got := analysisOfFiles(doc.Context{}, "settings.json", c.settings, "other.json", c.other).Headline(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestADroppedFileIsToldBeforeAnyAnswer(t *testing.T) {
	a := analysisOfFiles(doc.Context{}, "settings.json", strings.Replace(denyEnv, "]", ",]", 1))
	for _, call := range []string{".env", "make"} {
		advised, _ := a.Advise(call)
		if got := cmp.Or(advised.Headline, advised.Summary); strings.Count(got, "does not load") != 1 || !strings.HasPrefix(got, "`settings.json` does not load") {
			t.Errorf("%s: got %s", call, got)
		}
	}
}

func TestARelativeDenyNamesAllThatItReaches(t *testing.T) {
	a := analysisOfFiles(doc.Context{Cwd: "/app"}, "settings.json", `{"permissions":{"deny":["Read(./.env)"],"additionalDirectories":["/lib","//srv"]}}`)
	advised, _ := a.Advise("/srv/.env")
	for _, want := range []string{"outside the working directory and `additionalDirectories`", "`//srv` adds nothing: write `/srv`."} {
		if !slices.ContainsFunc(advised.Reasons, func(r policy.Reason) bool { return strings.Contains(r.Message, want) }) {
			t.Errorf("no reason says %q: %v", want, advised.Reasons)
		}
	}
}
