// Package core is Permlens as a library: a case goes in, and reports come out.
// It touches no file, clock or network, so every result is a function of the case alone.
//
// Put named texts in a [doc.Case], [Open] it, and ask the [Workspace]:
//
//   - [Workspace.Check]: is each document well formed, and does it do what it seems to?
//   - [Workspace.ExplainCall]: would this call be allowed, held or denied, and why?
//   - [Workspace.Explain]: why did the calls of a log end as they did?
//   - [Workspace.Diff]: what does a change to a policy let through?
//   - [Workspace.Test]: do the pinned calls still get their verdicts?
//   - [Workspace.Format], [Workspace.Mask] and [Workspace.Share] lay a text out, replace its secrets, and make a link.
//
// An error means that the question could not be asked, as when no document has the given name.
// What is wrong inside a document is a [finding.Finding] in the report.
//
// Messages and headlines are plain text with Markdown code spans, and their wording may change.
// A program should go by codes and verdicts.
package core
