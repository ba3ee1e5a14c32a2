package core_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/review"
)

func allowing(rules string) string {
	list, _ := json.Marshal(strings.Split(rules, "; "))
	return `{"permissions":{"allow":` + string(list) + `}}`
}

func tidy(t *testing.T, text string) review.Tidied {
	t.Helper()
	tidied, err := openTexts(t, nil, "settings.json", text).Tidy("settings.json")
	if err != nil {
		t.Fatal(err)
	}
	return tidied
}

func TestTidyRemovesOnlyWhatChangesNoVerdict(t *testing.T) {
	const all = ""
	for rules, kept := range map[string]string{
		"Bash(git log -1); Bash(git *); Bash(make); Bash(make)": "Bash(git *); Bash(make)",
		"Bash(npm test *); Bash(npm test:*)":                    "Bash(npm test *)",
		"Edit(./src/**); Edit(./src/a)":                         "Edit(./src/**)",
		"mcp__db; mcp__db__list":                                "mcp__db",
		"WebFetch(domain:*.a.com); WebFetch(domain:b.a.com)":    "WebFetch(domain:*.a.com)",
		"Bash(ls); Write(src/**)":                               "Bash(ls)",

		"WebFetch; WebFetch(domain:a.com)":      all, // The domain opens its host in the sandbox.
		"Read; Read(//etc/**)":                  all, // The path allows `cat /etc/hosts`.
		"Edit(/src/**); Edit(./src/a)":          all, // In user settings, `/src` is not the project's.
		"Read(//home/**); Read(~/notes/**)":     all, // The home folder is not known.
		"Bash(make *); Bash(make a && make $B)": all, // No wildcard allows a variable.
	} {
		text := allowing(rules)
		want := text
		if kept != all {
			want = allowing(kept)
		}
		if fix := tidy(t, text).Fix; fix != nil {
			text = fix.Apply(text)
		}
		if text != want {
			t.Errorf("%s became %s", rules, text)
		}
	}
}

func TestTidySaysWhatChangesInAuto(t *testing.T) {
	tidied := tidy(t, allowing("Bash(python3 *); Bash(python3 check.py)"))
	if len(tidied.Removed) != 1 || len(tidied.Notes) != 1 {
		t.Fatalf("%+v", tidied)
	}
	expectAll(t, tidied.Notes[0], "`auto`", "1 removed rule")
}

func TestTidyOnlyOffersSecretsAndDeadDenies(t *testing.T) {
	token := "ghp" + "_" + strings.Repeat("a1B2", 9)
	text := `{"permissions":{"allow":["Bash(gh auth login --with-token ` + token + `)"],"deny":["Write(.env)"]}}`
	tidied := tidy(t, text)
	if tidied.Fix != nil || len(tidied.Offers) != 2 || tidied.Offers[0].Cause != review.Secret || tidied.Offers[1].Cause != review.DeadDeny {
		t.Fatalf("%+v", tidied)
	}
	expectAll(t, tidied.Offers[1].Fix.Apply(text), `"deny":["Edit(.env)"]`)
}
