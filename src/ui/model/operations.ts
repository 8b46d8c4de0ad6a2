import { z } from "zod";
import { ModuleFacts, Read } from "./code-facts.ts";
import { ConditionFacts, Scan, StylesFacts } from "./condition-facts.ts";
import { CommandFacts, ControlFacts, PropertyFacts } from "./control-facts.ts";
import { inspectionOperations } from "./inspection.ts";
import { Tree, TreeKind, UiNode } from "./nodes.ts";
import { ExceptionsAnswer, FramesAnswer, FramesParams, LeaksAnswer, UiThreadFacts } from "./runtime-facts.ts";
import { flag, named } from "./schema.ts";
import { Alteration, tryingOperations } from "./trying.ts";

export const AppInfo = named(
  "AppInfo",
  z.object({
    state: named("AppState", z.enum(["starting", "ready", "unsupported"])),
    framework: z.string().optional(),
    frameworkVersion: z.string().optional(),
    runtimeVersion: z.string(),
    reason: z.string().optional(),
    alteration: Alteration.optional(),
  }),
);
export type AppInfo = z.infer<typeof AppInfo>;

export const Action = named("ActionKind", z.enum(["click", "set_value"]));
export type Action = z.infer<typeof Action>;

export const Obstacle = named(
  "Obstacle",
  z.object({
    kind: named(
      "ObstacleKind",
      z.enum(["disabled", "hidden", "modal", "covered", "unreachable", "read_only", "no_value", "bad_value"]),
    ),
    /** The control or window in the way. */
    by: UiNode.optional(),
    /** For a bad value, what the control takes. */
    expected: z.string().optional(),
  }),
);
export type Obstacle = z.infer<typeof Obstacle>;

export const ActOutcome = named(
  "ActOutcome",
  z.object({
    /** Present when nothing was done. */
    obstacle: Obstacle.optional(),
    scrolled: flag,
    /** The click landed outside an open popup, which closes on such clicks. */
    dismissed: flag,
    /** The binding waits for lost focus, so it was told to write its source. */
    committed: flag,
    /** The control's asynchronous command has not ended. */
    running: flag,
    /** The UI answers but did not go idle. */
    busy: flag,
    /** What the app's handler threw. */
    threw: z.string().optional(),
  }),
);
export type ActOutcome = z.infer<typeof ActOutcome>;

const Prospect = named(
  "Prospect",
  z.object({
    action: Action,
    obstacle: Obstacle.optional(),
    /** What values it takes, when not any text. */
    expected: z.string().optional(),
    /** It is out of view, so what a click would meet is known only after scrolling. */
    scrolls: flag,
    dismisses: flag,
  }),
);

const Nothing = named("Nothing", z.object({}));
const Target = named("Target", z.object({ id: z.int() }));

/**
 * Everything that can be asked of a back end. The agent's C# types are generated from this table. Apps embed old
 * agents for years, so operations and optional fields may be added, and nothing may be renamed or change meaning.
 */
export const operations = {
  info: { params: Nothing, result: AppInfo },
  /** This and `frames` are answered while the UI thread is frozen. */
  thread: { params: Nothing, result: UiThreadFacts },
  frames: { params: FramesParams, result: FramesAnswer },
  exceptions: { params: Nothing, result: ExceptionsAnswer },
  /** Forces a collection if a closed window is still alive. */
  leaks: { params: Nothing, result: LeaksAnswer },
  walk: {
    params: named(
      "WalkParams",
      z.object({
        tree: TreeKind,
        root: z.int().optional(),
        /** Hidden, offscreen and minor controls too, with types and classes. */
        all: flag,
        /** Types, classes and bounds. */
        detail: flag,
      }),
    ),
    result: Tree,
  },
  control: { params: Target, result: ControlFacts },
  property: {
    params: named("PropertyParams", z.object({ id: z.int(), name: z.string() })),
    result: named(
      "PropertyAnswer",
      z.object({
        property: PropertyFacts.optional(),
        /** When there is no such property. */ known: z.array(z.string()).optional(),
      }),
    ),
  },
  command: { params: Target, result: named("CommandAnswer", z.object({ command: CommandFacts.optional() })) },
  condition: { params: Target, result: ConditionFacts },
  styles: { params: Target, result: StylesFacts },
  /** Picks out the controls worth asking about. It errs towards too many; the rules decide. */
  scan: { params: named("ScanParams", z.object({ root: z.int().optional() })), result: Scan },
  /** Follows member paths from an object that earlier facts named. */
  members: {
    params: named("MembersParams", z.object({ instance: z.int(), paths: z.array(z.string()) })),
    result: named("MembersAnswer", z.object({ reads: z.array(Read) })),
  },
  modules: {
    params: named("ModulesParams", z.object({ known: z.array(z.string()) })),
    result: named("ModulesAnswer", z.object({ modules: z.array(ModuleFacts) })),
  },
  act: {
    params: named("ActParams", z.object({ id: z.int(), action: Action, value: z.string().optional() })),
    result: ActOutcome,
  },
  /** What each action that the control supports would meet now. Nothing is done. */
  prospects: { params: Target, result: named("Prospects", z.object({ actions: z.array(Prospect) })) },
  ...inspectionOperations,
  ...tryingOperations,
  /** Waits until the UI thread has nothing left to do. */
  settle: { params: Nothing, result: named("Settled", z.object({ idle: flag })) },
};

export type Operation = keyof typeof operations;
export type Params<Name extends Operation> = z.infer<(typeof operations)[Name]["params"]>;
export type Result<Name extends Operation> = z.infer<(typeof operations)[Name]["result"]>;
