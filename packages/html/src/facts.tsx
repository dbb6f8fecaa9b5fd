import type { FrontMatter } from "@plandiff/plan";
import type { ReactNode } from "react";
import { printable } from "./printable.ts";

const labels = {
  name: "Name",
  status: "Status",
  date: "Date",
  author: "Author",
  owner: "Owner",
} as const;

/** The name, status, date, author and owner from a plan's front matter. Nothing if it gives none. */
export function Facts({ frontMatter }: { frontMatter: FrontMatter }): ReactNode {
  const facts = Object.entries(labels).flatMap(([name, label]) => {
    const value = frontMatter[name as keyof typeof labels];
    return value ? [{ name, label, value }] : [];
  });
  if (facts.length === 0) return null;
  return (
    <dl className="plan-facts">
      {facts.map(({ name, label, value }) => (
        <div key={name} data-fact={name}>
          <dt>{label}</dt>
          <dd>{printable(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
