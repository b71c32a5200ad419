// A test holds this to what @valibot/to-json-schema gives, which is too large to bundle.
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

function convertObject(fields: Record<string, Node>): object {
  const entries = Object.entries(fields);
  const required = entries.filter(([, entry]) => entry.type !== "optional").map(([name]) => name);
  const properties = Object.fromEntries(entries.map(([name, entry]) => [name, convert(entry)]));
  return { type: "object", properties, required, additionalProperties: false };
}

function convert(node: Node): object {
  if (node.pipe) {
    const limit = node.item && node.pipe.find(({ type }) => type === "max_length");
    return Object.assign({}, ...node.pipe.map(convert), limit && { maxItems: limit.requirement });
  }
  if (node.wrapped) return convert(node.wrapped);
  if (node.item) return { type: "array", items: convert(node.item) };
  if (node.options) return { type: "string", enum: node.options };
  if (node.entries) return convertObject(node.entries);
  if (["string", "boolean", "number"].includes(node.type)) return { type: node.type };
  if (node.type === "integer") return { type: "integer" };
  return node.description ? { description: node.description } : (node.metadata ?? {});
}

/** A tool's advertised schema, from the one that checks its arguments. */
export function toJsonSchema(schema: v.GenericSchema): object {
  return convert(schema as unknown as Node);
}
