import type { JSX } from "preact";
import type { Answer, Question } from "../../../engine/protocol";
import { Callout, Icon, Message, PlaceLink, Problem, UserText, visible } from "../../../ui";
import { Fields } from "../Fields";

interface QuestionRowProps {
  question: Question;
  answer: Answer;
  onAnswer(answer: Answer): void;
}

/** One waiting call. A second press of the chosen answer takes it back. */
export function QuestionRow({ question, answer, onAnswer }: QuestionRowProps): JSX.Element {
  const { id, tool, thread, input, isInputCut, place, needs, decidedBy, why, choices, problem } = question;
  const prompt = choices.find((choice) => choice.id === answer.choice)?.prompt;
  return (
    <li class="question">
      <div class="question-head">
        <p>
          <code class="tool-name">
            <UserText text={tool || id} />
          </code>
          {needs && (
            <span class="muted">
              {" "}
              needs <code>{needs}</code>
            </span>
          )}
        </p>
        {choices.length > 0 && (
          <fieldset class="answers" aria-label={`Answer to ${visible(`${tool} ${id}`)}`}>
            {choices.map((choice) => {
              const isChosen = choice.id === answer.choice;
              return (
                <button
                  key={choice.id}
                  type="button"
                  class={`button tone-${choice.lets ? "good" : "bad"}`}
                  aria-pressed={isChosen}
                  onClick={() => onAnswer({ ...answer, choice: isChosen ? undefined : choice.id })}
                >
                  {isChosen && <Icon name={choice.lets ? "allow" : "deny"} />}
                  {choice.label}
                </button>
              );
            })}
          </fieldset>
        )}
      </div>
      <Fields fields={input} />
      {isInputCut && <Callout tone="warn">This is not the whole input. Read it in the log before you answer.</Callout>}
      <p class="question-facts row muted">
        {place && (
          <PlaceLink place={place}>{tool ? visible(id) || "Show the call" : "Show where it is named"}</PlaceLink>
        )}
        {thread && <span>thread {visible(thread)}</span>}
        <Message text={[decidedBy, why].filter(Boolean).join(" · ")} />
      </p>
      {prompt && (
        <textarea
          class="input text-box"
          rows={1}
          aria-label={prompt}
          placeholder={prompt}
          value={answer.text ?? ""}
          onInput={(event) => onAnswer({ ...answer, text: event.currentTarget.value })}
        />
      )}
      <Problem text={problem} />
    </li>
  );
}
