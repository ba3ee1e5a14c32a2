package agent

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

func compare(before, after string) review.Access {
	return reviewer.Compare(read("old.json", before), read("new.json", after))
}

func TestAccess(t *testing.T) {
	asking := `,"default_config":{` + ask + `}`
	request := func(agent, rest string) string {
		return `{"agent":{"type":"agent_with_overrides",` + agent + `},"environment_id":"env_1"` + rest + `}`
	}
	for _, c := range []struct{ before, after, want string }{
		{body(builtin(""), crm("")), body(crm(asking), builtin(`,"configs":[{"name":"bash","enabled":true}]`)), "same"},
		{body(fetch(`"allowed_domains":["a.example"]`)), body(fetch(`"allowed_domains":["docs.a.example","A.example/"]`)), "same"},
		{body(builtin(asking)), body(builtin(asking + `,"configs":[{"name":"read",` + allow + `},{"name":"bash",` + auto + `}]`)), "wider: bash ask depends, read ask allow"},
		{body(builtin(asking)), body(builtin(asking), crm("")), "wider: mcp__crm__delete_record deny ask"},
		{body(crm(`,"configs":[{"name":"drop","enabled":false}]`)), body(crm("")), "wider: mcp__crm__drop deny ask"},
		{body(fetch(`"allowed_domains":["docs.a.example"]`)), body(fetch(`"allowed_domains":["a.example"]`)), "wider: web_fetch deny ask"},
		{body(fetch(`"blocked_domains":["a.example"]`)), body(fetch(`"allowed_domains":["a.example"]`)), "mixed: web_fetch deny ask, web_fetch ask deny"},
		{body(refund, crm("")), body(crm("")), "narrower: refund allow deny"},
		{body(crm("")), strings.Replace(body(crm("")), "crm.example", "other.example", 1), "unknown"},
		{`{"tools":[` + crm("") + `]}`, body(crm("")), "unknown"},
		{body(fetch(`"allowed_domains":["a.example"]`)), body(fetch(`"allowed_domains":["a.example","b.example."]`)), "unknown"},
		{body(fetch(`"allowed_domains":["*.a.example"]`)), body(fetch(`"allowed_domains":["b.example"]`)), "unknown"},
		{body(fetch(`"allowed_domains":["*.a.example"]`)), body(fetch(`"enabled":true`)), "unknown"},
		{body(fetch(`"allowed_domains":["*.a.example"]`), refund), body(fetch(`"allowed_domains":["*.a.example"]`)), "narrower: refund allow deny"},
		{request(`"id":"agent_1"`, ""), request(`"id":"agent_1","system":"Be brief."`, `,"title":"a"`), "same"},
		{request(`"id":"agent_1"`, ""), request(`"id":"agent_2"`, ""), "unknown"},
		{request(`"id":"agent_1","version":1`, ""), request(`"id":"agent_1","version":2`, ""), "unknown"},
		{request(`"id":"agent_1"`, ""), request(`"id":"agent_1"`, `,"vault_ids":["vlt_1"]`), "unknown"},
		{request(`"id":"agent_1"`, ""), strings.Replace(request(`"id":"agent_1"`, ""), "env_1", "env_2", 1), "unknown"},
		{body(refund, `"./a.json"`), body(refund, `"./b.json"`), "unknown"},
		{body(crm("")), body(crm(`,"default_config":{"permission_policy":{"type":"always_deny"}}`)), "unknown"},
		{`{"a":` + body(refund) + `,"b":` + body(refund) + `}`, `{"a":` + body(refund) + `,"b":` + body(refund, builtin("")) + `}`, "wider"},
	} {
		access := compare(c.before, c.after)
		var changes []string
		for _, change := range access.Changes {
			changes = append(changes, fmt.Sprint(change.Call.Tool, " ", change.Before, " ", change.After))
		}
		if got := strings.TrimSuffix(string(access.Summary)+": "+strings.Join(changes, ", "), ": "); got != c.want {
			t.Errorf("%s\n%s\n got %s\nwant %s", c.before, c.after, got, c.want)
		}
		if access.Summary == review.Unknown && len(access.Doubts)+len(access.Unseen) == 0 {
			t.Errorf("%s: unknown, with no reason", c.after)
		}
	}
}

func TestAFinalDotBlocksNoFetch(t *testing.T) {
	for _, list := range domainLists {
		p := read("agent.json", body(fetch(`"`+list+`":["a.example."]`)))
		if call, _ := p.ReadCall("https://a.example/"); p.Evaluate(call).Verdict != policy.Ask {
			t.Errorf("%s: %s", list, p.Evaluate(call).Summary)
		}
	}
}

func TestMoreAccessIsNeverSameOrNarrower(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	settings := func() string {
		return pick(`"enabled":null`, `"enabled":true`, `"enabled":false`) + pick("", ","+ask, ","+allow, ","+auto)
	}
	host := func() string { return pick("a.example", "docs.a.example", "b.example", "example.net") }
	draws := []func() string{
		settings, settings, settings, settings, settings,
		func() string {
			return pick("", fmt.Sprintf(`,"%s":["%s"]`, pick(domainLists...), host()))
		},
		func() string { return pick("find", "delete_record") },
	}
	write := func(parts []string) string {
		return body(
			builtin(fmt.Sprintf(`,"default_config":{%s},"configs":[{"name":"bash",%s},{"name":"web_fetch",%s%s}]`, parts[0], parts[1], parts[2], parts[5])),
			crm(fmt.Sprintf(`,"default_config":{%s},"configs":[{"name":"%s",%s}]`, parts[3], parts[6], parts[4])))
	}
	for range 500 {
		var parts []string
		for _, draw := range draws {
			parts = append(parts, draw())
		}
		before := write(parts)
		for range 2 {
			i := random.IntN(len(parts))
			parts[i] = draws[i]()
		}
		old, changed := read("old.json", before), read("new.json", write(parts))
		summary := reviewer.Compare(old, changed).Summary
		for _, typed := range []string{"ls", "read a", "crm.find", "crm.delete_record", "crm.other", "https://x." + host(), "https://" + host(), "https://c.example"} {
			call, _ := old.ReadCall(typed)
			was, is := old.Evaluate(call).Verdict, changed.Evaluate(call).Verdict
			if is.Access() > was.Access() && !summary.MayWiden() || is != was && summary == review.Same || summary == review.Unknown {
				t.Fatalf("%s, though %s goes from %s to %s:\n%s\n%s", summary, typed, was, is, before, write(parts))
			}
		}
	}
}
