import { frontMatter } from "./raw-fences.ts";
import { lineEnd, nextLineStart, type Span } from "./span.ts";

type BodySpan = Span & { isIndented: boolean };

/** The body of each fence that has one, by the offset of its opening marks. It uses no parser. */
export function findFenceBodies(source: string): Map<number, BodySpan> {
  const bodies = new Map<number, BodySpan>();
  const fenceLine = /([\r\n][ \t]*|^)(`{3,}(?=[^`\r\n]*(?![^\r\n]))|~{3,})/g;
  fenceLine.lastIndex = Math.max(0, (frontMatter.exec(source)?.[0].length ?? 0) - 1);
  if (source.startsWith("---") && fenceLine.lastIndex === 0) return bodies;

  let open: { marks: string; start: number; isIndented: boolean } | undefined;
  for (const { 1: lead = "", 2: marks = "", index } of source.matchAll(fenceLine)) {
    const start = index + lead.length;
    if (!open) {
      open = { marks, start, isIndented: lead.length > 1 };
      continue;
    }
    const rest = source.slice(start + marks.length, lineEnd(source, start));
    if (!marks.startsWith(open.marks) || /[^ \t]/.test(rest)) continue;
    const end = source.startsWith("\r\n", index - 1) ? index - 1 : index;
    const body = { start: nextLineStart(source, open.start), end, isIndented: open.isIndented };
    if (body.start < body.end) bodies.set(open.start, body);
    open = undefined;
  }
  return bodies;
}
