const comment = /^(?:\/\/+|#+|--|;+|%|\{?\/\*+|<!--)\s*(.*?)\s*(?:\*\/\}?|-->)?$/;
const onlyDots = /^[[(]?(?:\.{3,}|…|⋮)[\])]?$/;
const dotsAndWords = /^[[(]?(?:\.{3}|…)\s|(?:\.{3}|…)[\])]?$/;
const standIn = /\b(?:existing|unchanged|rest of|remaining|same as|as before|omitted)\b/i;

/** Whether a line could stand for lines that its author left out, as `// ... existing code` does. */
export function mayBeElision(line: string): boolean {
  const text = line.trim();
  const remark = comment.exec(text)?.[1];
  if (remark === undefined) return onlyDots.test(text) || /^(?:\.{3}|…)\s/.test(text);
  return /^[[(]?(?:\.{3}|…|⋮)/.test(remark) || standIn.test(remark);
}

/** Whether an added line can hardly be meant as code. Python and YAML have a use for `...`. */
export function isElision(line: string, path: string): boolean {
  const text = line.trim();
  const remark = comment.exec(text)?.[1];
  if (onlyDots.test(remark ?? text)) return remark !== undefined || !/\.(?:pyi?|ya?ml)$/.test(path);
  const hasDots = remark === undefined ? /^(?:\.{3}|…)\s/ : /^(?:\.{3}|…)/;
  return standIn.test(text) && (hasDots.test(remark ?? text) || dotsAndWords.test(remark ?? ""));
}
