import type { Connection } from "../scripts/mcp-client.ts";
import { withForm } from "./calls.ts";
import { type Figure, ratio, timeOf } from "./measure.ts";

/** What XamlMcp waits after each action, by default, before it looks for changes. */
const FIXED_WAIT_MS = 250;

export async function clickSpeeds(server: Connection, dll: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const controls of [222, 1_000]) {
    const figure = await withForm(server, dll, controls, async (app) => {
      const [, ref] = /\[(e\d+)\]/.exec(await server.ask("snapshot", { app, role: "checkbox", maxNodes: 1 })) ?? [];
      const click = async (): Promise<void> => {
        const answer = await server.ask("act", { app, ref, action: "click" });
        if (!answer.includes("checked -> ")) throw new Error(`The click reported no change:\n${answer}`);
      };
      return ratio(`Warm click and change report among ${controls} controls, against a fixed wait`, {
        ours: () => timeOf(click),
        baseline: async () => FIXED_WAIT_MS,
        limit: 0.25,
        rounds: 41,
        warmUps: 150,
      });
    });
    figures.push(figure);
  }
  return figures;
}

export async function withContractWindow<T>(
  server: Connection,
  dll: string,
  work: (app: string) => Promise<T>,
): Promise<T> {
  const [, app = ""] = (await server.ask("launch", { path: dll, args: ["Contract", "--headless"] })).split(" ");
  try {
    return await work(app);
  } finally {
    await server.ask("detach", { app });
  }
}

export function formInOneCall(server: Connection, dll: string): Promise<Figure[]> {
  return withContractWindow(server, dll, async (app) => {
    let round = 0;
    const fill = async (send: (steps: Record<string, string>[]) => Promise<string>): Promise<number> => {
      const value = `v${++round}`;
      const fields = ["First", "Last", "Street", "City", "Remark"].map((id) => ({ id, action: "set_value", value }));
      return timeOf(async () => {
        const answer = await send([...fields, { id: "Submit", action: "click" }]);
        if (!answer.includes(`submitted ${`${value} `.repeat(5)}`))
          throw new Error(`The form was not saved:\n${answer}`);
      });
    };
    const oneByOne = async (steps: Record<string, string>[]): Promise<string> => {
      let answer = "";
      for (const step of steps) answer = await server.ask("act", { app, ...step });
      return answer;
    };
    return [
      await ratio("Five fields and Save in one call, against six calls", {
        ours: () => fill((steps) => server.ask("act", { app, steps })),
        baseline: () => fill(oneByOne),
        limit: 1,
        rounds: 41,
        warmUps: 40,
      }),
    ];
  });
}
