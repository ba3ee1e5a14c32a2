import type { JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { Answer, WrittenReply } from "../../../engine/protocol";
import { useEntry, useOperation } from "../../../state";
import { CopyButton, count, Icon, Message, Problem, Tabs } from "../../../ui";
import { QuestionRow } from "./QuestionRow";

/** The waiting calls, each with its possible answers, and then what to send. */
export function ReplyForm(): JSX.Element {
  const [answers = {}, setAnswers] = useEntry("answers");
  const [session, setSession] = useEntry("session");
  const [calls, setCalls] = useState<string[]>([]);
  // A typed id belongs to the session whose calls it was typed for.
  const sessionId = session?.calls.some((key) => calls.includes(key)) ? session.id : "";
  const { result, error, pending } = useOperation("managed.reply", { answers, sessionId });
  useLayoutEffect(() => setCalls(result?.questions.map(({ key }) => key) ?? []), [result]);

  const isBlank = result?.forms.length === 0 && result.questions.some(({ choices }) => choices.length > 0);
  const answer = (key: string, given: Answer): void => setAnswers({ ...answers, [key]: given });
  return (
    <section class="reply" aria-label="Reply" aria-busy={pending}>
      <Problem text={error} />
      {result && (
        <div class="card">
          <h3 class="reply-head">Reply {isBlank && <span class="muted">Answer a call to get what to send.</span>}</h3>
          <ul class="questions">
            {result.questions.map((question) => (
              <QuestionRow
                key={question.key}
                question={question}
                answer={answers[question.key] ?? {}}
                onAnswer={(given) => answer(question.key, given)}
              />
            ))}
            {result.omitted && <li class="question muted">And {count(result.omitted, "later call")}.</li>}
          </ul>
          <Output
            reply={result}
            pending={pending}
            sessionId={sessionId}
            onSessionId={(id) => setSession({ id, calls })}
          />
        </div>
      )}
    </section>
  );
}

interface OutputProps {
  reply: WrittenReply;
  pending: boolean;
  sessionId: string;
  onSessionId(id: string): void;
}

function Output({ reply, pending, sessionId, onSessionId }: OutputProps): JSX.Element | null {
  const panel = useId();
  const [formId, setFormId] = useState<string>();
  const form = reply.forms.find(({ id }) => id === formId) ?? reply.forms[0];
  if (!form) return null;
  return (
    <div class="reply-output">
      <p class={`reply-summary tone-${reply.isComplete ? "good" : "warn"}`} role="status">
        <Icon name={reply.isComplete ? "allow" : "ask"} />
        <Message text={reply.summary} />
      </p>
      <div class="reply-bar">
        <Tabs
          label="Send as"
          panel={panel}
          tabs={reply.forms}
          selected={form}
          content={({ label }) => label}
          onSelect={({ id }) => setFormId(id)}
        />
        {/* While an answer is on its way, the text is that of the answer before. */}
        <CopyButton variant="primary" text={form.text} disabled={pending || !form.text} />
      </div>
      <div id={panel} class="reply-form">
        {form.text && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          <pre class="reply-text" tabIndex={0}>
            {form.text}
          </pre>
        )}
        <div class="reply-foot row">
          <span class="muted">
            <Message text={form.remark} />
          </span>
          {form.isCommand && (
            <label class="field">
              <span class="field-label">Session id</span>
              <input
                class="input"
                value={sessionId}
                placeholder={reply.sessionId || "$SESSION_ID"}
                spellcheck={false}
                autocapitalize="off"
                onInput={(event) => onSessionId(event.currentTarget.value)}
              />
            </label>
          )}
        </div>
      </div>
    </div>
  );
}
