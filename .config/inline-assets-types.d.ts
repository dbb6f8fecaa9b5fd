declare module "*?minified" {
  const text: string;
  export default text;
}

declare module "*?raw" {
  const text: string;
  export default text;
}

declare module "virtual:rule-docs" {
  const explanations: Record<
    import("@plandiff/core").Rule,
    import("../packages/core/src/explain/explain-rule.ts").Explanation
  >;
  export default explanations;
}
