export {
  CodeDiff,
  type CodeDiffProps,
  CodeSnippet,
  type CodeSnippetProps,
  components,
  FileChanges,
  type FileChangesProps,
} from "./mdx-components.tsx";
