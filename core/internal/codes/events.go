package codes

import "github.com/permlens/permlens/core/finding"

// Events is the family of the `events/` codes.
var Events = family("events")

// The findings.
var (
	EventsMissingPrefix        = Events.finding("events/missing-prefix", finding.Error, "", Example{})
	EventsDenyMessageWithAllow = Events.finding("events/deny-message-with-allow", finding.Error, "", Example{})
	EventsWrongID              = Events.finding("events/wrong-id", finding.Warning, "", Example{})
	EventsEmptyText            = Events.finding("events/empty-text", finding.Error, "", Example{})
	EventsMisspeltType         = Events.finding("events/misspelt-type", finding.Warning, "", Example{})
	EventsUnknownType          = Events.finding("events/unknown-type", finding.Hint, "", Example{})
)
