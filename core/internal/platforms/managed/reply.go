package managed

import (
	"cmp"
	"errors"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/managed/reply"
)

// A writtenReply is the reply, and the session that it goes to unless the user names another.
type writtenReply struct {
	reply.Reply
	SessionID string `json:"sessionId"`
}

func (a *analysis) reply(request reply.Request) (writtenReply, error) {
	log := a.Timeline()
	if log == nil {
		return writtenReply{}, errors.New("the case has no log to reply to")
	}
	known := a.onlySessionID()
	request.SessionID = cmp.Or(strings.TrimSpace(request.SessionID), known)
	return writtenReply{reply.Write(log.Rows, request), known}, nil
}

// onlySessionID is "" unless the case has objects of exactly one session. Events do not say whose they are.
func (a *analysis) onlySessionID() string {
	only := ""
	for _, f := range a.files.Of(doc.KindAgent) {
		for _, record := range f.Records {
			switch id := record.Get("id").Str(); {
			case record.Get("type").Str() != "session" && !strings.HasPrefix(id, "sesn_"):
			case only != "" && id != only:
				return ""
			default:
				only = id
			}
		}
	}
	return only
}
