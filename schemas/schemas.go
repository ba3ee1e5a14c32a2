// Package schemas embeds the JSON Schemas of the documents that Permlens knows.
package schemas

import "embed"

// Files holds each schema under its file name, such as "agent.schema.json".
//
//go:embed *.schema.json
var Files embed.FS
