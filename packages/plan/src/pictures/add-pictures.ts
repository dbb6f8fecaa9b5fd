import type { Code, Nodes } from "mdast";
import type { Pictures, Plan } from "../model.ts";
import { createDocument, type Document, report, sortedProblems } from "../source/document.ts";
import { childrenOf, isElement, placeOf } from "../validate/nodes.ts";
import { isLocal, locateImage, readImage } from "./local-image.ts";

/** An image counts each time it is shown, since the page holds it that often. */
const maxTotalMebibytes = 32;

/**
 * Draws a plan's Mermaid diagrams and reads its local images, and warns of each that the page
 * cannot show. Without the plan's `path`, no file is read.
 */
export async function addPictures(plan: Plan, path: string | undefined): Promise<Plan> {
  const { fences, images } = findPictures(plan.tree);
  const document = createDocument(plan.source, plan.problems);
  const pictures: Pictures = { diagrams: new Map(), images: new Map(), files: [] };
  for (const fence of fences) {
    const { drawDiagram } = await import("./diagram.ts");
    const diagram = await drawDiagram(document, fence);
    if (diagram) pictures.diagrams.set(fence, diagram);
  }
  if (path !== undefined) await addImages(document, pictures, images, path);
  return { ...plan, pictures, problems: sortedProblems(document) };
}

async function addImages(
  document: Document,
  pictures: Pictures,
  images: Map<Nodes, string>,
  planPath: string,
): Promise<void> {
  const noRoom = { refusal: `takes the page's images past ${maxTotalMebibytes} MiB` };
  let room = maxTotalMebibytes * 2 ** 20;
  for (const [node, address] of images) {
    const file = await locateImage(address, planPath);
    pictures.files.push(file.path);
    const image = room < 0 ? noRoom : await readImage(file);
    if ("url" in image) room -= image.url.length;
    const outcome = room < 0 ? noRoom : image;
    if ("url" in outcome) {
      pictures.images.set(node, outcome.url);
      continue;
    }
    report(document, placeOf(document.source, node), {
      rule: "missing-image",
      message: `Found the image ${JSON.stringify(address)}, which ${outcome.refusal}, expected one that the page can embed`,
      hint: "The page shows a link instead. An image's path starts from the plan's folder.",
    });
  }
}

/** The Mermaid fences, and the address of each local image, in reading order. */
function findPictures(tree: Nodes): { fences: Code[]; images: Map<Nodes, string> } {
  const fences: Code[] = [];
  const candidates: Nodes[] = [];
  const definitions = new Map<string, string>();
  const visit = (parent: Nodes): void => {
    const quotesCode = isElement(parent) && parent.name === "CodeSnippet";
    for (const node of childrenOf(parent)) {
      if (node.type === "code" && node.lang?.toLowerCase() === "mermaid" && !quotesCode) {
        fences.push(node);
      } else if (node.type === "definition" && !definitions.has(node.identifier)) {
        definitions.set(node.identifier, node.url);
      } else if (node.type === "image" || node.type === "imageReference" || isElement(node)) {
        candidates.push(node);
      }
      visit(node);
    }
  };
  visit(tree);
  const addresses = candidates.map((node) => [node, imageAddress(node, definitions)] as const);
  return { fences, images: new Map(addresses.filter(([, address]) => isLocal(address))) };
}

function imageAddress(node: Nodes, definitions: Map<string, string>): string {
  if (node.type === "image") return node.url;
  if (node.type === "imageReference") return definitions.get(node.identifier) ?? "";
  if (!isElement(node) || node.name !== "img") return "";
  const src = node.attributes.findLast((item) => "name" in item && /^src$/i.test(item.name));
  return typeof src?.value === "string" ? src.value : "";
}
