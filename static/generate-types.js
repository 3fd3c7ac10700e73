// Turns the JSON Schema on standard input into src/generated/api.d.ts.
import { mkdirSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

function simplify(_key, node) {
  // A title on a field would become a type of its own.
  if (typeof node?.title === "string" && !node.properties) delete node.title;
  // Anything beside a reference would become a copy of what it refers to.
  if (typeof node?.$ref === "string") return { $ref: node.$ref };
  if (node?.prefixItems) return { type: "array", items: node.prefixItems, minItems: node.minItems };
  if (node?.type === "array")
    return { type: "array", items: node.items, description: node.description };
  return node;
}

const schema = JSON.parse(await text(process.stdin), simplify);
const types = await compile(schema, "Exchanged", { additionalProperties: false });
mkdirSync("src/generated", { recursive: true });
writeFileSync("src/generated/api.d.ts", types);
