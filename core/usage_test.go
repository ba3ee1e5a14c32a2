package core_test

import (
	"fmt"
	"log"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/format"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/mask"
)

func ExampleWorkspace_Check() {
	w, err := core.Open(doc.Case{Documents: []doc.Document{
		{Name: "settings.json", Text: `{"permissions": {"deny": ["Write(.env)"]}}`},
	}})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range w.Check().Findings {
		fmt.Printf("%s:%d:%d: %s %s\n", f.File, f.Line, f.Column, f.Severity, f.Code)
		if f.Fix != nil {
			fmt.Println(f.Fix.Title)
		}
	}
	// Output:
	// settings.json:1:27: warning rule/path-on-wrong-tool
	// Change to `Edit(.env)`
}

func ExampleWorkspace_ExplainCall() {
	w, err := core.Open(doc.Case{Documents: []doc.Document{
		{Name: "settings.json", Text: `{"permissions": {"allow": ["Bash(git *)"], "ask": ["Bash(git push *)"]}}`},
	}})
	if err != nil {
		log.Fatal(err)
	}
	report, err := w.ExplainCall("Bash(git push origin main)")
	if err != nil {
		log.Fatal(err)
	}
	call := report.Calls[0]
	fmt.Println(call.Simulated, "by the rule at column", call.Reasons[0].Place.Column)
	// Output: ask by the rule at column 52
}

func ExampleWorkspace_Diff() {
	w, err := core.Open(doc.Case{Documents: []doc.Document{
		{Name: "old.json", Text: `{"permissions": {"allow": []}}`},
		{Name: "new.json", Text: `{"permissions": {"allow": ["Bash(npm publish)"]}}`},
	}})
	if err != nil {
		log.Fatal(err)
	}
	report, err := w.Diff(doc.Selection{Document: "old.json"}, doc.Selection{Document: "new.json"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Access.Summary)
	for _, change := range report.Access.Changes {
		fmt.Println(change.Call.Input.Get("command").Str(), "goes from", change.Before, "to", change.After)
	}
	// Output:
	// wider
	// npm publish goes from ask to allow
}

func ExampleWorkspace_Format() {
	w, err := core.Open(doc.Case{Documents: []doc.Document{{Name: "a.json", Text: `{"b":9007199254740993,"a":1.0}`}}})
	if err != nil {
		log.Fatal(err)
	}
	report, err := w.Format("a.json", format.Options{SortKeys: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", report.Text)
	// Output:
	// {
	//   "a": 1.0,
	//   "b": 9007199254740993
	// }
}

func ExampleWorkspace_Mask() {
	w, err := core.Open(doc.Case{Documents: []doc.Document{{Name: "settings.json", Text: `{"env": {"DB_PASSWORD": "correct-horse-9"}}`}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Mask(mask.Options{}).Case.Documents[0].Text)
	// Output: {"env": {"DB_PASSWORD": "MASKED_PASSWORD_1"}}
}

func ExampleWorkspace_Share() {
	w, err := core.Open(doc.Case{Documents: []doc.Document{{Name: "settings.json", Text: `{"permissions": {"deny": ["Bash(rm *)"]}}`}}})
	if err != nil {
		log.Fatal(err)
	}
	report, err := w.Share(core.ShareOptions{Base: "https://docs.example.com/permlens/"})
	if err != nil {
		log.Fatal(err)
	}
	opened, err := link.Decode(report.Link)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(opened.Documents[0].Name, opened.Documents[0].Text)
	// Output: settings.json {"permissions": {"deny": ["Bash(rm *)"]}}
}
