import type { JSX } from "preact";

const CIRCLE = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z";

const PATHS = {
  allow: `${CIRCLE}M5.3 8.2l1.9 1.9 3.5-4`,
  ask: `${CIRCLE}M6.4 5.8v4.4M9.6 5.8v4.4`,
  deny: `${CIRCLE}M3.7 3.7l8.6 8.6`,
  depends: `${CIRCLE}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.1M8 11.3v.01`,
  error: `${CIRCLE}M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4`,
  warning: "M8 2 1.5 13.5h13ZM8 6.5v3M8 11.5v.01",
  info: `${CIRCLE}M8 7.5V11M8 5.1v.01`,
  back: "M6 3 2.5 6.5 6 10M2.5 6.5H10a3.25 3.25 0 0 1 0 6.5H8",
  check: "M3 8.5l3.2 3.2L13 4.5",
  chevron: "M4.5 6.5 8 10l3.5-3.5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M5.5 5.5h8v8h-8ZM10.5 5.5v-3h-8v8h3",
  down: "M8 3v10M4 9l4 4 4-4",
  download: "M8 2v8M4.8 7 8 10.2 11.2 7M2.5 13.5h11",
  edit: "M2.5 13.5l.7-3 8-8 2.3 2.3-8 8ZM9.7 4l2.3 2.3",
  fix: "M9 1.8 3.5 9h4L7 14.2 12.5 7h-4Z",
  folder: "M1.8 3.2h4.4l1.5 1.8h6.5v8H1.8Z",
  history: "M2.2 8a5.9 5.9 0 1 0 1.7-4.2L2.2 5.5M2.2 2.5v3h3M8 5v3.2l2.1 1.3",
  link: "M6.5 9.5l3-3M7 4.5l1.3-1.3a3.2 3.2 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.3 1.3a3.2 3.2 0 0 1-4.5-4.5L4.5 7",
  lock: "M3.5 7h9v6.5h-9ZM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  pin: "M5.5 2h5M6.3 2v4.2L4 9.5h8L9.7 6.2V2M8 9.5V14",
  plus: "M8 3v10M3 8h10",
  swap: "M10.5 2.5 13 5l-2.5 2.5M13 5H3M5.5 8.5 3 11l2.5 2.5M3 11h10",
  theme: `${CIRCLE}M8 2v12M9.4 2.3v11.4M10.8 2.8v10.4M12.2 4v8M13.4 6v4`,
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  up: "M8 13V3M4 7l4-4 4 4",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: a word must stand beside it or label its control. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        stroke-width="1.5"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}
