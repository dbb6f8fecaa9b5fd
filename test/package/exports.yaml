bin:
  - plandiff
plandiff:
  values:
    - parseDiff
    - parsePatch
  types:
    - DiffLine
    - DiffResult
    - DiffView
    - FileDiff
    - FileStatus
    - Hunk
    - HunkHeader
    - LineRange
    - PatchResult
    - Problem
    - Rule
    - Severity
    - Side
    - SnippetView
    - ViewLine
plandiff/remark:
  values:
    - default
  types: []
plandiff/react:
  values:
    - CodeDiff
    - CodeSnippet
    - components
  types:
    - CodeDiffProps
    - CodeSnippetProps
plandiff/viewer:
  values:
    - enhance
  types: []
plandiff/html:
  values:
    - renderDiff
    - renderPlan
  types:
    - RenderDiffOptions
plandiff/astro:
  values:
    - default
  types:
    - PlandiffOptions
plandiff/astro/Block.astro: file
plandiff/styles.css: file
plandiff/package.json: file
