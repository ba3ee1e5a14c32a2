package mcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Row is one server as the page shows it.
type Row struct {
	Name      string        `json:"name"`
	Place     finding.Place `json:"place"`
	Scope     doc.Scope     `json:"scope"`
	Transport string        `json:"transport"`
	// Target is the address or the command line.
	Target    string          `json:"target"`
	Status    Status          `json:"status"`
	Why       policy.Reason   `json:"why"`
	Variables []policy.Reason `json:"variables" ts:"nullable"`
	Prefix    string          `json:"prefix"`
	// Rules touch the server's tools, and Others is the decision for a tool that none of them
	// singles out. A server that is off has neither.
	Rules  []RuleRow `json:"rules"`
	Others *Others   `json:"others,omitempty"`
}

// RuleRow is a rule that touches a server.
type RuleRow struct {
	Text  string         `json:"text"`
	List  policy.Verdict `json:"list"`
	Place *finding.Place `json:"place,omitempty"`
	// Remark says why the rule does not get its way, if it does not.
	Remark string `json:"remark,omitempty"`
}

// Others is what becomes of a call of any other tool.
type Others struct {
	Verdict policy.Verdict `json:"verdict"`
	Summary string         `json:"summary"`
}

// Headline says in a sentence what becomes of the servers.
func (s *Registry) Headline() string {
	counts := map[Status]int{}
	for _, server := range s.Servers {
		counts[s.standingOf(server).Status]++
	}
	var phrases []string
	for _, each := range []struct {
		Status
		one, many string
	}{
		{Connects, "connects", "connect"},
		{Asks, "waits for approval", "wait for approval"},
		{Depends, "may or may not load", "may or may not load"},
		{Off, "is off", "are off"},
	} {
		switch n := counts[each.Status]; {
		case n == 1 && len(s.Servers) == 1:
			return fmt.Sprintf("The MCP server %s %s.", words.Code(s.Servers[0].Name), each.one)
		case n == 1:
			phrases = append(phrases, "1 "+each.one)
		case n > 1:
			phrases = append(phrases, words.Number(n)+" "+each.many)
		}
	}
	switch {
	case phrases == nil:
		return "Claude Code finds no MCP server here."
	case s.Omitted > 0:
		return fmt.Sprintf("Of the first %s, %s. Permlens leaves out the other %s.", words.Count(len(s.Servers), "MCP server"), words.And(phrases), words.Number(s.Omitted))
	}
	return fmt.Sprintf("Of %s, %s.", words.Count(len(s.Servers), "MCP server"), words.And(phrases))
}

// Table lays the servers out, with the verdicts that a policy gives their tools.
func (s *Registry) Table(judge policy.Policy) []Row {
	table := []Row{}
	for _, server := range s.Servers {
		standing := s.standingOf(server)
		row := Row{
			Name: server.Name, Place: server.Entry.File().Place(server.Entry.KeySpan()), Scope: server.Scope, Transport: server.Transport(),
			Target: server.target(), Status: standing.Status, Why: standing.why, Prefix: server.Prefix(), Rules: []RuleRow{},
		}
		if row.Status != Off {
			for _, r := range server.references() {
				row.Variables = append(row.Variables, because.Supports(codes.WhyServerVariable, r.at, r.effect()))
			}
			for _, r := range s.settings.Written {
				if isTouchedBy(row.Prefix, r) {
					row.Rules = append(row.Rules, s.ruleRow(r, row.Prefix, judge))
				}
			}
			decision := judge.Evaluate(policy.NewCall(row.Prefix+rules.OtherTool, "{}"))
			row.Others = &Others{decision.Verdict, decision.Summary}
		}
		table = append(table, row)
	}
	return table
}

func (s *Registry) ruleRow(r *rules.Rule, prefix string, judge policy.Policy) RuleRow {
	row := RuleRow{Text: r.Text, List: r.List}
	if r.At.Exists() {
		row.Place = new(r.At.Place())
	}
	if !slices.Contains(s.settings.Rules(r.List).All, r) {
		row.Remark = "Not in force: Claude Code does not load this rule."
	} else if strings.HasPrefix(r.Tool, prefix) && r.IsWholeTool() {
		if decision := judge.Evaluate(policy.NewCall(strings.ReplaceAll(r.Tool, "*", rules.OtherTool), "{}")); decision.Verdict != r.List {
			row.Remark = decision.Summary
		}
	}
	return row
}

func (s *Server) target() string {
	if s.isRemote() {
		return s.Entry.Get("url").Str()
	}
	var line []string
	for _, word := range s.argv() {
		text := word.Str()
		if text == "" || strings.ContainsAny(text, " \t\n") {
			text = shellquote.Word(text)
		}
		line = append(line, text)
	}
	return strings.Join(line, " ")
}
