package share

import (
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/auditor"
	"github.com/permlens/permlens/core/internal/workspace"
)

// WriteAudit masks the case, and writes its audit as Markdown.
func WriteAudit(w *workspace.Workspace, options Options) (string, error) {
	own, err := w.Audit()
	if err != nil {
		return "", err
	}
	if len(own.Setups) == 0 {
		return "", w.WhyNoPolicy()
	}
	opened, err := workspace.Open(Mask(w.Case(), options.Options).Case)
	if err != nil {
		return "", err
	}
	masked, err := opened.Audit()
	if err != nil {
		return "", err
	}
	report := masked.WithClosings()
	haveSameVerdicts := func(a, b audit.Setup) bool {
		return slices.EqualFunc(a.Capabilities, b.Capabilities, func(x, y audit.Reach) bool { return x.ID == y.ID && x.Verdict == y.Verdict })
	}
	if !slices.EqualFunc(own.Setups, masked.Setups, haveSameVerdicts) {
		report.Headline = "Masking changed this audit, so check the files themselves. Of the masked copy: " + report.Headline
	}
	return auditor.Markdown(report), nil
}
