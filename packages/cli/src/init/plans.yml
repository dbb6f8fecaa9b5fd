name: Plans

on: pull_request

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

      - name: Hold the change to its plans
        if: ${{ !cancelled() }}
        run: npx --no-install plandiff gate --since HEAD^ --format github --summary "$GITHUB_STEP_SUMMARY"

      - name: Build the plans' pages
        if: ${{ !cancelled() }}
        run: npx --no-install plandiff build plans --out-dir plan-pages

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: plan-pages
          path: plan-pages
