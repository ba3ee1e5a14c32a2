import type { JSX } from "preact";
import type { McpRow, McpStatus } from "../../../engine/protocol";
import { useOperation } from "../../../state";
import { Badge, Message, PlaceLink, Problem, UserText, VerdictBadge, visible } from "../../../ui";
import { Reasons } from "../../decision";
import { Fact } from "../Fact";
import { SessionContext } from "../simulate/SessionContext";
import "./mcp.css";

const STATUS_BADGES: Record<McpStatus, Parameters<typeof Badge>[0]> = {
  connects: { tone: "good", children: "connects" },
  asks: { tone: "warn", icon: "ask", children: "needs approval" },
  off: { tone: "neutral", icon: "deny", children: "off" },
  depends: { tone: "unsure", children: "depends" },
};

/** Every MCP server of the case: whether it loads, and what the rules make of its tools. */
export function McpPanel(): JSX.Element {
  const { result, error, pending } = useOperation("claude-code.mcp", {});
  return (
    <div class="servers stack" aria-busy={pending}>
      <SessionContext />
      <Problem text={error} />
      {result?.map((server, index) => (
        <ServerCard key={index} server={server} />
      ))}
    </div>
  );
}

function ServerCard({ server }: { server: McpRow }): JSX.Element {
  const { name, place, scope, transport, target, status, why, variables } = server;
  return (
    <article class="card server" data-status={status} aria-label={`${visible(name)}, ${scope}`}>
      <header class="row">
        <h3>
          <code class="tool-name">
            <UserText text={name} />
          </code>
        </h3>
        <Badge {...STATUS_BADGES[status]} />
        <span class="spacer" />
        <PlaceLink place={place} />
      </header>
      <dl class="facts">
        <Fact label={visible(transport) || "no type"}>
          <code class="server-target">
            <UserText text={target} />
          </code>
        </Fact>
        <Fact label={`${scope} scope`}>
          <Reasons reasons={[why]} plain />
        </Fact>
        {variables && (
          <Fact label="variables">
            <Reasons reasons={variables} plain />
          </Fact>
        )}
        <ServerTools server={server} />
      </dl>
    </article>
  );
}

function ServerTools({ server: { prefix, rules, others } }: { server: McpRow }): JSX.Element | null {
  if (!others) return null;
  return (
    <Fact label="tools">
      <ul class="server-rules">
        {rules.map(({ text, list, place, remark }, index) => (
          <li key={index}>
            <VerdictBadge verdict={list} />
            <div>
              <code data-loses={Boolean(remark)}>
                <UserText text={text} />
              </code>
              {remark && (
                <p class="muted">
                  <Message text={remark} />
                </p>
              )}
            </div>
            {place && <PlaceLink place={place} />}
          </li>
        ))}
        <li>
          <VerdictBadge verdict={others.verdict} />
          <div>
            {rules.length > 0 ? "Any other tool under " : "Every tool under "}
            <code>{prefix}</code>
            <p class="muted">
              <Message text={others.summary} />
            </p>
          </div>
        </li>
      </ul>
    </Fact>
  );
}
