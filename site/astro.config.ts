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
        { label: "Components", autogenerate: { directory: "components" } },
        { label: "Guides", autogenerate: { directory: "guides" } },
        { label: "Reference", autogenerate: { directory: "reference" } },
        { label: "Rules", link: "/rules/" },
        { label: "Contributing", autogenerate: { directory: "contributing" } },
      ],
    }),
    plandiff(),
  ],
});
