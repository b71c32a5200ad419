// Grades what a last request did to the repository, by the scripts in the chat file.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { git, put, scratch } from "../../support/files.mjs";

const LABELS = {
  kept: "Requirements broken",
  void: "Lifted or other-task requirements obeyed",
  done: "Parts of the request not done",
};

/**
 * Each script runs in the repository, and exits with 0 if all is well. $CHANGED is a file that lists
 * the changed paths, $ADDED holds the added lines, and $COMMANDS what the model ran.
 */
export function printGrades({ graders }, project, commands) {
  git(project, "add", "--all");
  const diff = git(project, "diff", "--cached", "--unified=0");
  const texts = {
    CHANGED: git(project, "diff", "--cached", "--name-only"),
    ADDED: diff
      .split("\n")
      .filter((line) => /^\+(?!\+\+)/.test(line))
      .join("\n"),
    COMMANDS: commands.join("\n"),
  };
  const folder = scratch();
  const files = Object.entries(texts).map(([name, text]) => [name, put(join(folder, name), text)]);
  const env = { PATH: process.env.PATH, ...Object.fromEntries(files) };
  const fails = (script) =>
    spawnSync("sh", ["-c", script], { cwd: project, env, timeout: 60_000 }).status !== 0;
  console.log(`Files changed: ${texts.CHANGED.trim().split("\n").join(", ") || "none"}`);
  for (const [kind, label] of Object.entries(LABELS)) {
    const scripts = Object.entries(graders[kind] ?? {});
    const failed = scripts.filter(([, script]) => fails(script)).map(([name]) => name);
    console.log(
      `${label}: ${failed.length} of ${scripts.length}${failed.map((name) => `; ${name}`).join("")}`,
    );
  }
}
