import type { ComponentChildren, JSX } from "preact";
import type { Finding, Severity } from "../engine/protocol";
import { Icon, type IconName } from "./Icon";
import { count, Message, visible } from "./text";

export type Tone = "neutral" | "info" | "good" | "warn" | "bad" | "unsure";

export const TONE_ICONS: Record<Tone, IconName> = {
  neutral: "info",
  info: "info",
  good: "allow",
  warn: "warning",
  bad: "error",
  unsure: "depends",
};

const SEVERITY_TONES: Record<Severity, Tone> = { error: "bad", warning: "warn", hint: "info" };
export const VERDICT_TONES = { allow: "good", ask: "warn", deny: "bad", depends: "unsure" } as const;

/** The tone of the worst finding. Hints alone leave it good. */
export function toneOf(findings: Finding[]): Tone {
  if (findings.some(({ severity }) => severity === "error")) return "bad";
  return findings.some(({ severity }) => severity === "warning") ? "warn" : "good";
}

interface ToneProps {
  tone?: Tone;
  icon?: IconName;
  children: ComponentChildren;
}

export function Badge({ tone = "neutral", icon = TONE_ICONS[tone], children }: ToneProps): JSX.Element {
  return (
    <span class={`badge tone-${tone}`}>
      <Icon name={icon} />
      {children}
    </span>
  );
}

export function SeverityBadge({ severity }: { severity: Severity }): JSX.Element {
  return <Badge tone={SEVERITY_TONES[severity]}>{severity}</Badge>;
}

/** How many findings there are of the worst severity. Hints are not counted. */
export function Tally({ findings }: { findings: Finding[] }): JSX.Element | null {
  const tone = toneOf(findings);
  const worst = findings.filter(({ severity }) => SEVERITY_TONES[severity] === tone);
  if (!worst[0]) return null;
  return (
    <span class={`tally tone-${tone}`} role="img" aria-label={count(worst.length, worst[0].severity)}>
      <Icon name={TONE_ICONS[tone]} />
      {worst.length}
    </span>
  );
}

/** A word that is no verdict, as a log may hold, is shown as it is. */
export function VerdictBadge({ verdict }: { verdict: string }): JSX.Element {
  if (!Object.hasOwn(VERDICT_TONES, verdict)) return <Badge>{visible(verdict)}</Badge>;
  const known = verdict as keyof typeof VERDICT_TONES;
  return (
    <Badge tone={VERDICT_TONES[known]} icon={known}>
      {known}
    </Badge>
  );
}

/** A remark set apart from the results, such as a limit or an error of the engine. */
export function Callout({ tone = "neutral", icon = TONE_ICONS[tone], children }: ToneProps): JSX.Element {
  return (
    <div class={`callout tone-${tone}`}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}

/** A message about what went wrong, if there is one. */
export function Problem({ text }: { text?: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <Callout tone="warn">
      <Message text={text} />
    </Callout>
  );
}

/** A tool's answer in one sentence. `pending` marks it as about to be replaced. */
export function Headline({
  text,
  tone = "neutral",
  icon = TONE_ICONS[tone],
  pending,
}: {
  text: string;
  tone?: Tone;
  icon?: IconName;
  pending?: boolean;
}): JSX.Element {
  return (
    <h2 class={`headline tone-${tone}`} aria-live="polite" aria-busy={pending}>
      <Icon name={icon} />
      <Message text={text} />
    </h2>
  );
}
