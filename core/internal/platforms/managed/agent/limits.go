package agent

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// Resolving takes time in the square of a list's length. The API refuses far shorter lists.
const (
	maxListLength = 512
	maxEntries    = 5000
)

var limitsInWords = words.Number(maxListLength) + " entries in a list and " + words.Number(maxEntries) + " in all"

// overflow returns the list at which a definition passes the limits, or a missing value.
func (d Definition) overflow() doc.Value {
	total := 0
	isOver := func(list doc.Value) bool {
		length := list.Len()
		total += length
		return length > maxListLength || total > maxEntries
	}
	if servers := d.Value.Get("mcp_servers"); isOver(servers) {
		return servers
	}
	count := 0
	for toolset := range d.Tools() {
		if count++; count > maxListLength {
			return toolset
		}
		configs := toolset.Get("configs")
		if isOver(configs) {
			return configs
		}
		for entry := range configs.Items() {
			for _, key := range domainLists {
				if domains := entry.Get(key); isOver(domains) {
					return domains
				}
			}
		}
	}
	return doc.Value{}
}
