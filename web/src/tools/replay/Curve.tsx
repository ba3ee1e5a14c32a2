import type { JSX } from "preact";
import { count } from "../../ui";

/** Prompts saved against rules taken, as a bar for each number of rules. The full height is all prompts. */
export function Curve({ saved, total }: { saved: number[]; total: number }): JSX.Element | null {
  if (saved.length < 2) return null;
  const percent = (prompts: number): number => Math.round((100 * prompts) / total);
  const describe = (prompts: number, index: number): string =>
    `${count(index + 1, "rule")}: ${count(prompts, "prompt")} saved, ${percent(prompts)}%`;
  return (
    <figure class="curve">
      <div class="curve-bars" role="img" aria-label={saved.map(describe).join(". ")}>
        {saved.map((prompts, index) => (
          <span key={index} title={describe(prompts, index)} style={{ height: `${percent(prompts)}%` }} />
        ))}
      </div>
      <figcaption class="muted">
        <span>1 rule saves {percent(saved[0] ?? 0)}%</span>
        <span>
          {saved.length} rules save {percent(saved.at(-1) ?? 0)}%
        </span>
      </figcaption>
    </figure>
  );
}
