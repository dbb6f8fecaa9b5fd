const plan = (header: string) =>
  `# Café\n\n<CodeDiff file="a.ts">\n\n\`\`\`diff\n${header}\n-a\n+b\n\`\`\`\n\n</CodeDiff>\n`;

/** A plan without problems. */
export const good = plan("@@ -1 +1 @@");

/** A plan whose one problem is `hunk-count`, on line 6. */
export const bad = plan("@@ -1,2 +1 @@");

/** A plan that is fine in a host, but not as a standalone page. */
export const dynamic = `import a from "a"\n\n${good}`;
