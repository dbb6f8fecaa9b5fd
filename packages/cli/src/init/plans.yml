name: Plans

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

jobs:
  plans:
    runs-on: ubuntu-latest
    steps:
      # HEAD is the pull request merged into its base, so HEAD^ is the base.
      # The gate needs the history to rebase a plan that has gone stale.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - run: mkdir -p plans

      - name: Check the plans
        run: npx --no-install plandiff check --strict --allow-empty --format github plans

      # Adding the label plan-amended accepts the amendments that the pull request has then.
      # It counts only in the run that it starts. After a push, remove it and add it again.
      - name: Hold the change to its plans
        if: ${{ !cancelled() }}
        env:
          AMENDED: ${{ github.event.action == 'labeled' && github.event.label.name == 'plan-amended' && 'yes' || '' }}
        run: npx --no-install plandiff gate --since HEAD^ --format github --summary "$GITHUB_STEP_SUMMARY" ${AMENDED:+--allow-amended}

      - name: Build the plans' pages
        if: ${{ !cancelled() }}
        run: npx --no-install plandiff build plans --out-dir plan-pages

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: plan-pages
          path: plan-pages
