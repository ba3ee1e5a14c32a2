import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { render } from "preact";
import type { Finding, Fix, Place } from "../engine/protocol";
import { columnOffset } from "../state/text";
import { Button, Message, SeverityBadge } from "../ui";

/** A place in the editor's own units. One that lies past the text is moved to its end. */
export function rangeOf(text: Text, place: Place): { from: number; to: number } {
  const offset = (number: number, column: number): number => {
    if (number > text.lines) return text.length;
    const line = text.line(Math.max(number, 1));
    return line.from + columnOffset(line.text, column);
  };
  const from = offset(place.line, place.column);
  return { from, to: Math.max(from, offset(place.endLine, place.endColumn)) };
}

export function toDiagnostic(text: Text, finding: Finding, applyFix: (fix: Fix) => void): Diagnostic {
  const { severity, message, fix } = finding;
  return {
    ...rangeOf(text, finding),
    severity: severity === "hint" ? "info" : severity,
    message,
    renderMessage() {
      const element = document.createElement("div");
      render(
        <>
          <SeverityBadge severity={severity} /> <Message text={message} />
          {fix && (
            <Button icon="fix" onClick={() => applyFix(fix)}>
              <Message text={fix.title} />
            </Button>
          )}
        </>,
        element,
      );
      return element;
    },
  };
}
