package lint_test

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestCommandsSpeltLikeOtherRules(t *testing.T) {
	// Each row has a rule, and the code of its finding and the rule that its fix writes.
	for _, row := range [][3]string{
		{"+Bash(npx:acme:*)", "rule/colon-for-space", "Bash(npx acme:*)"},
		{"-Bash(git:push)", "rule/colon-for-space", "Bash(git push)"},
		{"?Bash(gh pr:merge *)", "rule/colon-for-space", "Bash(gh pr merge *)"},
		{"+Bash(npm:run:test:unit)", "rule/colon-for-space", "Bash(npm run test:unit)"},
		{"-Bash(rm:-rf:*)", "rule/colon-for-space", "Bash(rm -rf:*)"},
		{"+Bash(//home/dev/bin/notify:*)", "rule/double-slash", "Bash(/home/dev/bin/notify:*)"},
		{"-Bash(cat //etc/passwd)", "rule/double-slash", "Bash(cat /etc/passwd)"},
		{"+Bash(yarn test:unit)"}, {"+Bash(git show HEAD:a)"}, {"+Bash(C:/tools/a.exe *)"}, {"+Bash(PATH=a:b make)"},
		{"-Bash(run_in_background:true)"}, {"+Bash(taskkill //F //PID *)"}, {"+Bash(curl https://example.com/a)"},
	} {
		text := permissions(row[0])
		found := check(source(doc.ScopeProject, text))
		if row[1] == "" {
			if len(found) > 0 {
				t.Errorf("%s: got %s", row[0], found[0].Message)
			}
			continue
		}
		if len(found) != 1 || found[0].Code != row[1] || found[0].Fix.Apply(text) != permissions(row[0][:1]+row[2]) {
			t.Errorf("%s: got %+v, want %s with the fix %s", row[0], found, row[1], row[2])
		}
	}
}

func TestWaysRoundAskRulesAndThroughPowerShell(t *testing.T) {
	// Each row has rules, and the call or the remedy that their hint names.
	for _, row := range [][2]string{
		{"+Bash(git *) ¦ ?Bash(git push *)", "`git -C . push`"},
		{"+Bash(rm *) ¦ ?Bash(rm -rf *)", "`rm -fr build`"},
		{"+Bash(curl *) ¦ ?WebFetch(domain:a.example)", "`curl https://a.example/`"},
		{"+PowerShell ¦ -Bash(python *)", "`PowerShell(python *)` to `deny`"},
		{"+PowerShell(git *) ¦ ?Bash(git push:*)", "`PowerShell(git push:*)` to `ask`"},
		{"+PowerShell ¦ -Bash", "`PowerShell` to `deny`"},
		{"?Bash(git push *)"},
		{"+PowerShell(git *) ¦ -Bash(python *)"},
		{"+PowerShell ¦ -Bash(python *) ¦ -PowerShell(python *)"},
	} {
		got := ""
		for _, f := range check(source(doc.ScopeProject, permissions(strings.Split(row[0], " ¦ ")...))) {
			if f.Code == "rule/way-round" {
				got = f.Message
			}
		}
		if (got == "") != (row[1] == "") || !strings.Contains(got, row[1]) {
			t.Errorf("%s: got %q, want %s", row[0], got, row[1])
		}
	}
}
