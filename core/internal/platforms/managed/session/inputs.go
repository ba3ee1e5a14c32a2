package session

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// An inputReport is what came of checking the calls' inputs against their tools' schemas.
type inputReport struct {
	// misfits has a finding for each tool and fault, and skips one for each tool and cause.
	misfits, skips tally[toolAndText]
	// skipped counts the calls behind skips.
	skipped int
}

type toolAndText struct{ tool, text string }

// calledServers returns the MCP servers that the log has calls of.
func (s *Session) calledServers() []agent.Server {
	var servers []agent.Server
	index, seen := map[string]int{}, map[string]bool{}
	for _, c := range s.calls {
		if !c.is(mcpUse) || seen[c.Call.Tool] {
			continue
		}
		seen[c.Call.Tool] = true
		name := c.use.Get("mcp_server_name").Str()
		if _, isKnown := index[name]; !isKnown {
			index[name] = len(servers)
			servers = append(servers, agent.Server{Name: name})
		}
		server := &servers[index[name]]
		server.Tools = append(server.Tools, c.use.Get("name").Str())
	}
	return servers
}

// HasMCPCalls reports whether the log has a call that a server's list could speak for.
func (s *Session) HasMCPCalls() bool {
	return slices.ContainsFunc(s.calls, func(c *call) bool { return c.is(mcpUse) })
}

// Uses reports whether a list serves for the calls whose agent is not in the case.
func (s *Session) Uses(list agent.ToolList) bool {
	lacksAgent := func(c *call) bool { return c.is(mcpUse) && c.setting == nil }
	return s.catalog.Uses(list) && slices.ContainsFunc(s.calls, lacksAgent)
}

// checkInput goes by the call's agent. Without that, a server's list still has the schema of an MCP tool.
func (s *Session) checkInput(c *call) agent.InputCheck {
	switch {
	case c.setting != nil:
		return c.setting.agent.CheckInput(c.Call)
	case c.is(mcpUse):
		return s.catalog.CheckMCPInput(c.use.Get("mcp_server_name").Str(), c.use.Get("name").Str(), c.Call.Input)
	case c.is(customUse):
		return agent.NotChecked(codes.WhyNoAgent, doc.Value{}, "Add the configuration of the agent that made the call, which has the tool's `input_schema`.")
	}
	return agent.InputCheck{}
}

// fit is nil where the call's input is not checked.
func (s *Session) fit(row *timeline.Row) *policy.Fit {
	check := s.checkInput(s.byID[row.ID])
	if !check.Schema.Exists() {
		return nil
	}
	fit := &policy.Fit{Fits: len(check.Faults) == 0}
	for _, fault := range check.Faults {
		fit.Reasons = append(fit.Reasons, because.At(policy.Decides, codes.WhyInputMisfit, &fault.Place, fault.Message))
	}
	return fit
}

func (s *Session) checkInputs() {
	s.catalog = agent.NewCatalog(s.agents.Lists, s.calledServers())
	for _, c := range s.calls {
		check := s.checkInput(c)
		switch {
		case len(check.Faults) > 0 && len(s.inputs.misfits.findings) <= doc.MaxFindings:
			s.inputs.addMisfit(c, check)
		case check.Unchecked != nil && s.isSurprising(*check.Unchecked):
			s.inputs.addSkip(c, *check.Unchecked)
		}
	}
}

// isSurprising reports whether the user may take an unchecked input for checked. One who brought
// no schema for it will not, and finds the cause in the call's own story.
func (s *Session) isSurprising(unchecked policy.Reason) bool {
	switch unchecked.Code {
	case codes.WhyNoList.ID:
		return len(s.agents.Lists) > 0
	case codes.WhyNoAgent.ID:
		return len(s.agents.Lists) > 0 || len(s.agents.All) > 0
	case codes.WhyUnknownTool.ID:
		return false // The call's verdict says so already.
	}
	return true
}

func (r *inputReport) addMisfit(c *call, check agent.InputCheck) {
	fault := check.Faults[0]
	r.misfits.add(toolAndText{c.Call.Tool, fault.Message}, func() finding.Finding {
		f := codes.SessionInputMisfit.At(c.Call.Input.Place(), "The input of %s does not fit its schema, which no permission policy checks. %s", c.name(), fault.Message)
		f.Place = fault.Place
		return f.WithNote(check.Schema.File().Place(check.Schema.KeySpan()), "This is the schema.")
	})
}

func (r *inputReport) addSkip(c *call, unchecked policy.Reason) {
	r.skipped++
	if len(r.skips.findings) > doc.MaxFindings {
		return
	}
	r.skips.add(toolAndText{c.Call.Tool, unchecked.Code}, func() finding.Finding {
		f := codes.SessionInputUnchecked.At(c.use.part("name").Place(), "%s: %s", c.name(), unchecked.Message)
		if unchecked.Place != nil {
			f = f.WithNote(*unchecked.Place, "This is the cause.")
		}
		return f
	})
}

// notes says how many inputs went unchecked, and why the first did.
func (r *inputReport) notes() []string {
	if r.skipped == 0 {
		return nil
	}
	return []string{"The schema check has no answer for " + words.Count(r.skipped, "call") + ". " + r.skips.findings[0].Message}
}

// inputReasons tell of the schema check of a call whose agent is not in the case. With an agent, its decision does.
func (s *Session) inputReasons(c *call) []policy.Reason {
	check := s.checkInput(c)
	switch {
	case check.Unchecked != nil:
		reason := *check.Unchecked
		if reason.Place == nil {
			place := c.use.part("name").Place()
			reason.Place = &place
		}
		return []policy.Reason{reason}
	case !check.Schema.Exists():
		return nil
	case len(check.Faults) == 0:
		return []policy.Reason{because.Supports(codes.WhyInputFits, check.Schema, "The input fits the tool's schema.")}
	}
	var reasons []policy.Reason
	for _, fault := range check.Faults {
		reasons = append(reasons, because.At(policy.Supports, codes.WhyInputMisfit, &fault.Place, "The input does not fit the tool's schema. "+fault.Message))
	}
	return reasons
}
