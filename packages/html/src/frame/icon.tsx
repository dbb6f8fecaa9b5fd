/** @jsxImportSource preact */
import type { JSX } from "preact";

const box = "M4 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2Z";
const paths = {
  added: `${box}M8 5.5v5M5.5 8h5`,
  deleted: `${box}M5.5 8h5`,
  modified: `${box}M8 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2Z`,
  renamed: `${box}M5 8h5.5M8.5 5.7 10.8 8l-2.3 2.3`,
  copied: `${box}M5.5 6.5h5M5.5 9.5h5`,
  "type-changed": `${box}M5.5 5.8h5M8 5.8v5`,
  allowed:
    "M2 5V4a2 2 0 0 1 2-2h1m6 0h1a2 2 0 0 1 2 2v1m0 6v1a2 2 0 0 1-2 2h-1m-6 0H4a2 2 0 0 1-2-2v-1",
  logo: "M8 2.5v7M4.5 6h7M4.5 13h7",
  branch:
    "M4.5 2v8.5m0 0a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5Zm7-5a1.75 1.75 0 1 0 0-3.5 1.75 1.75 0 0 0 0 3.5Zm0 0c0 3-7 1.5-7 5",
  folder: "M2 4a1 1 0 0 1 1-1h3l1.5 2H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1Z",
  commit: "M1.5 8h4m5 0h4M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z",
  link: "M5 11l6-6M6 5h5v5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Zm3.3 7.8 3.2 3.2",
  chat: "M4 2.5h8a2 2 0 0 1 2 2V9a2 2 0 0 1-2 2H7.5L4.5 14v-3H4a2 2 0 0 1-2-2V4.5a2 2 0 0 1 2-2Z",
  list: "M2.5 4h11M2.5 8h11M2.5 12h11",
  usage: "M3.5 13V9M8 13V3M12.5 13V6.5",
  excluded: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11ZM4.2 4.2l7.6 7.6",
  warning: "M8 2.2 14.3 13.3H1.7ZM8 6.5v3M8 11.4v.1",
  check: "M3 8.5 6.5 12 13 4.5",
  plus: "M8 3v10M3 8h10",
  comment:
    "M3 2.5h10a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1H8L5 14v-2.5H3a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1ZM5 5.7h6M5 8.3h4",
  history: "M2.5 8a5.5 5.5 0 1 0 1.7-4L2.5 5.7m0-3v3h3M8 5v3.2l2 1.3",
  close: "M4 4l8 8M12 4l-8 8",
  right: "M6 3.5 10.5 8 6 12.5",
};

/** The name of an icon. Each status of a file has one. */
export type IconName = keyof typeof paths;

/** An icon. Screen readers skip it, so it needs a text label beside it. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
