package codes

import "github.com/permlens/permlens/core/finding"

// Schema is the family of the `schema/` codes.
var Schema = family("schema")

// The findings.
var (
	SchemaRequired           = Schema.finding("schema/required", finding.Error, "", Example{})
	SchemaUnknownKey         = Schema.finding("schema/unknown-key", finding.Error, "", Example{})
	SchemaType               = Schema.finding("schema/type", finding.Error, "", Example{})
	SchemaEnum               = Schema.finding("schema/enum", finding.Error, "", Example{})
	SchemaRange              = Schema.finding("schema/range", finding.Error, "", Example{})
	SchemaLength             = Schema.finding("schema/length", finding.Error, "", Example{})
	SchemaPattern            = Schema.finding("schema/pattern", finding.Error, "", Example{})
	SchemaFormat             = Schema.finding("schema/format", finding.Error, "", Example{})
	SchemaDuplicate          = Schema.finding("schema/duplicate", finding.Error, "", Example{})
	SchemaContains           = Schema.finding("schema/contains", finding.Error, "", Example{})
	SchemaForbidden          = Schema.finding("schema/forbidden", finding.Error, "", Example{})
	SchemaAlternatives       = Schema.finding("schema/alternatives", finding.Error, "", Example{})
	SchemaAmbiguous          = Schema.finding("schema/ambiguous", finding.Error, "", Example{})
	SchemaUnknownDraft       = Schema.finding("schema/unknown-draft", finding.Error, "", Example{})
	SchemaRef                = Schema.finding("schema/ref", finding.Error, "", Example{})
	SchemaRefLoop            = Schema.finding("schema/ref-loop", finding.Error, "", Example{})
	SchemaUnsupportedPattern = Schema.finding("schema/unsupported-pattern", finding.Error, "", Example{})
	SchemaInvalid            = Schema.finding("schema/invalid", finding.Error, "", Example{})
)
