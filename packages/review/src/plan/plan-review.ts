import { basename, resolve } from "node:path";
import { createLiveVerifier, verifyPlans } from "@plandiff/api";
import { assertOwnsReviewFile } from "@plandiff/comments";
import { hasErrors, revealHidden } from "@plandiff/core";
import { planStylesheet, renderFilePage, renderPlanBody } from "@plandiff/html";
import { type Plan, planTooLarge, readPlan, unreadablePlan } from "@plandiff/plan";
import { folderOf } from "@plandiff/repo";
import type { VerifiedPlan } from "@plandiff/rewrite";
import { createQueue } from "@plandiff/system";
import { withEncodings } from "@plandiff/verify";
import { Hono } from "hono";
import pageScript from "../client/plan/main.tsx?minified";
import pageStyles from "../client/plan/page.css?minified";
import { LiveComments } from "../comments/live-comments.ts";
import { createFeed, sendFeed } from "../feed.ts";
import { stampFiles } from "../file-stamp.ts";
import { hashOf } from "../hash.ts";
import type { PlanSource } from "../plan-source.ts";
import type { Review } from "../server/app.ts";
import { requestedExpansion } from "../server/expansion.ts";
import { watchFile } from "../watch-file.ts";
import { readLinkedFile } from "./linked-file.ts";
import { type PlanNow, planRevisionOf, reviewedPlan } from "./plan-comments.ts";
import { type GoodSave, type ServedPlan, servePlan } from "./plan-page.ts";
import type { PlanState, ShownProblem } from "./plan-state.ts";
import { problemsOf } from "./show-problem.ts";

/** Starts following a plan and its code, until the signal aborts. Rejects if there is no plan. */
export async function reviewPlan(source: PlanSource, signal: AbortSignal): Promise<Review> {
  // The view that a reader picks outlives each edit.
  const revision = hashOf(resolve(source.path)).slice(0, 16);
  const root = resolve(folderOf(source));
  let latest: { plan: Plan; text?: string; images?: string[]; stamp: string } | undefined;
  let good: GoodSave | undefined;
  let served: ServedPlan | undefined;
  let problems: ShownProblem[] = [];
  /** What the page was last told. */
  let shown: PlanNow;

  const render = (plan: Plan): GoodSave => ({
    plan,
    body: renderPlanBody(plan, { revision, defersFolded: true }),
  });
  const accept = async (text: string | undefined): Promise<void> => {
    if (latest && text === latest.text && latest.stamp === (await stampFiles(latest.images)))
      return;
    const plan =
      text === undefined
        ? unreadablePlan("", [planTooLarge()])
        : await readPlan(text, { standalone: true, path: source.path });
    const isBroken = hasErrors(plan.problems);
    if (!isBroken) good = render(plan);
    problems = isBroken ? plan.problems.map(problemsOf(plan.source)) : [];
    const images = plan.pictures?.files;
    latest = { plan, text, images, stamp: await stampFiles(images) };
  };
  const verifier = createLiveVerifier(root);
  const verify = async (): Promise<VerifiedPlan | undefined> => {
    const verified = good && (await verifier.verify(good.plan));
    if (verified) await verifier.addHistoryHints(verified, source.path);
    return verified;
  };
  const describe = async (error?: string): Promise<Omit<PlanState, "version">> => {
    const verified = await verify().catch(({ message }: Error) => {
      error ??= message;
      return undefined;
    });
    if (!verified || verified !== shown?.verified) {
      const marked = verified && withEncodings(verified);
      const save = marked && marked !== verified.plan ? render(marked) : good;
      served = save && servePlan(save, verified);
    }
    shown = { latest: latest?.plan as Plan, good, verified, error };
    return {
      revision: planRevisionOf(shown).id,
      name: revealHidden(source.name),
      repository: { name: basename(root) || root, root },
      page: served?.page,
      problems,
      trouble: error && revealHidden(error),
    };
  };

  // A wrong `repo` is refused at once, even while the plan is too broken to verify.
  await verifyPlans([], { repo: source.repo });
  await accept(await source.read());
  await assertOwnsReviewFile(source.path);
  const update = createFeed(await describe());
  const enqueue = createQueue();
  const refresh = (): Promise<void> =>
    enqueue(async () => {
      const error = await source
        .read()
        .then(accept)
        .then(
          () => undefined,
          ({ message }: Error) => message,
        );
      update.publish(await describe(error));
      await comments.publish();
    });
  const comments = await LiveComments.open(reviewedPlan(source, () => shown, refresh));
  const loops = [watchFile(source.path, signal, refresh, source.pollMs), comments.follow(signal)];
  return {
    script: pageScript,
    styles: planStylesheet + pageStyles,
    feeds: { update },
    routes: new Hono()
      .get("/state", (context) => sendFeed(context, update))
      .get("/linked", async (context) => {
        const { to = "", token = "" } = context.req.query();
        const file = good?.body.links.has(to)
          ? await readLinkedFile(to, source.path, root)
          : { path: to, note: "The plan has no link to this file." };
        const page = renderFilePage(file, `/page.css?${new URLSearchParams({ token })}`);
        return context.html(page, file.text === undefined ? 404 : 200);
      })
      .get("/files/:id", (context) => {
        const markup = served?.markupOf(context.req.param("id"), requestedExpansion(context));
        return markup
          ? context.json(markup)
          : context.json({ error: "That diff is not part of the plan." }, 404);
      }),
    comments,
    done: Promise.all(loops).then(() => {}),
  };
}
