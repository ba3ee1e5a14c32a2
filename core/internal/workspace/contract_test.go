package workspace_test

import (
	"path"
	"slices"
	"testing"

	"github.com/permlens/permlens/core/review"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/assist"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/policy"
)

// tiny is a platform whose policy is one list of the tools that may run: {"mayRun": ["search"]}.
type tiny struct{}

var aboutTiny = model.About{ID: "tiny", Name: "Tiny", Kinds: []model.Kind{{ID: "tiny", Label: "Tiny policy", FileName: "tiny.json", IsPolicy: true}}}

func (tiny) About() *model.About                        { return &aboutTiny }
func (tiny) Finds(string, []string) map[string]doc.Kind { return nil }
func (tiny) DescribeCall(doc.Value) (diff.Call, bool)   { return diff.Call{}, false }

func (tiny) Claims(name string) doc.Kind {
	return map[string]doc.Kind{"tiny.json": "tiny"}[path.Base(name)]
}

func (tiny) Recognizes(f *doc.File) doc.Kind {
	return map[bool]doc.Kind{true: "tiny"}[f.Root().Get("mayRun").Exists()]
}

func (tiny) Discover(files model.Files) []*model.Setup {
	if len(files.Documents) == 0 {
		return []*model.Setup{{Platform: "tiny", Analysis: tinyPolicy{}}}
	}
	var setups []*model.Setup
	for _, d := range files.Documents {
		p := tinyPolicy{d.Root().Get("mayRun")}
		setups = append(setups, &model.Setup{
			Platform: "tiny", Kind: model.Project, Name: d.Name, Document: d.Name,
			Sources: []model.Source{{Document: d}}, Policy: p, Analysis: p,
		})
	}
	return setups
}

type tinyPolicy struct{ mayRun doc.Value }

func (p tinyPolicy) Evaluate(call policy.Call) policy.Decision {
	for tool := range p.mayRun.Items() {
		if tool.Str() == call.Tool {
			return policy.Decision{Verdict: policy.Allow, Summary: "It is listed."}
		}
	}
	return policy.Decision{Verdict: policy.Deny, Summary: "It is not listed."}
}

func (tinyPolicy) ReadCall(text string) (policy.Call, error) {
	if tool := doc.Read(doc.Document{Text: text}).Root().Get("tool"); tool.Exists() {
		text = tool.Str()
	}
	return policy.NewCall(text, "{}"), nil
}

func (p tinyPolicy) Advise(text string) (model.Advised, error) {
	call, err := p.ReadCall(text)
	return model.Advised{Call: call, Decision: p.Evaluate(call)}, err
}

func (p tinyPolicy) PinTyped(text string) (policy.Call, error)      { return p.ReadCall(text) }
func (tinyPolicy) PinLogged(row *timeline.Row) (policy.Call, error) { return row.Call, nil }
func (tinyPolicy) Proposer() model.Proposer                         { return nil }
func (tinyPolicy) Headline() string                                 { return "Only the listed tools run." }
func (tinyPolicy) Findings() []finding.Finding                      { return nil }
func (tinyPolicy) Timeline() *timeline.Timeline                     { return nil }
func (tinyPolicy) Tools() []model.ListedTool                        { return nil }
func (tinyPolicy) AuditNotes() []string                             { return nil }
func (tinyPolicy) Auditor() model.Auditor                           { return nil }
func (tinyPolicy) Scripts() []model.Script                          { return nil }
func (tinyPolicy) Tidy(*doc.File) (review.Tidied, error) {
	return review.Tidied{}, model.ErrNothingToTidy
}
func (tinyPolicy) HookList() []model.ListedHook          { return nil }
func (tinyPolicy) Panels() map[string]string             { return nil }
func (tinyPolicy) Reviewable(*doc.File) model.Reviewable { return nil }
func (tinyPolicy) Suggest(assist.Spot) []assist.Name     { return nil }
func (tinyPolicy) DescribeValue(assist.Spot) string      { return "" }

func TestAPlatformIsAddedInOneLine(t *testing.T) {
	defer func(platforms []model.Platform) { workspace.Platforms = platforms }(workspace.Platforms)
	workspace.Platforms = append(workspace.Platforms, tiny{})

	w, err := core.Open(doc.Case{
		Documents: []doc.Document{{Name: "pasted", Text: `{"mayRun": ["search"]}`}, {Name: "b/tiny.json", Text: `{}`}},
		Expect:    []doc.Expectation{{Tool: "search", Verdict: "allow"}, {Tool: "erase", Verdict: "allow"}},
		View:      doc.View{Call: "search"},
	})
	if err != nil {
		t.Fatal(err)
	}
	if checked := w.Check(); checked.Documents[0].Kind != "tiny" || checked.Documents[1].Kind != "tiny" || !slices.Contains(core.Kinds(), "tiny") {
		t.Errorf("checked %+v", checked)
	}
	explained, err := w.Explain()
	if err != nil || len(explained.Calls) != 2 || explained.Calls[0].Simulated != policy.Allow || explained.Calls[1].Simulated != policy.Deny {
		t.Errorf("explained %+v, %v", explained, err)
	}
	if tested, err := w.Test(); err != nil || tested.Failed != 1 {
		t.Errorf("tested %+v, %v", tested, err)
	}
	shared, err := w.Share(core.ShareOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if opened, err := link.Decode(shared.Link); err != nil || len(opened.Documents) != 2 {
		t.Errorf("opened %+v, %v", opened, err)
	}
}
