import starlight from "@astrojs/starlight";
import { defineConfig } from "astro/config";
import plandiff from "plandiff/astro";

export default defineConfig({
  // Curly quotes would change the error texts that readers search for.
  markdown: { smartypants: false },
  integrations: [
    starlight({
      title: "plandiff",
      logo: { src: "./public/favicon.svg" },
      customCss: ["./src/styles/site.css"],
      expressiveCode: {
        themes: ["github-dark-default", "github-light-default"],
        useStarlightUiThemeColors: true,
        // As in a diff, so that no example hides its end or needs a scroll bar.
        defaultProps: { wrap: true },
        frames: { extractFileNameFromCode: false },
        styleOverrides: { borderRadius: "8px", codeFontSize: "0.8125rem" },
      },
      sidebar: [
        "getting-started",
        "guides/commands",
        {
          label: "Write and review a plan",
          items: [
            "guides/verify",
            "guides/markdown",
            "guides/review",
            "guides/author",
            "guides/keep-current",
            "guides/agents",
            "guides/editors",
          ],
        },
        {
          label: "Publish diffs in a docs site",
          items: ["guides/astro", "guides/other-hosts", "guides/theming"],
        },
        { label: "Check them in CI", items: ["guides/ci"] },
        {
          label: "Capture and share a change",
          items: ["guides/capture", "guides/agent-notes", "guides/send", "guides/whatsapp"],
        },
        {
          label: "Reference",
          items: [
            "components/code-diff",
            "components/annotation",
            "components/code-snippet",
            "components/file-changes",
            "reference/cli",
            "reference/api",
            { label: "Rules", link: "/rules/" },
            "guides/troubleshooting",
            "reference/performance",
            "contributing/architecture",
          ],
        },
      ],
    }),
    plandiff(),
  ],
});
