package workspace

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/auditor"
	"github.com/permlens/permlens/core/internal/model"
)

// Audited is an audit without findings or closings, and the setup of each of its rows.
type Audited struct {
	audit.Report
	Of []*model.Setup
}

// Audit audits every setup of the case.
func (w *Workspace) Audit() (Audited, error) {
	return Remember(w, "audit", struct{}{}, func() (Audited, error) {
		var all []*model.Setup
		for _, p := range slices.Backward(Platforms) {
			all = append(all, w.auditedOf(p)...)
		}
		var notes []string
		for _, setup := range w.Chosen() {
			if setup.ContextError != nil {
				return Audited{}, setup.ContextError
			}
			notes = append(append(notes, setup.AuditNotes()...), NotLookedAt(setup.Main()))
		}
		report, setups := auditor.Audit(all)
		report.Notes = slices.DeleteFunc(append(report.Notes, notes...), func(note string) bool { return note == "" })
		return Audited{report, setups}, nil
	})
}

// auditedOf returns a platform's setups. Where it has agents, those take the place of its sessions.
func (w *Workspace) auditedOf(p model.Platform) []*model.Setup {
	setups := w.SetupsOf(p)
	if len(setups) > 0 && setups[0].Agents != nil {
		return setups[0].Agents()
	}
	return model.Flatten(setups)
}

// Close adds the smallest change that closes it to each capability of a row that is open, and that the main session does not share.
func (a Audited) Close(row int) audit.Setup {
	setup := a.Setups[row]
	setup.Capabilities = slices.Clone(setup.Capabilities)
	main := a.Setups[max(0, slices.Index(a.Of, a.Of[row].Main()))]
	for i, reach := range setup.Capabilities {
		isShared := a.Of[row].Caller != nil && a.Of[row].Main().Policy != nil && auditor.Of(main, reach.ID).Verdict == reach.Verdict
		if reach.IsOpen() && !isShared {
			setup.Capabilities[i].Closing = new(auditor.Close(a.Of[row].Policy.Auditor(), reach.ID))
		}
	}
	return setup
}

// WithClosings returns the report with those of every row.
func (a Audited) WithClosings() audit.Report {
	report := a.Report
	report.Setups = make([]audit.Setup, len(a.Setups))
	for row := range a.Setups {
		report.Setups[row] = a.Close(row)
	}
	return report
}

// CheckGuarantee proves or breaks one of the case's guarantees.
func (w *Workspace) CheckGuarantee(promise doc.Expectation) (audit.Guarantee, error) {
	setup, err := w.OnlyPolicy()
	if setup == nil || err != nil {
		return audit.Guarantee{}, cmp.Or(err, ErrNoPolicy)
	}
	return auditor.Check(promise, setup, w.auditedOf(PlatformOf(setup)))
}
