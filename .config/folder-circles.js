// In every folder of a package, the files and subfolders must import one way, types included.
// Each subfolder counts as a whole, so a file at the top may be below the subfolders, as a model
// is, or above them, as an index is, but not both. dependency-cruiser's own rule for folders does
// not see a circle that passes through such a file.
import { cruise } from "dependency-cruiser";

/** The two entries of one folder that an import leads from and to. */
function siblings(importer, imported) {
  const paths = [importer.split("/"), imported.split("/")];
  const depth = paths[0].findIndex((name, index) => name !== paths[1][index]);
  return paths.map((names) => names.slice(0, depth + 1).join("/"));
}

/** For each file or folder, the siblings that it imports, each with one import as an example. */
async function readGraph() {
  const { output } = await cruise(["packages"], {
    includeOnly: "^packages/[^/]+/src/",
    exclude: ["\\.test\\.tsx?$"],
    tsPreCompilationDeps: true,
  });
  const graph = new Map();
  for (const { source, dependencies } of output.modules) {
    for (const { module, resolved } of dependencies) {
      // Such an import is a file's text, as the server takes the page's script.
      if (/\?(?:minified|raw)$/.test(module)) continue;
      const [from, to] = siblings(source, resolved);
      graph.set(from, (graph.get(from) ?? new Map()).set(to, `${source} → ${resolved}`));
    }
  }
  if (graph.size === 0) throw new Error("Found no imports in packages/.");
  return graph;
}

/** Each circle as the imports that form it. */
function findCircles(graph) {
  const circles = [];
  const finished = new Set();
  const visit = (entry, trail) => {
    const start = trail.findIndex((step) => step.entry === entry);
    if (start >= 0) circles.push(trail.slice(start).map(({ example }) => example));
    if (start >= 0 || finished.has(entry)) return;
    for (const [next, example] of graph.get(entry) ?? [])
      visit(next, [...trail, { entry, example }]);
    finished.add(entry);
  };
  for (const entry of graph.keys()) visit(entry, []);
  return circles;
}

for (const circle of findCircles(await readGraph())) {
  process.stderr.write(`error: these imports form a circle:\n  ${circle.join("\n  ")}\n`);
  process.exitCode = 1;
}
