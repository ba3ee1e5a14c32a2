package claudecode

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/launch"
)

// readFrontMatter has the keys of a skill or a subagent that bear on an answer or a finding.
var readFrontMatter = slices.Concat(accessKeys, strings.Fields("name user-invocable context memory mcpServers allowed_tools permission-mode permissions model"))

func omitOfFrontMatter(p *omit.Plan) {
	for member := range p.File.Root().Written() {
		if !slices.Contains(readFrontMatter, member.Key()) {
			p.Leave(member, omit.Prose)
		}
	}
	omitOfHooks(p, p.File.Root().Get("hooks"))
}

func omitOfSubagent(p *omit.Plan) {
	omitOfFrontMatter(p)
	p.LeaveText(p.File.Body, omit.SystemPrompts)
}

// omitOfSkill keeps the inline commands of its text, as they run.
func omitOfSkill(p *omit.Plan) {
	omitOfFrontMatter(p)
	from := p.File.Body.Start
	for _, command := range extension.InlineCommands(p.File) {
		leaveProse(p, doc.Span{Start: from, End: command.At.Start})
		from = command.At.End
	}
	leaveProse(p, doc.Span{Start: from, End: p.File.Body.End})
}

// leaveProse keeps the white space around a stretch, without which a command beside it would not run.
func leaveProse(p *omit.Plan, at doc.Span) {
	text := p.File.Text[at.Start:at.End]
	words := strings.TrimSpace(text)
	start := at.Start + strings.Index(text, words)
	p.LeaveText(doc.Span{Start: start, End: start + len(words)}, omit.Prose)
}

func omitOfPlugin(p *omit.Plan) {
	for member := range p.File.Root().Written() {
		if !slices.Contains(strings.Fields("name hooks mcpServers commands agents skills"), member.Key()) {
			p.Leave(member, omit.Unread)
		}
	}
	omitOfHooks(p, p.File.Root().Get("hooks"))
}

// omitOfCI keeps a workflow's triggers, and what its steps hand to Claude Code.
func omitOfCI(p *omit.Plan) {
	leaveAllBut := func(object doc.Value, kept ...string) {
		for member := range object.Written() {
			if !slices.Contains(kept, member.Key()) {
				p.Leave(member, omit.Unread)
			}
		}
	}
	leaveAllBut(p.File.Root(), "name", "on", "jobs", "permissions")
	for job := range p.File.Root().Get("jobs").Written() {
		leaveAllBut(job, "steps", "permissions", "runs-on")
		for step := range job.Get("steps").Written() {
			if !launch.IsClaudeStep(step) {
				leaveAllBut(step, "uses")
				continue
			}
			leaveAllBut(step, "uses", "with")
			leaveAllBut(step.Get("with"), launch.ReadInputs...)
			leavePrompt(p, step.Get("with", "prompt"))
		}
	}
}

// leavePrompt keeps the name of the skill that a prompt invokes.
func leavePrompt(p *omit.Plan, prompt doc.Value) {
	telling := ""
	if name := launch.InvokedSkill(prompt.Str()); name != "" {
		telling = "/" + name
	}
	p.LeaveAllBut(telling, prompt, omit.Prompts)
}

func omitOfCommandLine(p *omit.Plan) {
	for _, l := range launch.Read(p.File, doc.KindCommandLine) {
		for _, text := range l.Prose {
			leavePrompt(p, text)
		}
	}
}

func omitOfOptions(p *omit.Plan) {
	options := launch.OptionsOf(p.File.Root())
	leavePrompt(p, p.File.Root().Get("prompt"))
	for _, key := range []string{"systemPrompt", "system_prompt", "appendSystemPrompt", "agents"} {
		p.Leave(options.Get(key), omit.SystemPrompts)
	}
}
