import type { SnapshotFile } from "@plandiff/core";
import ignore from "ignore";

const secretNames = ignore().add([
  ...[".env", ".env.*", "*.env", ".envrc", ".dev.vars"],
  ...["*.tfvars", "*.tfstate", "*.tfstate.backup"],
  ...["*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.ppk", "*.jks", "*.keystore"],
  ...["id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*"],
  ...[".npmrc", ".netrc", "_netrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials"],
  ...["credentials", "credentials.json", "kubeconfig"],
  ...["secrets.json", "secrets.yml", "secrets.yaml", "secrets.toml"],
  ...["!*.pub", "!*.example", "!*.sample", "!*.template"],
]);

/** Whether a file is of a kind that usually holds secrets, or its diff shows a private key. */
export function holdsSecrets({ path, oldPath = path, patch }: SnapshotFile): boolean {
  // Only the file's name is tested, since a folder called `credentials` can hold ordinary code.
  const names = [path, oldPath].map((each) => each.slice(each.lastIndexOf("/") + 1));
  return (
    names.some((name) => ignore.isPathValid(name) && secretNames.ignores(name)) ||
    /-----(?:BEGIN|END) [A-Z ]{0,20}PRIVATE KEY/.test(patch)
  );
}
