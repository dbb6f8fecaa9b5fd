import ignore from "ignore";
import { matchingPaths, type SnapshotFile } from "./snapshot.ts";

/** The names of files that usually hold secrets, as `.gitignore` patterns. */
export const secretNames: readonly string[] = [
  ...[".env", ".env.*", "*.env", ".envrc", ".dev.vars"],
  ...["*.tfvars", "*.tfstate", "*.tfstate.backup"],
  ...["*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.ppk", "*.jks", "*.keystore"],
  ...["id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*"],
  ...[".npmrc", ".netrc", "_netrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials"],
  ...["credentials", "credentials.json", "kubeconfig"],
  ...["secrets.json", "secrets.yml", "secrets.yaml", "secrets.toml"],
];

const patterns = ignore().add([...secretNames, "!*.pub", "!*.example", "!*.sample", "!*.template"]);

/**
 * Whether a file's old or new name is of a kind that usually holds secrets, or its diff shows a
 * private key. A draft, a prompt and a chat message name such a file, and leave its text out.
 */
export function mayHoldSecrets(file: { path: string; oldPath?: string; patch?: string }): boolean {
  const { path, oldPath = path, patch = "" } = file;
  // Only the file's name is tested, since a folder called `credentials` can hold ordinary code.
  const names = [path, oldPath].map((each) => each.slice(each.lastIndexOf("/") + 1));
  return (
    names.some((name) => ignore.isPathValid(name) && patterns.ignores(name)) ||
    /-----(?:BEGIN|END) [A-Z ]{0,20}PRIVATE KEY/.test(patch)
  );
}

/** The paths of a change's files that may hold secrets, under every name that they have in it. */
export function secretPaths(files: readonly SnapshotFile[]): Set<string> {
  return matchingPaths(files, mayHoldSecrets);
}
