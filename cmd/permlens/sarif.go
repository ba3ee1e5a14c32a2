package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

type object = map[string]any

var sarifLevels = map[finding.Severity]string{finding.Error: "error", finding.Warning: "warning", finding.Hint: "note"}

// printSARIF writes findings as SARIF 2.1.0. Their messages have stars in place of secrets, as the file is uploaded.
func printSARIF(subject doc.Case, findings []finding.Finding) error {
	p := newPrinter(os.Stdout, subject)
	rules := []object{}
	results := []object{}
	var ids []string
	for _, f := range findings {
		message := p.secrets().starOut(f.Message)
		if !slices.Contains(ids, f.Code) {
			ids = append(ids, f.Code)
			rules = append(rules, object{"id": f.Code, "shortDescription": object{"text": cmp.Or(core.Help(f.Code), "The agent can do this unasked.")}})
		}
		fingerprint := cmp.Or(f.Fingerprint, fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, f.Code, f.File, f.Line))))
		result := object{
			"ruleId": f.Code, "ruleIndex": slices.Index(ids, f.Code), "level": sarifLevels[f.Severity], "message": object{"text": message},
			"locations": []object{sarifLocation(f.Place)}, "partialFingerprints": object{"permlens/v1": fingerprint},
		}
		if f.Accepted != "" {
			result["suppressions"] = []object{{"kind": "external", "justification": f.Accepted}}
		}
		results = append(results, result)
	}
	return printJSON(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "Permlens", "version": core.Version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func sarifLocation(at finding.Place) object {
	address := url.URL{Path: filepath.ToSlash(filepath.Clean(at.File))}
	if filepath.IsAbs(at.File) {
		address.Scheme = "file"
	}
	region := object{"startLine": max(1, at.Line), "startColumn": max(1, at.Column), "endLine": max(1, at.EndLine), "endColumn": max(1, at.EndColumn)}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": address.String()}, "region": region}}
}
