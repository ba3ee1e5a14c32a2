package core

import (
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/share"
)

// Audit says what each setup of the case can do unasked, with a witness, and the smallest change that closes it.
func (w *Workspace) Audit() (audit.Report, error) {
	audited, err := w.opened().Audit()
	if err != nil {
		return audit.Report{}, err
	}
	if len(audited.Setups) == 0 {
		return audit.Report{}, w.opened().WhyNoPolicy()
	}
	report := audited.WithClosings()
	report.Findings = w.opened().Findings().All()
	return report, nil
}

// AuditMarkdown writes the audit of the masked case, for a pull request or a docs page.
func (w *Workspace) AuditMarkdown(options ShareOptions) (string, error) {
	return share.WriteAudit(w.opened(), share.Options(options))
}
