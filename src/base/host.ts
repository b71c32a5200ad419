// What the server and the CLI are given by the process that they run in. Their entry points set it.

export interface Host {
  env: NodeJS.ProcessEnv;
  /** The path of the built file, beside which the rest of the plugin is found. */
  bundle: string;
  /** File descriptors. */
  input: number;
  output: number;
  errors: number;
}

export const STANDARD_STREAMS = { input: 0, output: 1, errors: 2 };

export const host: Host = { env: {}, bundle: "", ...STANDARD_STREAMS };

export function useHost(given: Host): void {
  Object.assign(host, given);
}
