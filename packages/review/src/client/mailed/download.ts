/** Has the browser save a value as a JSON file. */
export function download(name: string, value: unknown): void {
  const file = new Blob([`${JSON.stringify(value, undefined, 2)}\n`], { type: "application/json" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: name }).click();
}
