import "./notice.css";
import type { JSX } from "preact";
import { useWorkbench } from "../state";
import { Button, Icon, IconButton, Message } from "../ui";

export function NoticeBar(): JSX.Element | null {
  const { notice } = useWorkbench();
  if (!notice.value) return null;
  const { message, problem, action } = notice.value;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  const act = (): void => {
    dismiss();
    action?.run();
  };
  return (
    <div class={`notice ${problem ? "tone-warn" : "tone-info"}`}>
      <Icon name={problem ? "warning" : "info"} />
      <Message text={message} />
      {action && (
        <Button icon="back" onClick={act}>
          {action.label}
        </Button>
      )}
      <span class="spacer" />
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
