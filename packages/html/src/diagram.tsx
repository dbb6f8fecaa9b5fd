import type { Diagram as Drawing } from "@plandiff/plan";
import type { ReactNode } from "react";
import { Fence } from "./fence.tsx";

// An image cannot read the page's properties, so these repeat styles/theme.css. The drawing paints
// its own background, which keeps it legible in a browser that does not tell it the theme.
const theme = `<style>
:root{background:var(--pele-bg);--pele-bg:#fff;--pele-fg:#1f2328;--pele-muted:#525b66;--pele-line:#525b66;--pele-surface:#f6f8fa;--pele-surface-alt:#e7ebef;--pele-border:#8c959f;--pele-accent:#6741d9}
@media (prefers-color-scheme:dark){:root{--pele-bg:#0e1116;--pele-fg:#e6edf3;--pele-muted:#a5afbb;--pele-line:#a5afbb;--pele-surface:#161b22;--pele-surface-alt:#2d343e;--pele-border:#6e7681;--pele-accent:#b49cff}}
</style>`;

/**
 * A Mermaid diagram, with its source for screen readers, searching and copying. It is an image,
 * where no script runs, nothing is fetched, and the page's CSP does not block its styles.
 */
export function Diagram({ svg, width, height, code }: Drawing & { code: string }): ReactNode {
  const themed = Buffer.from(svg.replace(/<\/svg>$/, `${theme}</svg>`));
  const title = /^\s*accTitle\s*:(.+)/m.exec(code)?.[1]?.trim();
  return (
    <div className="plan-diagram">
      {/* biome-ignore lint/a11y: the keyboard must be able to scroll it. */}
      <div role="group" aria-label="Diagram" tabIndex={0}>
        <img
          src={`data:image/svg+xml;base64,${themed.toString("base64")}`}
          alt={title || "A diagram, whose source follows"}
          width={Math.ceil(width)}
          height={Math.ceil(height)}
        />
      </div>
      <details>
        <summary>Diagram source</summary>
        <Fence code={code} language="mermaid" />
      </details>
    </div>
  );
}
