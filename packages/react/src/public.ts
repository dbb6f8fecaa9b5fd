export {
  CodeDiff,
  type CodeDiffProps,
  CodeSnippet,
  type CodeSnippetProps,
  components,
} from "./mdx-components.tsx";
