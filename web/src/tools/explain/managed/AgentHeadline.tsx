import type { ComponentProps, JSX } from "preact";
import { useOperation } from "../../../state";
import { Headline, visible } from "../../../ui";

/** Names the agent that the headline is about, where the documents define several. */
export function AgentHeadline(props: ComponentProps<typeof Headline>): JSX.Element {
  const { result, pending } = useOperation("managed.tools", {});
  const isOneOfSeveral = result && result.agents.length > 1;
  // The name and the summary come from one answer, so that neither is shown with another agent's.
  const text = isOneOfSeveral ? `${visible(result.agent).replaceAll("`", "'")}: ${result.summary}` : props.text;
  return <Headline {...props} text={text} pending={props.pending || pending} />;
}
