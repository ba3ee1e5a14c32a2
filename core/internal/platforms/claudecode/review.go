package claudecode

import (
	"fmt"
	"slices"
	"sync"

	"github.com/permlens/permlens/core/policy"
	reports "github.com/permlens/permlens/core/review"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/advise"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/exposure"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/review"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/tidy"
	"github.com/permlens/permlens/core/internal/words"
)

func (a *analysis) Reviewable(version *doc.File) model.Reviewable {
	if version == nil {
		return review.New(a.placed(), a.servers(), review.Version{})
	}
	at := slices.IndexFunc(a.files.Documents, func(d model.Document) bool { return d.File == version })
	if at < 0 {
		return nil
	}
	d := a.files.Documents[at]
	validate := func() []finding.Finding { return validateSettings(d.File, d.Scope) }
	if d.Kind == doc.KindMCP {
		validate = func() []finding.Finding { return validateMCP(d.File, d.Scope) }
	}
	return review.New(a.placed(), a.servers(), review.Version{File: d.File, Kind: d.Kind, Scope: d.Scope, Validate: sync.OnceValue(validate)})
}

func (a *analysis) Proposer() model.Proposer {
	return proposer{advise.Proposer{Settings: a.simulator().WithoutHooks()}, a.placed().WithoutHooks()}
}

type proposer struct {
	advise.Proposer
	placed *simulate.Simulator
}

func (p proposer) Audited(rules []string) model.Auditor {
	return exposure.New(p.Granting(p.placed, rules).(*simulate.Simulator))
}

func (a *analysis) Tidy(file *doc.File) (reports.Tidied, error) {
	s := a.placed()
	at := slices.IndexFunc(s.Sources, func(source config.Source) bool { return source.File == file })
	switch {
	case at < 0:
		return reports.Tidied{}, model.ErrNothingToTidy
	case s.Sources[at].Fault != nil:
		return reports.Tidied{}, fmt.Errorf("%s does not load, so mend it first. %s", words.Code(file.Name), s.Sources[at].Fault.Message)
	case file.Root().Get("permissions", "allow").Len() > tidy.MaxRules:
		return reports.Tidied{}, fmt.Errorf("%s has over %s, which is too many to tidy", words.Code(file.Name), words.Count(tidy.MaxRules, "allow rule"))
	}
	var isUsed func(doc.Value) bool
	if replay := a.replay(); replay != nil {
		isUsed = func(entry doc.Value) bool {
			return replay.Hits(&rules.Rule{At: entry, List: policy.Allow, Text: entry.Str()}) > 0
		}
	}
	return tidy.Tidy(config.Source{File: file, Scope: s.Sources[at].Scope}, a.namedContext(), isUsed), nil
}
