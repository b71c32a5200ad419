import type * as v from "valibot";

/** The parts of valibot's schemas and actions that the tools use. */
interface Node {
  type: string;
  pipe?: Node[];
  wrapped?: Node;
  item?: Node;
  entries?: Record<string, Node>;
  options?: string[];
  requirement?: unknown;
  description?: string;
  metadata?: object;
}

function convert(node: Node): object {
  if (node.pipe) return Object.assign({}, ...node.pipe.map(convert), node.item && limitOf(node));
  if (node.wrapped) return convert(node.wrapped);
  if (node.item) return { type: "array", items: convert(node.item) };
  if (node.options) return { type: "string", enum: node.options };
  if (node.entries) {
    const entries = Object.entries(node.entries);
    const required = entries.filter(([, entry]) => entry.type !== "optional").map(([name]) => name);
    const properties = Object.fromEntries(entries.map(([name, entry]) => [name, convert(entry)]));
    return { type: "object", properties, required, additionalProperties: false };
  }
  if (node.type === "string" || node.type === "boolean") return { type: node.type };
  return node.description ? { description: node.description } : (node.metadata ?? {});
}

function limitOf(array: Node): object | undefined {
  const limit = array.pipe?.find(({ type }) => type === "max_length");
  return limit && { maxItems: limit.requirement };
}

/** A tool's advertised schema, from the one that checks its arguments. */
export function toJsonSchema(schema: v.GenericSchema): object {
  return convert(schema as unknown as Node);
}
