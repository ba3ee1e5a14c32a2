package codes

import "github.com/permlens/permlens/core/finding"

// Syntax is the family of the `syntax/` codes.
var Syntax = family("syntax")

// The findings.
var (
	SyntaxComment       = Syntax.finding("syntax/comment", finding.Error, "", Example{})
	SyntaxTrailingComma = Syntax.finding("syntax/trailing-comma", finding.Error, "", Example{})
	SyntaxMissingComma  = Syntax.finding("syntax/missing-comma", finding.Error, "", Example{})
	SyntaxLooseComma    = Syntax.finding("syntax/loose-comma", finding.Error, "", Example{})
	SyntaxCodeFence     = Syntax.finding("syntax/code-fence", finding.Error, "", Example{})
	SyntaxSmartQuotes   = Syntax.finding("syntax/smart-quotes", finding.Error, "", Example{})
	SyntaxOddSpace      = Syntax.finding("syntax/odd-space", finding.Error, "", Example{})
	SyntaxPython        = Syntax.finding("syntax/python", finding.Error, "", Example{})
	SyntaxCutOff        = Syntax.finding("syntax/cut-off", finding.Error, "", Example{})
	SyntaxEmpty         = Syntax.finding("syntax/empty", finding.Error, "", Example{})
	SyntaxExtraValue    = Syntax.finding("syntax/extra-value", finding.Error, "", Example{})
	SyntaxNotJSON       = Syntax.finding("syntax/not-json", finding.Error, "", Example{})
	SyntaxYAML          = Syntax.finding("syntax/yaml", finding.Error, "", Example{})
	SyntaxEncoding      = Syntax.finding("syntax/encoding", finding.Error, "", Example{})
	SyntaxInvalid       = Syntax.finding("syntax/invalid", finding.Error, "", Example{})
	SyntaxDuplicateKey  = Syntax.finding("syntax/duplicate-key", finding.Warning, "", Example{})
)
