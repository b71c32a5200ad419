import type { Subject } from "./verdict.ts";
export const subjectsInFile = (_: string): Subject[] => [];
