// One investigation of the sample app, as an agent would make it over MCP.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageRoot } from "../src/base/installation.ts";
import { connect } from "./mcp-client.ts";

const SAMPLE = "samples/Orders.Avalonia";

const home = await mkdtemp(join(tmpdir(), "sightline-demo-"));
const server = await connect({ workspace: packageRoot, flags: ["--allow-app", SAMPLE], env: { SIGHTLINE_HOME: home } });

function say(text: string): void {
  console.log(`\n# ${text}`);
}

async function show(tool: string, args: Record<string, unknown>): Promise<string> {
  console.log(`> ${tool} ${JSON.stringify(args)}`);
  const answer = await server.ask(tool, args);
  console.log(answer);
  return answer;
}

try {
  say("Build and start the sample. It references nothing of Sightline's. The first build downloads Avalonia.");
  const hasDisplay = process.platform !== "linux" || Boolean(process.env.DISPLAY);
  let opening = await show("launch", { path: SAMPLE, ...(!hasDisplay && { args: ["--headless"] }) });
  const app = opening.split(" ")[1];
  while (opening.includes('"until":"ready"')) opening = await show("wait", { app, until: "ready" });

  say("Why is Save disabled?");
  await show("trace", { app, name: "Save", role: "button" });

  say("The guard wants a customer. Type one, and save.");
  await show("act", { app, id: "Customer", action: "set_value", value: "Ada" });
  await show("act", { app, id: "SaveButton", action: "click" });
  await show("wait", { app, id: "Status", until: "text", value: "Saved" });

  say("Why is Sign in disabled? A password can be filled, but neither it nor its length leaves the app.");
  await show("act", { app, id: "UserName", action: "set_value", value: "ada" });
  await show("act", { app, id: "Password", action: "set_value", value: "short" });
  await show("trace", { app, id: "LoginButton" });

  say("The total looks wrong, though the code that adds it up is right. Why?");
  await show("trace", { app, id: "Total" });

  say("What else is wrong?");
  await show("problems", { app });

  say("Done.");
  await show("detach", { app });
} finally {
  await server.close();
  await rm(home, { recursive: true, force: true, maxRetries: 5 });
}
