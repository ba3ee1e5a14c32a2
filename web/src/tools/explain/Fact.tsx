import type { ComponentChildren, JSX } from "preact";

/** One labelled row of a `<dl class="facts">`. */
export function Fact({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
