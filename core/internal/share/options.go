package share

import (
	"io"

	"github.com/permlens/permlens/core/mask"
)

// Options are core.ShareOptions, where each field is explained.
type Options struct {
	mask.Options
	Base          string    `json:"base,omitempty"`
	OnlySelected  bool      `json:"onlySelected,omitempty"`
	Calls         []string  `json:"calls,omitempty"`
	PutBack       []string  `json:"putBack,omitempty"`
	PutBackCalls  []string  `json:"putBackCalls,omitempty"`
	FullText      bool      `json:"fullText,omitempty"`
	AcceptChanges bool      `json:"acceptChanges,omitempty"`
	Passphrase    string    `json:"passphrase,omitempty"`
	Random        io.Reader `json:"-"`
}
