import { posix } from "node:path";
import { foldersOf, hasErrors, linkMode, matchesPatterns, reviewFileOf } from "@plandiff/core";
import {
  hasFileHeader,
  intentOf,
  isMarkdownPath,
  isMarkdownPlan,
  maxPlanBytes,
  type Plan,
  planTooLarge,
  readPlan,
  unreadablePlan,
} from "@plandiff/plan";
import type { GitTree } from "@plandiff/repo";
import { decodeText, UsageError } from "@plandiff/system";
import { resolvePath } from "@plandiff/verify";
import type { Versions } from "../change/versions.ts";
import { diffsOf } from "../origin/same-diffs.ts";

/** A plan, and its path from the root. */
export interface PlanAt {
  path: string;
  plan: Plan;
}

/** A plan before and after a change. It has both unless the change adds or deletes it. */
export interface PlanVersions {
  base?: PlanAt;
  current?: PlanAt;
  /** The change moves it out of the gate's paths. */
  hasLeft?: boolean;
}

/** What is under the gate's paths. */
export interface PlanFiles {
  /** A plan that the change moves is one plan. */
  plans: PlanVersions[];
  /** The changed pages that are no plans. */
  notChecked: string[];
  /** The review files that the change adds or edits. */
  reviewFiles: string[];
  /** The changed paths that are a plan, its review file or a picture that it shows. */
  own: Set<string>;
}

const isPage = (path: string): boolean => /\.mdx?$/i.test(path);

/** Reads the plans that some paths from the root name, in both versions of the code. */
export async function readPlanFiles(
  given: readonly string[],
  versions: Versions,
): Promise<PlanFiles> {
  const { base, current, changed } = versions;
  const paths = await withLinkedPaths(given, versions);
  const isInside = matcherOf(paths);
  const isChanged = new Set(changed);
  const found: PlanVersions[] = [];
  const notChecked: string[] = [];
  for (const path of versions.paths.filter((file) => isPage(file) && isInside(file))) {
    const former = await planAt(path, base, versions);
    const now = isChanged.has(path) ? await planAt(path, current, versions) : former;
    if (former || now) found.push({ base: former, current: now });
    else if (isChanged.has(path) && current.listing.has(path)) notChecked.push(path);
  }

  const outside: PlanVersions[] = [];
  if (found.some((each) => !each.current)) {
    for (const path of changed.filter(
      (file) => isPage(file) && !isInside(file) && !base.listing.has(file),
    )) {
      outside.push({
        current: await planAt(path, current, versions).catch(() => undefined),
        hasLeft: true,
      });
    }
  }
  const plans = joinMoves([...found, ...outside]).filter((each) => each.base || !each.hasLeft);
  const texts = plans.flatMap((each) => [each.base ?? [], each.current ?? []].flat());
  const isReview = (path: string): boolean => /\.review\.json$/.test(path);
  const reviewFiles = changed.filter(
    (path) =>
      isReview(path) &&
      current.listing.has(path) &&
      (isInside(path) || texts.some((each) => reviewFileOf(each.path) === path)),
  );
  const pictures = changed.filter(
    (path) => isInside(path) && texts.some((text) => shows(text, path)),
  );
  const leftovers = changed.filter((path) => isReview(path) && isInside(path));
  const own = new Set([
    ...texts.flatMap(({ path }) => [path, reviewFileOf(path)]),
    ...pictures,
    ...leftovers,
  ]);
  return { plans, notChecked, reviewFiles, own };
}

function matcherOf(paths: readonly string[]): (file: string) => boolean {
  const matchesGlob = matchesPatterns(paths.map((path) => `/${path}`));
  return (file) =>
    paths.some((path) => path === "" || `${file}/`.startsWith(`${path}/`)) || matchesGlob(file);
}

/** Adds where each link to a folder or a plan leads, since git sees nothing behind a link. */
async function withLinkedPaths(
  given: readonly string[],
  { base, current }: Versions,
): Promise<string[]> {
  const paths = [...given];
  for (const tree of [base, current]) {
    const links = new Set(
      [...tree.listing].flatMap(([path, { mode }]) => (mode === linkMode ? path : [])),
    );
    // The list grows while it is read, so links behind links are followed too.
    for (const path of paths) {
      const isBehindLink = [...foldersOf([path]), path].some((each) => links.has(each));
      for (const link of isBehindLink ? [path] : [...links].filter(matcherOf([path]))) {
        const resolved = await resolvePath(link, tree, new Set());
        if ("refused" in resolved) {
          if (isBehindLink || isPage(link))
            throw new UsageError(`cannot read the plans in ${link}, which ${resolved.refused}`);
        } else if (
          (isBehindLink || isPage(link) || resolved.entry.type === "folder") &&
          !paths.includes(resolved.path)
        ) {
          paths.push(resolved.path);
        }
      }
    }
  }
  return paths;
}

/** A page is a plan if it has a diff that names a file, a list or a review file, or may have but for an error. */
async function planAt(
  path: string,
  tree: GitTree,
  { current }: Versions,
): Promise<PlanAt | undefined> {
  const entry = await tree.read(path);
  if (entry.type !== "file") return undefined;
  const isReviewed = tree.listing.has(reviewFileOf(path));
  const isMarkdown = isMarkdownPath(path) && !isReviewed;
  if (entry.bytes.length > maxPlanBytes) {
    return isMarkdown ? undefined : { path, plan: unreadablePlan("", [planTooLarge()]) };
  }
  const decoded = decodeText(entry.bytes);
  const text = "text" in decoded ? decoded.text : entry.bytes.toString("latin1");
  if (
    isMarkdown &&
    !/(?:```|~~~)[ \t]*(?:diff|patch|files)\b|<(?:CodeDiff|FileChanges)\b/i.test(text) &&
    !(await isMarkdownPlan(text))
  )
    return undefined;
  const plan = await readPlan(text, { path });
  const namesFiles = plan.lists.length > 0 || diffsOf(plan).some(({ file }) => file !== "");
  const mayNameFiles =
    hasErrors(plan.problems) &&
    (!isMarkdown || plan.format === "mdx" || hasFileHeader(text) || (await isMarkdownPlan(text)));
  if (!namesFiles && !mayNameFiles && !isReviewed) return undefined;
  if ("error" in decoded && tree === current) {
    throw new UsageError(`cannot read ${path}: ${decoded.error}. Save it as UTF-8.`);
  }
  return { path, plan };
}

function shows({ path, plan }: PlanAt, picture: string): boolean {
  if (!/\.(?:png|jpe?g|gif|webp|avif|svg)$/i.test(picture)) return false;
  const relative = posix.relative(posix.dirname(`/${path}`), `/${picture}`);
  // A name in prose or in a list is no picture, and neither is the end of another name.
  const addresses = plan.source.matchAll(
    /(?:\]\(|\]:|\bsrc=|\bfrom )[ \t]*(?:["'<]([^"'<>\n]+)|([^\s)]+))/g,
  );
  return [...addresses].some(([, quoted, bare = ""]) =>
    [relative, encodeURI(relative)].includes(posix.normalize(quoted ?? bare).replace(/[?#].*/, "")),
  );
}

/** Pairs deleted and added plans by the strongest thing that they have in common. */
function joinMoves(found: PlanVersions[]): PlanVersions[] {
  const keys: ((file: PlanAt) => string)[] = [
    ({ plan }) => plan.source,
    ({ plan }) => intentOf(plan),
    ({ path }) => posix.parse(path).name,
  ];
  for (const keyOf of keys) {
    const deleted = new Map(
      found.flatMap((each) => (each.base && !each.current ? [[keyOf(each.base), each]] : [])),
    );
    for (const added of found) {
      if (!added.current || added.base || deleted.size === 0) continue;
      const key = keyOf(added.current);
      const former = key !== "" && deleted.get(key);
      if (!former) continue;
      [added.base, former.base] = [former.base, undefined];
      deleted.delete(key);
    }
  }
  return found.filter(({ base, current }) => base || current);
}
