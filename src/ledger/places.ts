import * as v from "valibot";
import { randomBytes } from "../store/builtins.ts";
import type { Vault } from "../store/key.ts";
import { get, type Store, set } from "../store/keyval.ts";
import { hmac } from "../store/seal.ts";

/** The roots whose project id is not their own hash. Moving a project this way rewrites no item and no link. */
export const placeStore = (data: string): Store<string> => ({ data, path: "places", schema: v.pipe(v.string(), v.regex(/^[\da-f]{24}$/)) });

export const newProjectId = (): string => randomBytes(12).toString("hex");

export function projectAt({ data, key }: Vault, root: string): string {
  return get(hmac(key, root), placeStore(data)) ?? hmac(key, root);
}

export function pointAt({ data, key }: Vault, root: string, project: string): void {
  set(hmac(key, root), project, placeStore(data));
}
