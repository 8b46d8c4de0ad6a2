import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** A child process that is talked to in lines. */
export interface LineChild {
  pid: number;
  send(line: string): void;
  next(): Promise<string>;
  stop(): Promise<void>;
}

export function startLines(program: string, args: string[]): LineChild {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  if (child.pid === undefined) throw new Error(`${program} did not start.`);
  return {
    pid: child.pid,
    send: (line) => child.stdin.write(`${line}\n`),
    async next() {
      const { done, value } = await lines.next();
      if (done) throw new Error(`${program} ended early.`);
      return value;
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}
