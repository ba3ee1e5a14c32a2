// Package because makes reasons, each with its code.
package because

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/policy"
)

// New makes a reason that points at a value. A missing value gives no place.
func New(role policy.Role, code *codes.Reason, at doc.Value, message string) policy.Reason {
	if !at.Exists() {
		return At(role, code, nil, message)
	}
	place := at.Place()
	return At(role, code, &place, message)
}

// At makes a reason that points at a place, which may be nil.
func At(role policy.Role, code *codes.Reason, place *finding.Place, message string) policy.Reason {
	return policy.Reason{Role: role, Code: code.ID, Message: message, Place: place}
}

// Decides makes a reason that settles the answer.
func Decides(code *codes.Reason, at doc.Value, message string) policy.Reason {
	return New(policy.Decides, code, at, message)
}

// Supports makes a reason that is needed for the answer, or explains it.
func Supports(code *codes.Reason, at doc.Value, message string) policy.Reason {
	return New(policy.Supports, code, at, message)
}

// Overridden makes a reason about something that applies, and loses.
func Overridden(code *codes.Reason, at doc.Value, message string) policy.Reason {
	return New(policy.Overridden, code, at, message)
}

// NearMiss makes a reason about something that looks as if it should apply, and does not.
func NearMiss(code *codes.Reason, at doc.Value, message string) policy.Reason {
	return New(policy.NearMiss, code, at, message)
}
