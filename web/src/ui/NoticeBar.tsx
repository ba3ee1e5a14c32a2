import "./notice.css";
import type { JSX } from "preact";
import { type NoticeAction, useWorkbench } from "../state";
import { Button, IconButton } from "./controls";
import { Icon } from "./Icon";
import { Message } from "./text";

export function NoticeBar(): JSX.Element | null {
  const { notice } = useWorkbench();
  if (!notice.value) return null;
  const { message, problem, action, alternative } = notice.value;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  const act = ({ run }: NoticeAction): void => {
    dismiss();
    run();
  };
  return (
    <div class={`notice ${problem ? "tone-warn" : "tone-info"}`}>
      <Icon name={problem ? "warning" : "info"} />
      <Message text={message} />
      {action && (
        <Button icon="back" onClick={() => act(action)}>
          {action.label}
        </Button>
      )}
      {alternative && <Button onClick={() => act(alternative)}>{alternative.label}</Button>}
      <span class="spacer" />
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
