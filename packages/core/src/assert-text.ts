/** Throws a `TypeError` unless the value is a string. That is a fault of the caller, not of a text. */
export function assertText(value: unknown, subject: "diff" | "plan"): asserts value is string {
  if (typeof value === "string") return;
  const found =
    typeof value === "object" && value ? (value.constructor?.name ?? "Object") : typeof value;
  const hint = ArrayBuffer.isView(value)
    ? ' Decode it first, as `readFile(path, "utf8")` does.'
    : "";
  throw new TypeError(
    `Found a value of type ${value === null ? "null" : found}, expected the ${subject} as a string.${hint}`,
  );
}
