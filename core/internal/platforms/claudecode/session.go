package claudecode

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
)

// toldFolder returns the working directory that a log or a lone workflow record gives a case
// which sets none, and in a phrase which of the two.
func (a *analysis) toldFolder() (cwd, source string) {
	if a.files.Context.Cwd != "" {
		return "", ""
	}
	if cwd := calls.StartOf(a.logs()).Cwd; cwd != "" {
		return cwd, "the log"
	}
	if records := a.files.Of(doc.KindWorkflow); len(records) == 1 {
		if cwd := records[0].Root().Get("cwd").Str(); path.IsAbs(paths.Posix(cwd)) || strings.HasPrefix(cwd, "~/") {
			return cwd, "the workflow record"
		}
	}
	return "", ""
}

func (a *analysis) loggedFolder() string {
	cwd, _ := a.toldFolder()
	return cwd
}

// place returns the case's simulator in the folder that its documents tell. A log's mode is left
// to the log's own calls, as it is no property of the project.
func (a *analysis) place() *simulate.Simulator {
	return calls.NewSimulators(a.simulator()).In(calls.Setting{Cwd: a.loggedFolder()})
}

// A sessionView is what calls are judged in, once the gaps of the case's context are filled.
type sessionView struct {
	Version string        `json:"version"`
	Modes   []config.Mode `json:"modes"`
	Mode    config.Mode   `json:"mode"`
	Cwd     string        `json:"cwd"`
	// CwdRemark says where a working directory comes from that the user did not give.
	CwdRemark string `json:"cwdRemark,omitempty"`
	Home      string `json:"home"`
}

func (a *analysis) session(struct{}) (sessionView, error) {
	s := a.placed()
	view := sessionView{Version: version, Modes: config.Modes, Mode: s.Start.Mode, Cwd: s.Cwd, Home: s.Home}
	if _, source := a.toldFolder(); source != "" {
		view.CwdRemark = "from " + source
	} else if s.IsCwdAssumed {
		view.CwdRemark = "assumed"
	}
	return view, nil
}
