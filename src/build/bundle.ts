// Compiles one entry file, and says what is wrong with the result.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin, transform } from "esbuild";
import { gatherImports, layOut, shield } from "./readable.ts";

export interface Bundle {
  code: string;
  problems: string[];
}

export const HOOK_IMPORTS = ["node:crypto", "node:fs", "node:path"];
const HOOK_COLUMNS = 100;
/** Ways to reach code or the network without an import. */
const FORBIDDEN =
  /\b(?:import|require|eval|Function|fetch)\(|\b(?:WebSocket|Worker|getBuiltinModule|Deno\.|process\.(?:binding|dlopen))/;

const readIn = (root: string, path: string): string => readFileSync(join(root, path), "utf8");

function licenceOf(root: string, name: string): string {
  const folder = join("node_modules", name);
  const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} has no licence file`);
  return `/*! Contains ${name}.\n\n${readIn(root, join(folder, file)).trim()}\n*/\n`;
}

/** `headed` is the file whose opening comment heads the bundle. */
async function compile(
  root: string,
  entry: string,
  allowed: string[],
  plugins: Plugin[],
  headed: string = entry,
) {
  const header = readIn(root, headed).match(/^\/\*![\s\S]*?\*\/\n/)?.[0];
  if (!header) throw new Error(`${headed} must open with a /*! header */`);
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: root,
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
    target: "es2023",
    charset: "utf8",
    legalComments: "inline",
    define: { VERSION: JSON.stringify(JSON.parse(readIn(root, "package.json")).version) },
    plugins,
  });
  const { imports = [], inputs = {} } = Object.values(metafile.outputs)[0] ?? {};
  const used = Object.entries(inputs).filter(([, input]) => input.bytesInOutput > 0);
  const packages = new Set(
    used.flatMap(([path]) => path.match(/.*node_modules\/([^/]+)/)?.[1] ?? []),
  );
  const text = (outputFiles[0]?.text ?? "").replace(header, "");
  const problems = imports
    .filter(({ path }) => !allowed.includes(path))
    .map(({ path }) => `imports ${path}`);
  // Loading the installed CLI is all that the launcher is for.
  const code = text.replace(/^\s*(?:\*|\/\/).*$/gm, "");
  const checked = entry.includes("launcher") ? code.replace("await import(", "") : code;
  if (FORBIDDEN.test(checked)) problems.push(`uses ${checked.match(FORBIDDEN)?.[0]}`);
  // The CLI's libraries bring helpers of their own.
  if (/^var __\w+ =/m.test(text) && !packages.has("markdown-it"))
    problems.push("holds an esbuild helper");
  return { header, packages: [...packages].sort(), problems, ...gatherImports(text) };
}

/** esbuild would give each number in the encoding detector's tables a line, doubling its size. */
const tablesOnOneLine: Plugin = {
  name: "tables on one line",
  setup: ({ onLoad }) =>
    onLoad({ filter: /jschardet.+\.js$/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path, "utf8"), { minifyWhitespace: true })).code,
    })),
};

/** The server or the CLI: a header, the licence of each library in it, and the code. */
export async function bundleProgram(
  root: string,
  entry: string,
  allowed: string[],
): Promise<Bundle> {
  const { header, packages, imports, body, problems } = await compile(root, entry, allowed, [
    tablesOnOneLine,
  ]);
  const licences = packages.map((name) => licenceOf(root, name)).join("");
  const code = body.replace(/^\/\/ (?:\.\.\/|\S*node_modules\/).*\n/gm, "");
  return { code: `${header}${licences}${imports}\n${code}`, problems };
}

function format(root: string, code: string): string {
  const biome = join(root, "node_modules", "@biomejs", "biome", "bin", "biome");
  const args = [biome, "format", "--expand=never", "--stdin-file-path=hook.mjs"];
  return execFileSync(process.execPath, args, { cwd: root, input: code, encoding: "utf8" });
}

export async function bundleHook(root: string, name: string, mostLines: number): Promise<Bundle> {
  const [entry, work] = [`src/hooks/main/${name}.ts`, `src/hooks/${name}.ts`];
  const shielding: Plugin = {
    name: "shield",
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.ts$/ }, ({ path }) => ({
        contents: shield(readFileSync(path, "utf8")),
        loader: "ts",
      })),
  };
  const { header, packages, imports, body, problems } = await compile(
    root,
    entry,
    HOOK_IMPORTS,
    [shielding],
    work,
  );
  if (packages.length) problems.push("holds third-party code");
  if (problems.length) return { code: "", problems };

  const code = `${header}${imports}\n${format(
    root,
    layOut(body, entry, work, (path) => readIn(root, path)),
  )}`;
  const lines = code.trimEnd().split("\n").length;
  const long = code.split("\n").find((line) => line.length > HOOK_COLUMNS);
  if (lines > mostLines) problems.push(`has ${lines} lines; the limit is ${mostLines}`);
  if (long)
    problems.push(`has a line over ${HOOK_COLUMNS} characters: ${long.trim().slice(0, 40)}`);
  return { code, problems };
}
