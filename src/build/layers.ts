// Which folder of src/ may import which. docs/architecture.md draws the same graph.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

export const MAY_IMPORT: Record<string, string[]> = {
  base: [],
  core: ["base"],
  store: ["base", "core"],
  operations: ["base", "core", "store"],
  hooks: ["base", "core", "store"],
  server: ["base", "core", "operations"],
  cli: ["base", "core", "operations"],
  launcher: [],
  build: [],
};

export const layerOf = (file: string): string => file.split("/")[0] as string;

/** Each source file's imports of other source files, types included, as paths under src/. */
export function importGraph(source: string): Map<string, string[]> {
  const files = readdirSync(source, { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts") && file.includes("/"));
  const importsOf = (file: string): string[] =>
    [...readFileSync(join(source, file), "utf8").matchAll(/ from "(\.[^"]+)";$/gm)].map(
      ([, path]) => posix.join(posix.dirname(file), path as string),
    );
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function findCircle(graph: Map<string, string[]>): string[] | undefined {
  const cleared = new Set<string>();
  const visit = (file: string, trail: string[]): string[] | undefined => {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
    if (cleared.has(file)) return undefined;
    const circle = graph
      .get(file)
      ?.map((next) => visit(next, [...trail, file]))
      .find(Boolean);
    cleared.add(file);
    return circle;
  };
  return [...graph.keys()].map((file) => visit(file, [])).find(Boolean);
}

export function layerProblems(source: string): string[] {
  const graph = importGraph(source);
  const problems = [...graph].flatMap(([file, imports]) => {
    const allowed = [layerOf(file), ...(MAY_IMPORT[layerOf(file)] ?? [])];
    const forbidden = imports.filter((path) => !allowed.includes(layerOf(path)));
    return forbidden.map((path) => `src/${file} may not import src/${path}`);
  });
  const circle = findCircle(graph);
  return circle ? [...problems, `These files import each other: ${circle.join(" > ")}`] : problems;
}
