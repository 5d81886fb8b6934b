#!/usr/bin/env bash
# SubagentStop: sends a subagent back, once, if its report is empty or leaves work open.
# stop_hook_active is true when it has been sent back already.

jq '(.last_assistant_message // "") as $report
  | if .stop_hook_active then empty
    elif ($report | length) < 40 then
      {decision: "block", reason: "Your report is too short to act on. Say what you found or changed, and where."}
    elif ($report | test("\\b(TODO|TBD)\\b")) then
      {decision: "block", reason: "Your report leaves work open. Finish it, or say what stops you."}
    else empty
    end'
