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
plandiff/plan:
  values:
    - checkPlan
    - fixPlan
    - gate
    - planToPatch
    - verifyPlan
  types:
    - BlockData
    - BlockState
    - CheckPlanOptions
    - Edit
    - Fix
    - GateOptions
    - ListData
    - PlanOutcome
    - Problem
    - RepoOptions
    - VerifyPlanOptions
    - VerifyProblem
plandiff/remark:
  values:
    - default
  types: []
plandiff/react:
  values:
    - CodeDiff
    - CodeSnippet
    - FileChanges
    - components
  types:
    - CodeDiffProps
    - CodeSnippetProps
    - FileChangesProps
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
plandiff/capture:
  values:
    - capture
    - captureBundle
    - captureWorkspaces
  types:
    - BundleOptions
    - CaptureOptions
    - CaptureResult
    - ChangeSummary
    - Diagnostic
    - Snapshot
    - SnapshotFile
    - Target
    - Workspace
    - WorkspaceCapture
plandiff/message:
  values:
    - BusyError
    - ChannelError
    - channelFromEnv
    - channelLimits
    - deliver
    - exclusively
    - formatMessages
    - runAndCollect
  types:
    - Channel
    - ChatChange
    - Delivery
    - FormatOptions
    - Run
    - RunOptions
plandiff/styles.css: file
plandiff/package.json: file
