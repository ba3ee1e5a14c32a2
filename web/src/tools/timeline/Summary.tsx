import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** The heading under the list. It comes into view when a choice in the list changes what it is `about`. */
export function Summary({ about, children }: { about?: object; children: ComponentChildren }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const isChoosing = heading.current?.closest(".timeline")?.querySelector(".timeline-list:focus");
    if (isChoosing) heading.current?.scrollIntoView({ block: "nearest" });
  }, [about]);
  return (
    <h3 ref={heading} class="timeline-summary">
      {children}
    </h3>
  );
}
