import "./simulate.css";
import type { JSX } from "preact";
import { useOperation, useWorkbench } from "../../../state";
import { Icon, UserText, visible } from "../../../ui";

const FIELDS = [
  { key: "cwd", label: "Working directory" },
  { key: "home", label: "Home" },
  { key: "allowedTools", label: "--allowedTools" },
  { key: "disallowedTools", label: "--disallowedTools" },
] as const;

/** What calls are judged in: one line, which opens into the controls. */
export function SessionContext(): JSX.Element {
  const workbench = useWorkbench();
  const context = workbench.work.value.context ?? {};
  const { result: session } = useOperation("claude-code.session", {});
  const assumed: Record<string, string | undefined> = { cwd: session?.cwd, home: session?.home };
  const flags = FIELDS.filter(({ key }) => !(key in assumed) && context[key]).map(({ label }) => label);
  const folder = session?.cwdRemark ? `${session.cwd} (${session.cwdRemark})` : session?.cwd;
  const modes = [...new Set([...(session?.modes ?? []), ...(context.mode ? [context.mode] : [])])];
  return (
    <details class="session-context">
      <summary>
        <Icon name="chevron" />
        <span class="section-title">Context</span>
        <code>
          <UserText text={session ? [session.mode, folder, ...flags].join(" · ") : ""} />
        </code>
        {session && <span class="session-version">Models Claude Code {session.version}</span>}
      </summary>
      <div class="session-fields">
        <label>
          <span class="field-label">Mode</span>
          <select
            class="input"
            value={context.mode ?? ""}
            onChange={({ currentTarget }) => workbench.setContext({ mode: currentTarget.value || undefined })}
          >
            <option value="">As the files say</option>
            {modes.map((mode) => (
              <option key={mode} value={mode}>
                {visible(mode)}
              </option>
            ))}
          </select>
        </label>
        {FIELDS.map(({ key, label }) => (
          <label key={key}>
            <span class="field-label">{label}</span>
            <input
              class="input"
              value={context[key] ?? ""}
              placeholder={visible(assumed[key] ?? "")}
              spellcheck={false}
              autocapitalize="off"
              onInput={({ currentTarget }) => workbench.setContext({ [key]: currentTarget.value || undefined })}
            />
            <SpeltOut text={context[key] ?? ""} />
          </label>
        ))}
      </div>
    </details>
  );
}

/** A field cannot mark the hidden characters of its own text, and a link can fill it with some. */
function SpeltOut({ text }: { text: string }): JSX.Element | null {
  return visible(text) === text ? null : (
    <code>
      <UserText text={text} />
    </code>
  );
}
