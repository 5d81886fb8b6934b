// Writes the names and types of Claude Code's settings, from the Settings type of the Agent SDK.
//
//   npm install --ignore-scripts --omit=optional --omit=peer --prefix target/sdk @anthropic-ai/claude-agent-sdk typescript@5
//   node installer/setting-types.mjs target/sdk > src/main/resources/dev/hookstudio/config/load/setting-types.txt
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const modules = resolve(process.argv[2], "node_modules");
const ts = createRequire(import.meta.url)(resolve(modules, "typescript"));
const read = name => readFileSync(resolve(modules, "@anthropic-ai/claude-agent-sdk", name), "utf8");
const sdk = ts.createSourceFile("sdk.d.ts", read("sdk.d.ts"), ts.ScriptTarget.Latest, true);

const choicesOf = type =>
  ts.isUnionTypeNode(type) ? type.types.flatMap(choicesOf) : ts.isParenthesizedTypeNode(type) ? choicesOf(type.type) : [type];

const itemsOf = type =>
  ts.isArrayTypeNode(type) ? [type.elementType]
  : ts.isTupleTypeNode(type) ? type.elements.flatMap(item => (ts.isRestTypeNode(item) ? itemsOf(item.type) : [item]))
  : [];

function word(type) {
  if (type.members) return "object";
  if (itemsOf(type).length) return "list";
  if (ts.isLiteralTypeNode(type)) return ts.isStringLiteral(type.literal) ? `"${type.literal.text}"` : "number";
  return ["string", "number", "boolean"].includes(type.getText()) ? type.getText() : "any";
}

// The objects of a union are merged, so that a value which fits any of them is accepted.
function describe(path, types, required) {
  const choices = types.flatMap(choicesOf);
  const words = new Set(choices.map(word));
  if (words.has("any")) return;
  const shown = [...words].filter(each => !(each.startsWith('"') && words.has("string")));
  if (path) console.log([path, ...shown, ...(required ? ["required"] : [])].join(" "));
  if (path === "hooks") return; // the catalogue describes these
  const items = choices.flatMap(itemsOf);
  if (items.length) describe(`${path}[]`, items, false);
  const objects = choices.filter(choice => choice.members);
  const nameOf = member => member.name?.text ?? "*";
  for (const name of new Set(objects.flatMap(object => object.members.map(nameOf)))) {
    const members = objects.map(object =>
      object.members.find(member => nameOf(member) === name) ?? object.members.find(member => !member.name));
    const needed = members.every(member => member?.name && !member.questionToken);
    describe(path ? `${path}.${name}` : name, members.flatMap(member => member?.type ?? []), needed);
  }
}

console.log(`# The settings of Claude Code ${JSON.parse(read("package.json")).claudeCodeVersion}. Written by installer/setting-types.mjs: do not edit.`);
console.log("# A line is a path and what it may hold. [] is each item of a list, and * each key of an object.");
describe("", sdk.statements.filter(statement => statement.name?.text === "Settings"), false);
