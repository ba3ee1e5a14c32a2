package managed

import (
	"cmp"
	"errors"
	"strings"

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
	known := a.sessionObject().Get("id").Str()
	request.SessionID = cmp.Or(strings.TrimSpace(request.SessionID), known)
	return writtenReply{reply.Write(log.Rows, request), known}, nil
}
