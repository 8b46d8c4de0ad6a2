#!/usr/bin/env node
import { Command } from "commander";
import { SightlineError } from "../base/errors.ts";
import { version } from "../base/installation.ts";
import { serveCommand } from "./serve.ts";

const program = new Command("sightline")
  .description("Lets a coding agent see a running desktop app and trace what it shows to the source.")
  .version(version)
  .addCommand(serveCommand(), { isDefault: true });

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SightlineError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exit(2);
}
