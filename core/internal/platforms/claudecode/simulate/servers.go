package simulate

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// supply says whether the session has the server of a call's tool. It is empty for a built-in tool.
func (s *Simulator) supply(call policy.Call) mcp.Supply {
	if !rules.IsMCP(call.Tool) {
		return mcp.Supply{}
	}
	return s.Servers().SupplyOf(call.Tool)
}

func (s *Simulator) needsPerson(call policy.Call) (mark doc.Value, isSure bool) {
	if !rules.IsMCP(call.Tool) {
		return doc.Value{}, false
	}
	return s.Servers().NeedsPerson(call.Tool)
}

// serverOff is the ruling on a tool that the session does not have.
func serverOff(supply mcp.Supply) Ruling {
	r := byDefault(policy.Deny, codes.WhyServerOff, "the MCP server "+words.Code(supply.Server)+" is off, so the session has no such tool")
	r.Reasons[0].Message += " " + supply.Why.Message
	r.Reasons[0].Place = supply.Why.Place
	return r
}

// doubtServer leaves a verdict open where the tool's server may be off, or the tool may need a person.
func (s *Simulator) doubtServer(call policy.Call, r Ruling) Ruling {
	if r.Verdict == policy.Deny {
		return r
	}
	if mark, isSure := s.needsPerson(call); mark.Exists() && !isSure && r.Verdict != policy.Ask {
		r = r.orElse(policy.Ask, codes.WhyNeedsPerson, "whether "+words.Code(mark.File().Name)+", where this tool needs a person, lists the tools of this server", mark)
	}
	if supply := s.supply(call); supply.Status == mcp.Depends {
		r = r.orElse(policy.Deny, codes.WhyServerMayBeOff, "whether the MCP server "+words.Code(supply.Server)+" loads", doc.Value{})
	}
	return r
}

// aboutServer says what a verdict takes for granted of the tool's server.
func (s *Simulator) aboutServer(call policy.Call, r Ruling) []policy.Reason {
	supply := s.supply(call)
	switch {
	case supply.Status == mcp.Off && r.Rule == nil:
		return []policy.Reason{because.Supports(codes.WhyAssumedServer, doc.Value{}, "A server of the same name from `--mcp-config` or from a file that is not in the case is not taken into account.")}
	case supply.Status == "", supply.Status == mcp.Off, r.Verdict == policy.Deny, supply.Status == mcp.Connects && supply.Why.Place == nil:
		return nil
	}
	reason := supply.Why
	reason.Role = policy.Supports
	reason.Message = "About the MCP server " + words.Code(supply.Server) + ": " + reason.Message
	return []policy.Reason{reason}
}

// otherSpelling tells of a call that is judged under another name than it was written with.
func otherSpelling(written string) []policy.Reason {
	called := rules.CalledName(written)
	if called == rules.Canonical(written) {
		return nil
	}
	message := "No tool is named " + words.Code(written) + ", as each character but letters, digits and `-` becomes `_`. This is the verdict for " + words.Code(called) + "."
	return []policy.Reason{because.Supports(codes.WhyCallRewritten, doc.Value{}, message)}
}
