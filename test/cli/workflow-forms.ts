const manifest = (fields = {}, plandiff = "file:tools/plandiff.tgz") =>
  JSON.stringify({ devDependencies: { plandiff }, ...fields });

/** Each kind of repository: its files, the flags of `init --ci`, and what the install must have. */
export const workflowForms = [
  [
    "npm",
    { "package.json": `\ufeff${manifest()}`, "package-lock.json": "plandiff" },
    [],
    "\nnpm ci\n",
  ],
  [
    "pnpm, with a lockfile left over from npm",
    {
      "package.json": manifest({ packageManager: "pnpm@10.4.1+sha512.0" }),
      "pnpm-lock.yaml": "plandiff",
      "package-lock.json": "plandiff",
    },
    [],
    "npx --yes pnpm@10 install --frozen-lockfile",
  ],
  [
    "pnpm that package.json does not name",
    {
      "package.json": manifest(),
      "pnpm-lock.yaml": "plandiff",
      "node_modules/.modules.yaml": "packageManager: pnpm@9.15.0\n",
    },
    [],
    "npx --yes pnpm@9 install",
  ],
  [
    "classic Yarn",
    { "package.json": manifest(), "yarn.lock": "plandiff\nreact-dom@^19:\nreact@^19:\n" },
    [],
    "yarn install --frozen-lockfile",
  ],
  [
    "modern Yarn",
    {
      "package.json": manifest(),
      "yarn.lock": '__metadata:\nplandiff\n"react-dom@npm:^19":\n"react@npm:^19":\n',
    },
    [],
    "yarn install --immutable",
  ],
  [
    "a project in a subfolder",
    {
      "package.json": "{}",
      "package-lock.json": "",
      "a/package.json": "{{ template }}",
      "my $site/package.json": manifest(),
      "my $site/package-lock.json": "plandiff",
    },
    [],
    'cd "$RUNNER_TEMP/plandiff/my \\$site"\nnpm ci',
  ],
  [
    "a member of a workspace",
    { "package.json": "{}", "pnpm-lock.yaml": "plandiff", "docs/package.json": manifest() },
    [],
    'echo "$RUNNER_TEMP/plandiff/docs/node_modules/.bin"',
  ],
  [
    "a project whose lockfile git ignores",
    {
      "web/package.json": manifest(),
      "web/package-lock.json": "plandiff",
      ".gitignore": "package-lock.json\n",
    },
    [],
    '"./web/tools/plandiff.tgz"',
  ],
  [
    "no package.json, and a tarball",
    {},
    ["--package", "tools/plandiff.tgz"],
    '"./tools/plandiff.tgz"',
  ],
  [
    "no package.json, and a git URL",
    {},
    ["--package", "https://example.com/plandiff.git#v1"],
    '"git+https://example.com/plandiff.git#v1"',
  ],
  [
    "a project, with --package",
    { "package.json": manifest(), "package-lock.json": "plandiff" },
    ["--package", "github:team/plandiff"],
    'npm install --prefix "$RUNNER_TEMP/plandiff" "github:team/plandiff"',
  ],
];
