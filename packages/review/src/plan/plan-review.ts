import { resolve } from "node:path";
import { type Problem, revealHidden } from "@plandiff/core";
import { planStylesheet, renderPlanBody } from "@plandiff/html";
import { Hono } from "hono";
import { hashOf } from "../change/views.ts";
import pageScript from "../client/plan/main.tsx?minified";
import pageStyles from "../client/plan/page.css?minified";
import type { Review } from "../server/app.ts";
import { createFeed, sendFeed } from "../server/feed.ts";
import { type GoodSave, planPage, type Verification } from "./plan-page.ts";
import type { PlanState, ShownProblem } from "./plan-state.ts";
import { problemsOf } from "./show-problem.ts";
import { watchPlan } from "./watch-plan.ts";

/** A plan's file, and the code that it is about. Both functions reject for what they cannot read. */
export interface PlanSource {
  path: string;
  /** The path as it is shown. */
  name: string;
  /** Gives the text, or the problem that keeps the file from being a plan. */
  read(): Promise<string | Problem>;
  /** Compares a text with the code as it is now. */
  verify(source: string): Promise<Verification>;
}

/** Starts following a plan and its code, until the signal aborts. Rejects if there is no plan. */
export async function reviewPlan(plan: PlanSource, signal: AbortSignal): Promise<Review> {
  // The view that a reader picks outlives each edit.
  const revision = hashOf(resolve(plan.path)).slice(0, 16);
  let latest: string | Problem | undefined;
  let good: GoodSave | undefined;
  let problems: ShownProblem[] = [];

  const accept = (source: string | Problem): void => {
    if (source === latest) return;
    if (typeof source === "string") {
      const { body, problems: found } = renderPlanBody(source, revision);
      if (body) good = { source, body, warnings: found };
      problems = body ? [] : found.map(problemsOf(source));
    } else {
      problems = [problemsOf("")(source)];
    }
    latest = source;
  };
  const describe = async (trouble?: string): Promise<Omit<PlanState, "version">> => {
    let verification: Verification | undefined;
    try {
      verification = good && (await plan.verify(good.source));
    } catch (error) {
      trouble ??= (error as Error).message;
    }
    return {
      name: revealHidden(plan.name),
      page: good && planPage(good, verification),
      problems,
      trouble: trouble && revealHidden(trouble),
    };
  };

  accept(await plan.read());
  const update = createFeed(await describe());
  const done = watchPlan(plan.path, signal, async () => {
    const trouble = await plan
      .read()
      .then(accept)
      .then(
        () => undefined,
        (error: Error) => error.message,
      );
    update.publish(await describe(trouble));
  });
  return {
    script: pageScript,
    styles: planStylesheet + pageStyles,
    feeds: { update },
    routes: new Hono().get("/state", (context) => sendFeed(context, update)),
    done,
  };
}
