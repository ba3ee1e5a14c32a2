package managed

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/managed/session"
)

// discover makes a setup of each session. The agents hold in all of them, unless one is tied to a session.
func discover(files model.Files) []*model.Setup {
	sessions := session.Split(files.Of(doc.KindEvents), files.Context.Setup)
	if len(sessions) == 1 || files.AreOneSetup {
		return []*model.Setup{newSetup(files, hasOneSession)}
	}
	owners := map[*doc.File][]int{}
	for i, logs := range sessions {
		for _, d := range files.Documents {
			if slices.Contains(logs, d.File) || ((d.Kind == doc.KindAgent || d.Kind == doc.KindEnvironment) && isTied(d.File, logs, sessions)) {
				owners[d.File] = append(owners[d.File], i)
			}
		}
	}
	setups := make([]*model.Setup, len(sessions))
	for i := range sessions {
		setups[i] = sessionSetup(files, func(f *doc.File) bool { return slices.Contains(owners[f], i) }, func(f *doc.File) bool { return owners[f] == nil })
	}
	return setups
}

// sessionSetup puts a session's own files first, as the first agent is the default.
func sessionSetup(all model.Files, isOwn, isShared func(*doc.File) bool) *model.Setup {
	files := all
	files.Documents = nil
	for _, isWanted := range []func(*doc.File) bool{isOwn, isShared} {
		for _, d := range all.Documents {
			if isWanted(d.File) {
				files.Documents = append(files.Documents, d)
			}
		}
	}
	setup := newSetup(files, isOwn)
	if setup.ContextError != nil && len(files.Of(doc.KindAgent)) < len(all.Of(doc.KindAgent)) && analyze(all, isOwn).checkAgentName() == nil {
		// The chosen agent is another session's, so this one keeps its own.
		files.Context.Agent = ""
		return newSetup(files, isOwn)
	}
	return setup
}

func hasOneSession(*doc.File) bool { return true }

// isTied reports whether an agent's file belongs to one session's logs: it is the object of the session
// that their names give, or it lies in a folder that holds no other session's.
func isTied(agentFile *doc.File, logs []*doc.File, sessions [][]*doc.File) bool {
	for _, object := range sessionObjects(agentFile) {
		id := object.Get("id").Str()
		if id != "" && slices.ContainsFunc(logs, func(log *doc.File) bool { return strings.Contains(log.Name, id) }) {
			return true
		}
	}
	isBeside := func(log *doc.File) bool { return path.Dir(log.Name) == path.Dir(agentFile.Name) }
	neighbours := 0
	for _, others := range sessions {
		if slices.ContainsFunc(others, isBeside) {
			neighbours++
		}
	}
	return neighbours == 1 && slices.ContainsFunc(logs, isBeside) && path.Dir(agentFile.Name) != "."
}

func sessionObjects(f *doc.File) []doc.Value {
	return slices.DeleteFunc(slices.Clone(f.Records), func(record doc.Value) bool {
		return record.Get("type").Str() != "session" && !strings.HasPrefix(record.Get("id").Str(), "sesn_")
	})
}
