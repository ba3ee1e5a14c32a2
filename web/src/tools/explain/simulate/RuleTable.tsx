import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ClaudecodeRuleRow, RuleGroup } from "../../../engine/protocol";
import { useOperation } from "../../../state";
import { Checkbox, count, PlaceLink, UserText, VerdictBadge, VirtualList, visible } from "../../../ui";

const ROW_HEIGHT = 26;
/** Fewer rules than this need no search. */
const MANY = 15;

/** Every rule by list and file, with its hits in the log if there is one. */
export function RuleTable(): JSX.Element | null {
  const { result: groups = [], pending } = useOperation("claude-code.rules", {});
  const [search, setSearch] = useState("");
  const [onlyUnhit, setOnlyUnhit] = useState(false);
  const all = groups.flatMap(({ rules }) => rules);
  if (!all[0]) return null;

  const hasLog = all[0].hits !== undefined;
  const wanted = ({ text, hits }: ClaudecodeRuleRow): boolean =>
    text.toLowerCase().includes(search.trim().toLowerCase()) && !(onlyUnhit && hits);
  const lines = groups.flatMap((group) => {
    const rules = group.rules.filter(wanted);
    return rules.length > 0 ? [<Heading key="" group={{ ...group, rules }} />, ...rules.map(ruleLine)] : [];
  });
  return (
    <div class="rule-table" aria-busy={pending}>
      <div class="row">
        <span class="section-title">{count(all.length, "rule")}</span>
        <span class="spacer" />
        {hasLog && <Checkbox label="Only those with no hit" checked={onlyUnhit} onChange={setOnlyUnhit} />}
        {(all.length >= MANY || search) && (
          <input
            type="search"
            class="input"
            aria-label="Find a rule"
            placeholder="Find a rule"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        )}
      </div>
      {lines.length === 0 ? (
        <p class="muted">No rule matches.</p>
      ) : (
        <div class="card">
          <VirtualList
            label="Rules"
            class="rule-list"
            count={lines.length}
            rowHeight={ROW_HEIGHT}
            row={(i) => lines[i]}
          />
        </div>
      )}
    </div>
  );
}

function Heading({ group: { list, source, scope, rules } }: { group: RuleGroup }): JSX.Element {
  return (
    <div class="rule-line rule-heading">
      <VerdictBadge verdict={list} />
      <span class="rule-text">
        <UserText text={source} /> <span class="muted">{scope}</span>
      </span>
      <span class="rule-fact">{count(rules.length, "rule")}</span>
    </div>
  );
}

function ruleLine({ text, place, inForce, hits }: ClaudecodeRuleRow): JSX.Element {
  return (
    <div class="rule-line" data-in-force={inForce}>
      <code class="rule-text" title={visible(text)}>
        <UserText text={text} />
      </code>
      {!inForce && <span class="rule-fact">not in force</span>}
      {inForce && hits !== undefined && (
        <span class={hits ? "rule-hits" : "rule-fact"}>{hits ? count(hits, "hit") : "no hit"}</span>
      )}
      {place && <PlaceLink place={place}>line {place.line}</PlaceLink>}
    </div>
  );
}
