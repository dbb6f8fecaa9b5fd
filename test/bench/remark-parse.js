// Parses every plan in a folder with remark, and does nothing else.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import { unified } from "unified";

const [folder] = process.argv.slice(2);
const processor = unified().use(remarkParse).use(remarkMdx);
for (const name of readdirSync(folder)) processor.parse(readFileSync(join(folder, name), "utf8"));
