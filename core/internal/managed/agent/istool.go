package agent

import "github.com/permlens/permlens/core/doc"

// IsTool reports whether v is a toolset or a custom tool.
func IsTool(v doc.Value) bool { return looksLikeTool(v) }
