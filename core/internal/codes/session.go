package codes

import "github.com/permlens/permlens/core/finding"

// Session is the family of the `session/` codes.
var Session = family("session")

// The findings.
var (
	SessionNotHeld                = Session.finding("session/not-held", finding.Error, "", Example{})
	SessionRanUnconfirmed         = Session.finding("session/ran-unconfirmed", finding.Error, "", Example{})
	SessionMessageWhileWaiting    = Session.finding("session/message-while-waiting", finding.Error, "", Example{})
	SessionWrongAnswer            = Session.finding("session/wrong-answer", finding.Error, "", Example{})
	SessionUnknownCall            = Session.finding("session/unknown-call", finding.Error, "", Example{})
	SessionMisplacedSystemMessage = Session.finding("session/misplaced-system-message", finding.Error, "", Example{})
	SessionArchived               = Session.finding("session/archived", finding.Error, "", Example{})
	SessionEnded                  = Session.finding("session/ended", finding.Warning, "", Example{})
	SessionAlreadyAnswered        = Session.finding("session/already-answered", finding.Warning, "", Example{})
	SessionPolicyDisagrees        = Session.finding("session/policy-disagrees", finding.Warning, "", Example{})
	SessionMCPAsCustom            = Session.finding("session/mcp-as-custom", finding.Warning, "", Example{})
	SessionInputUnchecked         = Session.finding("session/input-unchecked", finding.Hint, "", Example{})
	SessionInputMisfit            = Session.finding("session/input-misfit", finding.Warning, "", Example{})
	SessionLeftWaiting            = Session.finding("session/left-waiting", finding.Hint, "", Example{})
)
