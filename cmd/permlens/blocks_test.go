package main

import "testing"

func TestHighlightersLeaveTheSameExample(t *testing.T) {
	_, scenarios, err := readTests("testdata/highlighted.html")
	if err != nil || len(scenarios) != 4 {
		t.Fatalf("got %d examples (%v), want 4", len(scenarios), err)
	}
	for _, s := range scenarios {
		if documents := s.Case.Documents; len(documents) != 1 || documents[0].Text != `{"permissions": {"deny": ["Read(.env)"]}}` || len(s.Case.Expect) != 2 {
			t.Errorf("line %d: got %+v", s.Line, s.Case)
		}
	}
}
