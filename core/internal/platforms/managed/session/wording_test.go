package session

import "testing"

func TestTheTellingPartTellsTheSameAndNoMore(t *testing.T) {
	for text, want := range map[string]string{
		"":                "",
		"hunter2\nexit 1": "",
		"Permission to use list_mail has been denied.":    serverDenial,
		"Access to vault 7 HAS BEEN DENIED":               "has been denied",
		"The user Rejected it: ask Dana":                  "rejected",
		"url_not_allowed: https://intranet.example/plans": blockedAddress,
		"https://a.example was denied (url_not_allowed)":  "was denied url_not_allowed",
	} {
		got := TellingPart(text)
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
		if again := TellingPart("[left out] " + got + " [left out]"); again != got {
			t.Errorf("%q: beside a marker, %q reads as %q", text, got, again)
		}
	}
}
