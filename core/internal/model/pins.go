package model

import (
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// A Pinner is an analysis whose calls can come with a working directory and a mode, for which a
// pin has no place. It writes such a call so that the case's policy gives it the verdict that it
// is shown with, or else says what the case has to set. It is asked only where there is a policy.
type Pinner interface {
	PinTyped(text string) (policy.Call, error)
	PinLogged(*timeline.Row) (policy.Call, error)
}
