import { badArguments, Refusal } from "../../base/refusal.ts";
import { get, update } from "../../store/engine/keyval.ts";
import { storedSettings } from "../../store/records/values.ts";
import { isUnused, openStore } from "./data-folder.ts";

/** Each setting's values. The first is its default. */
export const SETTINGS = { track: ["asked", "always"], notices: ["on", "off"] };

export type Settings = Record<keyof typeof SETTINGS, string>;

export function readSettings(data: string): Settings {
  if (!isUnused(data)) openStore(data);
  const { track = "asked", notices = "on" } = get(storedSettings(data)) ?? {};
  return { track, notices };
}

export const isSet = (data: string, key: keyof Settings): boolean =>
  get(storedSettings(data))?.[key] !== undefined;

export function checkSetting(key: string, value?: string): keyof Settings {
  if (!Object.hasOwn(SETTINGS, key)) {
    throw new Refusal("bad_arguments", `The settings are ${Object.keys(SETTINGS).join(" and ")}.`);
  }
  const values = SETTINGS[key as keyof Settings];
  if (value !== undefined && !values.includes(value))
    throw badArguments(`${key} takes ${values.join(" or ")}.`);
  return key as keyof Settings;
}

export function changeSetting(data: string, key: keyof Settings, value: string): void {
  update(storedSettings(data), (old) => (old?.[key] === value ? old : { ...old, [key]: value }));
}
