package main

import (
	"fmt"

	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

func (p printer) access(access *review.Access) {
	p.line(p.styled(bold, access.Headline))
	for _, changes := range [][]review.Change{access.Changes, access.Conditional} {
		for _, change := range changes {
			p.line()
			p.line(p.styled(map[bool]string{true: red, false: green}[change.Widens], fmt.Sprintf("%s → %s  ", change.Before, change.After)), p.styled("", change.Summary))
			p.labelled("before", change.BeforeReason)
			p.labelled("after", change.AfterReason)
		}
	}
	if access.Omitted > 0 {
		p.line(p.styled(faint, fmt.Sprintf("… further changes: %d", access.Omitted)))
	}
	p.labelled("no witness", access.Unseen...)
	p.labelled("in doubt", access.Doubts...)
	p.line()
}

func (p printer) labelled(label policy.Role, reasons ...policy.Reason) {
	for _, reason := range reasons {
		reason.Role = label
		p.reasons([]policy.Reason{reason}, false)
	}
}
