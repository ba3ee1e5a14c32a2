package main

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestStarOut(t *testing.T) {
	long := "Winter" + "196lsfu7"
	s := secretsOf(doc.Case{Documents: []doc.Document{{Text: `{"password":"` + long + `","pw":"é\"1","secret":"a1b","env":{"ORG":"acme-corp-1"}}`}}})
	for line, want := range map[string]string{
		"x" + long + "y":                           "x**************y",
		`é"1 é\"1 é\\\"1`:                          "*** **** ******",
		"a1b -pa1b a1bc acme-corp-1":               "*** -p*** a1bc acme-corp-1",
		"Winter\x1b[7m196\x1b[0mlsfu7":             "******\x1b[7m***\x1b[0m*****",
		"`-p" + long[:9] + "…` is allowed":         "`-p*********…` is allowed",
		"…" + long[4:] + " x":                      "…********** x",
		"…" + long[2:11] + "…":                     "…*********…",
		long[:5] + "[…3 characters…]" + long[8:]:   "*****[…3 characters…]******",
		"Winter is no secret, nor is this… at all": "Winter is no secret, nor is this… at all",
		strings.Repeat("…", 3) + "]…[…":            "………]…[…",
	} {
		if got := s.starOut(line); got != want {
			t.Errorf("%q became %q, want %q", line, got, want)
		}
	}
}
