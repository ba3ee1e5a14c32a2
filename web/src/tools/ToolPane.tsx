import "./tools.css";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useId } from "preact/hooks";
import { errorMessage, isPlaceholder, useWorkbench } from "../state";
import { Headline, Tabs } from "../ui";
import { PinAlert } from "./pins";
import { TrialBar } from "./replay";
import { type Tool, toolOf, toolsFor } from "./tools";
import { Waiting } from "./Waiting";

export function ToolPane(): JSX.Element {
  const workbench = useWorkbench();
  const panel = useId();
  const { example, documents } = workbench.work.value;
  const tools = toolsFor(workbench.subjects.value.result);
  const tool = toolOf(workbench.shownView.value, tools);
  return (
    <section class="pane" aria-label="Tools">
      <div class="pane-head tool-tabs">
        <Tabs
          label="Tools"
          panel={panel}
          tabs={tools}
          selected={tool}
          content={({ label }) => label}
          onSelect={({ id }) => workbench.setView({ tool: id })}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div key={tool.id} id={panel} class="tool stack" role="tabpanel" aria-label={tool.label} tabIndex={0}>
        {example && (
          <p class="example-question">
            <span class="example-tag">Example</span> {example}
          </p>
        )}
        <PinAlert tool={tool.id} />
        {/* The diff has it under its answer. */}
        {tool.id !== "diff" && <TrialBar />}
        {documents.every(isPlaceholder) ? <Welcome /> : <Guarded tool={tool} />}
      </div>
    </section>
  );
}

/** A tool that throws must not take the editor down with it. */
export function Guarded({ tool: { Panel } }: { tool: Tool }): JSX.Element {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  useEffect(retry, [useWorkbench().work.value]);
  return error ? <Waiting error={errorMessage(error)} /> : <Panel />;
}

function Welcome(): JSX.Element {
  return (
    <>
      <Headline text="Paste, drop or open a document to begin." />
      <dl class="welcome">
        <dt>Managed Agents</dt>
        <dd>An agent configuration, an event, or a session’s log</dd>
        <dt>Claude Code</dt>
        <dd>A project’s folder, settings, a skill, MCP servers, a command line, or transcripts</dd>
        <dt>Anything else</dt>
        <dd>JSON, JSON Lines, YAML, a JSON Schema, or a Permlens link</dd>
      </dl>
    </>
  );
}
