import { basename, dirname, join, relative, resolve } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import { realPath } from "../../operations/maintenance/data-folder.ts";
import type { Workspace } from "../workspace.ts";

function topOfCheckout(folder: string): string | undefined {
  if (stat(join(folder, ".git"))?.isFile() || stat(join(folder, ".git", "HEAD"))) return folder;
  return folder === dirname(folder) ? undefined : topOfCheckout(dirname(folder));
}

/** A file is known by its path in its checkout, which is the same in every worktree and clone. */
export function sourceOf({ here, folder }: Workspace, file: string): string {
  const path = realPath(join(realPath(dirname(resolve(file))), basename(file)));
  const name = relative(topOfCheckout(dirname(path)) ?? here.repository?.root ?? folder, path);
  return hmac("source", name.replaceAll("\\", "/")).slice(0, 12);
}
