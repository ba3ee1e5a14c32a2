import type { ComponentType, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Operations, ShareOptions } from "../engine/protocol";
import type { Outcome } from "../state";
import { count, Headline, Problem } from "../ui";
import { Extra } from "./Extra";
import { type Lock, LockOption } from "./Passphrase";
import { WriteUp } from "./WriteUp";

/** Shows how to put a link into a docs page. */
export type EmbedView = ComponentType<{ link: string }>;

interface LinkStepProps {
  product: "link" | "comment";
  link: Outcome<Operations["share"]["result"]>;
  /** Empty unless the link is up to date. */
  address: string;
  /** The preview's headline. */
  masked: string;
  base: string;
  onBase(base: string): void;
  lock: Lock;
  onLock(lock: Lock): void;
  EmbedOption?: EmbedView;
  writeUpOf?: string;
  options: ShareOptions;
}

export function LinkStep(props: LinkStepProps): JSX.Element {
  const { product, link, address, masked, base, onBase, lock, onLock, EmbedOption, writeUpOf, options } = props;
  const help = useId();
  const warnings = link.error ? [link.error] : (link.result?.warnings ?? []);
  const headline = link.result
    ? `The ${product} has ${count(link.result.length, "character")}.`
    : `Making the ${product}…`;
  const isLocked = lock.draft.trim() !== "";
  return (
    <>
      <Headline
        text={link.error ? `No ${product} could be made.` : headline}
        tone={link.error ? "warn" : link.result?.warnings.length === 0 ? "good" : "info"}
        pending={link.pending}
      />
      <div class="share-field">
        <label>
          <span class="section-title">Address of the page that opens it</span>
          <input
            class="input"
            type="url"
            placeholder="https://docs.example.com/permlens/"
            autocomplete="off"
            aria-describedby={help}
            value={base}
            onInput={(event) => onBase(event.currentTarget.value)}
          />
        </label>
        <p id={help} class="share-detail">
          {location.protocol === "file:" && "This page is a file, and its path would show your folders. "}
          Without an address you get the fragment alone, which opens when pasted into any Permlens page.
        </p>
      </div>
      {writeUpOf && address && <WriteUp link={address} platform={writeUpOf} options={options} />}
      {/* A write-up quotes the call openly, so a lock would protect little. */}
      {product === "link" && !writeUpOf && <LockOption lock={lock} onChange={onLock} />}
      {warnings.map((warning) => (
        <Problem key={warning} text={warning} />
      ))}
      {!link.error && (
        <div class="share-field">
          <label>
            <span class="section-title">{product === "link" ? "Link" : "Comment, in Markdown"}</span>
            <textarea
              class="input"
              readOnly
              rows={product === "link" ? 4 : 12}
              value={address}
              placeholder={lock.draft.trim() === lock.passphrase ? "" : "Press Lock to get the locked link."}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
          <p class="share-detail">
            {masked} The link holds all the rest: anyone who gets it{lock.passphrase && " and the passphrase"} can read
            it, and it cannot be taken back.
          </p>
        </div>
      )}
      {EmbedOption && !link.error && !isLocked && (
        <Extra title="Embed it in docs">{address && <EmbedOption link={address} />}</Extra>
      )}
    </>
  );
}
