package main

import (
	"fmt"

	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

func (p printer) access(access *review.Access, basis string) {
	p.line(p.styled(bold, access.Headline))
	p.line(p.styled(faint, basis))
	p.changes("", access.Changes)
	p.changes("Only under a condition:", access.Conditional)
	if access.Omitted > 0 {
		p.line(p.styled(faint, fmt.Sprintf("… further changes: %d", access.Omitted)))
	}
	p.remarks("Changed, with no call to show it:", access.Unseen)
	p.remarks("Tightened, with no call to show it:", access.Tightened)
	p.remarks("In doubt:", access.Doubts)
	p.line()
}

func (p printer) changes(title string, changes []review.Change) {
	for i, change := range changes {
		p.line()
		if i == 0 && title != "" {
			p.line(p.styled(bold, title))
		}
		style := green
		if change.Widens {
			style = red
		}
		p.line(p.styled(style, fmt.Sprintf("%s → %s  ", change.Before, change.After)), p.styled("", change.Summary))
		p.placed("  before  ", change.BeforeReason)
		p.placed("  after   ", change.AfterReason)
	}
}

func (p printer) remarks(title string, reasons []policy.Reason) {
	if len(reasons) > 0 {
		p.line()
		p.line(p.styled(bold, title))
	}
	for _, reason := range reasons {
		p.placed("  ", reason)
	}
}

func (p printer) placed(label string, reason policy.Reason) {
	where := ""
	if reason.Place != nil {
		where = "  " + location(*reason.Place)
	}
	p.line(p.styled(faint, label), p.styled("", reason.Message), p.styled(faint, where))
}
