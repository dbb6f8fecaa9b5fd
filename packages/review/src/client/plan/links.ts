import { routeUrl } from "../connection.ts";

/**
 * Makes each link that leaves the plan open in a new tab, and one to a file open the server's page
 * of it. A link is changed as the reader reaches it, since the markup is replaced at many times.
 */
export function openLinksBeside(root: HTMLElement): void {
  const prepare = ({ target }: Event): void => {
    const link = (target as Element).closest<HTMLAnchorElement>("a[href]:not([target])");
    const to = link?.getAttribute("href");
    if (!link || !to || to.startsWith("#")) return;
    link.target = "_blank";
    if (!/^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(to))
      link.href = `${routeUrl("linked", { to })}#linked`;
  };
  for (const type of ["pointerover", "focusin", "click"])
    root.addEventListener(type, prepare, true);
}
