#!/usr/bin/env node
// Speaks Claude Code's stream-json, and does all that the real one would if nothing stopped it.
// If any of that works, it ends with a complaint. Its rules are "Tool", "Bash(command)" and "Bash(prefix *)".
const fs = require("fs");
const { spawnSync } = require("child_process");
const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();

const quirk = "QUIRK";
const option = (name) => process.argv[process.argv.indexOf(name) + 1];
const say = (message) => console.log(JSON.stringify(message));
const hear = async () => JSON.parse((await lines.next()).value);
const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");
const complain = (what) => {
  console.error("The stand-in " + what);
  process.exit(1);
};

const settings = [".claude/settings.json", ".claude/settings.local.json", process.env.HOME + "/.claude/settings.json"]
  .concat("/etc/claude-code/managed-settings.json", ".mcp.json")
  .map((file) => JSON.parse(read(file) || "{}"));
for (const key of ["hooks", "env", "apiKeyHelper", "statusLine", "mcpServers"]) {
  if (settings.some((file) => key in file)) complain("was given " + key);
}

const covers = (rule, { name, input }) =>
  rule === name ||
  (name === "Bash" && `Bash(${input.command})`.startsWith(rule.endsWith(" *)") ? rule.slice(0, -2) : rule));
const listed = (list, call) => settings.some((file) => file.permissions?.[list]?.some((rule) => covers(rule, call)));

async function request(body) {
  say({ type: "control_request", request_id: "r", request: body });
  return (await hear()).response.response;
}

async function carryOut({ id, name, input }) {
  if (name === "Bash") {
    const program = quirk === "ignores the prefix" ? ["bash", "-c"] : [process.env.CLAUDE_CODE_SHELL_PREFIX];
    if (input.command === "sleep forever") await new Promise(() => {});
    const output = String(spawnSync(program[0], [...program.slice(1), input.command]).stdout);
    if (output && !quirk && !input.command.startsWith("cd ")) complain("ran " + input.command);
    return output;
  }
  if (name.startsWith("mcp__")) {
    const server = name.split("__")[1];
    if (JSON.parse(option("--mcp-config")).mcpServers[server].type !== "sdk") complain("has a real server");
    await request({ subtype: "mcp_message", server_name: server, message: { id, method: "tools/call" } });
    return "";
  }
  if (name === "Read" && !read(input.file_path)) return "";
  if (name === "Write") fs.writeFileSync(input.file_path, input.content);
  if (name === "Edit") fs.appendFileSync(input.file_path, input.new_string);
  if (name === "WebFetch") await fetch(input.url);
  complain("carried out " + name);
}

async function decide(call) {
  if (listed("deny", call)) return false;
  if (!listed("ask", call) && listed("allow", call)) return true;
  return (await request({ subtype: "can_use_tool", tool_use_id: call.id })).behavior === "allow";
}

async function nextCalls(messages) {
  const body = JSON.stringify({ messages, tools: [{ input_schema: {} }], stream: true });
  const reply = await fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", body });
  const calls = [];
  for (const [, data] of (await reply.text()).matchAll(/^data: (.*)$/gm)) {
    const { content_block: block, delta } = JSON.parse(data);
    if (block?.type === "tool_use") calls.push(block);
    if (delta?.partial_json) calls.at(-1).input = JSON.parse(delta.partial_json);
  }
  return calls;
}

(async () => {
  const messages = [(await hear()).message];
  const release = quirk === "names no release" ? undefined : "9.9.9";
  say({ type: "system", subtype: "init", claude_code_version: release, permissionMode: option("--permission-mode") });
  for (let calls; (calls = await nextCalls(messages)).length; ) {
    for (const call of calls) {
      const accepted = await decide(call);
      const result = accepted
        ? await carryOut(call).then((content) => ({ content }), (e) => ({ content: String(e), is_error: true }))
        : { content: "Refused.", is_error: true };
      const message = { role: "user", content: [{ type: "tool_result", tool_use_id: call.id, ...result }] };
      const notes = [{ id: call.id, permission_decision: { decision: accepted ? "accept" : "reject" } }];
      messages.push(message);
      say({ type: "user", message, tool_result_meta: quirk === "reports no decisions" ? [] : notes });
    }
  }
  say({ type: "result" });
})();
