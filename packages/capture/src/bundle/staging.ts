import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { bundleManifest, indexManifest, namesIn, stagingPrefix } from "./earlier-bundle.ts";

/** The folders inside a staging folder. */
const parts = {
  /** The new content, until it moves into the output. */
  content: "new",
  /** The earlier content, while it moves out of the output. */
  outgoing: "old",
  /** What `outgoing` is renamed to once it is complete, and the new content starts to move in. */
  replaced: "replaced",
  /** The staging folders of other runs, while this one cleans up after them. */
  taken: "taken",
};

type Move = [from: string, to: string];

/**
 * The folder in which one run prepares the new content of `out`.
 *
 * There is no lock, since a lock would outlive a killed run, and a process id proves nothing across
 * containers. Instead, each run moves the staging folders of earlier runs into its own. Every change
 * to `out` is a rename to or from a staging folder, so a run that is still alive can make no more.
 */
export class Staging {
  /** Where the new content is to be written. */
  readonly content: string;
  /** A path that exists for as long as this run owns its folder. */
  #proofOfOwnership: string;

  private constructor(
    readonly root: string,
    private readonly out: string,
  ) {
    this.content = join(root, parts.content);
    this.#proofOfOwnership = root;
  }

  /** Stages inside `out` if it exists, since it may be a mount point or have a read-only parent. */
  static async create(out: string): Promise<Staging> {
    const parent = existsSync(out) ? out : dirname(out);
    return new Staging(await mkdtemp(join(parent, prefixFor(out))), out);
  }

  /** Stops all earlier runs, repairs what they left half done, and removes their staging folders. */
  async takeOver(): Promise<void> {
    const taken = join(this.root, parts.taken);
    for (const part of [taken, this.content, join(this.root, parts.outgoing)]) await mkdir(part);
    // From here on `root` proves nothing, since copying a file into it would create it again.
    this.#proofOfOwnership = taken;
    const others = [
      ...(await pathsIn(this.out, stagingPrefix)),
      ...(await pathsIn(dirname(this.out), prefixFor(this.out))),
    ];
    for (const other of others.filter((path) => path !== this.root)) {
      const moved = join(taken, basename(other));
      try {
        await rename(other, moved);
      } catch {
        // Its run has just finished, or it belongs to another user.
        continue;
      }
      await recover(moved, this.out);
      await removeFolder(moved);
    }
  }

  /** Replaces the content of `out`. If that fails, the earlier content is put back. */
  async publish(): Promise<void> {
    const { root, out, content } = this;
    if (this.wasTakenOver()) throw new Error(`${root} was taken over`);
    if (!existsSync(out)) return rename(content, out);
    const outgoing = join(root, parts.outgoing);
    const moves: Move[] = [
      ...(await movesBetween(out, outgoing)).reverse(),
      [outgoing, join(root, parts.replaced)],
      ...(await movesBetween(content, out)),
    ];
    for (const [index, [from, to]] of moves.entries()) {
      await rename(from, to).catch(async (error: unknown) => {
        for (const [back, moved] of moves.slice(0, index).reverse()) await rename(moved, back);
        throw error;
      });
    }
  }

  /** Whether a later run has moved this folder away. */
  wasTakenOver(): boolean {
    return !existsSync(this.#proofOfOwnership) && existsSync(dirname(this.root));
  }

  /** Removes the staging folder and all that is in it. */
  remove(): Promise<void> {
    return removeFolder(this.root);
  }
}

/** Staging folders for different outputs can share a parent, so the name says whose each one is. */
function prefixFor(out: string): string {
  return `${stagingPrefix}${createHash("sha256").update(basename(out)).digest("hex").slice(0, 8)}-`;
}

/**
 * Finishes a swap whose new content had started to move in, and undoes any other. This may itself be
 * interrupted, and is then done again.
 */
async function recover(root: string, out: string): Promise<void> {
  for (const taken of await pathsIn(join(root, parts.taken))) await recover(taken, out);
  const source = join(
    root,
    existsSync(join(root, parts.replaced)) ? parts.content : parts.outgoing,
  );
  if (!existsSync(source) || !existsSync(out)) return;
  for (const [from, to] of await movesBetween(source, out)) {
    if (!existsSync(to)) await rename(from, to);
  }
}

/** The manifest moves last, so a half-filled folder never looks complete. */
async function movesBetween(from: string, to: string): Promise<Move[]> {
  // The index ranks higher, since a workspace's folder may have the name of a bundle's manifest.
  const rank = (name: string): number => [bundleManifest, indexManifest].indexOf(name);
  return (await namesIn(from))
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => [join(from, name), join(to, name)]);
}

/** The entries whose names start with `prefix`. A folder that cannot be listed has none. */
async function pathsIn(folder: string, prefix = ""): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => name.startsWith(prefix)).map((name) => join(folder, name));
}

/** This retries, because a run that was taken over may still be finishing a write. */
function removeFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}
