package session

import (
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// This file has every wording that the reader looks for in the text of a result.

const (
	// serverDenial stands for the server's own sentence, which has the tool's name in it.
	serverDenial = "Permission to use this tool has been denied."
	// blockedAddress is the error code of a fetch that the tool's web restrictions stopped.
	blockedAddress = "url_not_allowed"
)

var serverDenialPattern = lazy.Regexp(`Permission to use (?:this tool|\S+) has been denied`)

// refusalSigns are the phrases that suggest a refusal. Its wording is documented only for the server's denials.
var refusalSigns = []string{"has been denied", "was denied", "denied by", "rejected", "declined"}

func isServerDenial(text string) bool { return serverDenialPattern().MatchString(text) }

func isBlockedAddress(text string) bool { return strings.Contains(text, blockedAddress) }

// refusalSign returns the first of refusalSigns that the text holds in any case, or "".
func refusalSign(text string) string {
	lower := strings.ToLower(text)
	for _, sign := range refusalSigns {
		if strings.Contains(lower, sign) {
			return sign
		}
	}
	return ""
}

// TellingPart returns the shortest fixed wording from which the reader concludes the same as from
// the whole text of a result. It holds nothing else of the text, and is "" if the text tells nothing.
func TellingPart(text string) string {
	var parts []string
	if isServerDenial(text) {
		parts = append(parts, serverDenial)
	} else if sign := refusalSign(text); sign != "" {
		parts = append(parts, sign)
	}
	if isBlockedAddress(text) {
		parts = append(parts, blockedAddress)
	}
	return strings.Join(parts, " ")
}
