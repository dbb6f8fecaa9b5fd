import { expect, test } from "vitest";
import { decide } from "./decide.ts";

/** An open plan on the base, which the change has nothing to do with. */
const quiet = {
  ...{ edit: "none", standing: "open", formerStatus: "open", status: "open", review: "none" },
  ...{ landsDiff: false, changesItsFiles: false, changesItsLines: false },
  ...{ isPendingInResult: true, isStale: false, isAmended: false },
};
const lands = { landsDiff: true, changesItsFiles: true };
const files = { changesItsFiles: true };
const itsLines = { changesItsFiles: true, changesItsLines: true };
const amends = { ...lands, edit: "diffs-or-list", isAmended: true };

test.each([
  ["lands a diff", lands, "implemented whole"],
  ["adds it and changes one of its files", { ...files, edit: "added" }, "implemented whole"],
  ["removes it and changes one of its files", { ...files, edit: "removed" }, "implemented whole"],
  [
    "begins it and changes one of its files",
    { ...files, edit: "prose", status: "in-progress" },
    "implemented part",
  ],
  ["only begins it", { edit: "prose", status: "in-progress" }, "edited"],
  [
    "changes a file of one that was begun before",
    { ...files, formerStatus: "in-progress", status: "in-progress" },
    "",
  ],
  [
    "lands a diff of one in progress",
    { ...lands, formerStatus: "in-progress", status: "in-progress" },
    "implemented part",
  ],
  [
    "removes one in progress with its work",
    { ...lands, edit: "removed", formerStatus: "in-progress", status: "in-progress" },
    "implemented whole",
  ],
  ["completes it with no code", { edit: "prose", status: "completed" }, "implemented whole"],
  ["changes its lines", itsLines, "implemented whole"],
  [
    "carries out an approved one",
    { ...lands, review: "approved" },
    "implemented whole",
    { requireApproval: true },
  ],
  [
    "carries it out against a request",
    { ...lands, review: "changes-requested" },
    "implemented whole not-approved",
    { allowAmended: true },
  ],
  [
    "carries out a text whose approval is for another",
    { ...lands, review: "outdated" },
    "implemented whole not-approved",
  ],
  [
    "carries it out with no verdict, where one is required",
    lands,
    "implemented whole not-approved",
    { requireApproval: true },
  ],
  ["amends it", amends, "amended whole amended-plan"],
  ["amends it after its approval", { ...amends, review: "outdated" }, "amended whole amended-plan"],
  [
    "amends it, and that is allowed",
    { ...amends, review: "outdated" },
    "amended whole",
    { allowAmended: true },
  ],
  [
    "amends it where an approval is required",
    { ...amends, review: "outdated" },
    "amended whole not-approved",
    { allowAmended: true, requireApproval: true },
  ],
  [
    "adds it and leaves its files alone",
    { edit: "added", review: "changes-requested" },
    "proposed pending",
  ],
  ["edits its prose", { edit: "prose" }, "edited"],
  ["edits a closed one", { edit: "prose", standing: "closed", status: "completed" }, "edited"],
  ["leaves a closed one alone", { standing: "closed" }, ""],
  ["revises it", { edit: "diffs-or-list", isAmended: true }, "revised pending"],
  [
    "changes its lines and rebases it",
    { ...itsLines, edit: "diffs-or-list", isAmended: true },
    "revised pending",
  ],
  [
    "changes its lines and revises it so that it does not fit",
    { ...itsLines, edit: "diffs-or-list", isAmended: true, isPendingInResult: false },
    "amended whole amended-plan",
  ],
  ["changes other lines of its files", files, ""],
  ["changes its context", { ...files, isStale: true }, "stale-plan"],
  [
    "abandons it and changes its lines",
    { ...itsLines, edit: "prose", status: "abandoned" },
    "abandoned",
  ],
  [
    "abandons it and lands a diff",
    { ...lands, edit: "prose", status: "abandoned" },
    "implemented whole",
  ],
  ["removes it and leaves its files alone", { edit: "removed" }, "abandoned"],
  [
    "changes the lines of one that is overwritten",
    { ...itsLines, standing: "stuck", isStale: true },
    "stale-plan",
  ],
  [
    "completes one that is overwritten",
    { edit: "prose", standing: "stuck", status: "completed" },
    "implemented whole",
  ],
  ["has nothing to do with it", { review: "changes-requested" }, "", { requireApproval: true }],
])("a change that %s", (_, facts, expected, policy = {}) => {
  const { action, demand, faults } = decide({ ...quiet, ...facts }, policy);
  expect([action, demand, ...faults].filter(Boolean).join(" ")).toBe(expected);
});
