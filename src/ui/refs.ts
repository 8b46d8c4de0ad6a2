import { SightlineError } from "../base/errors.ts";
import { quote } from "../base/text.ts";

/** One sequence for all of a server's apps, so that a ref can never come to mean another control. */
export class RefNumbers {
  last = 0;
}

/** One app's refs, and the back end's ids that they stand for. */
export class Refs {
  readonly #refs = new Map<number, string>();
  readonly #ids = new Map<string, number>();

  constructor(private readonly numbers: RefNumbers) {}

  of(id: number): string {
    let ref = this.#refs.get(id);
    if (ref === undefined) {
      ref = `e${++this.numbers.last}`;
      this.#refs.set(id, ref);
      this.#ids.set(ref, id);
    }
    return ref;
  }

  idOf(written: string): number {
    const [, number] = /^\[?e(\d+)\]?$/.exec(written.trim()) ?? [];
    if (number === undefined) {
      const reason = `${quote(written, 40)} is not a ref.`;
      throw new SightlineError("invalid_argument", reason, 'Give one such as "e4", or use id, role or name.');
    }
    const id = this.#ids.get(`e${number}`);
    if (id !== undefined) return id;
    const nextStep = "Take a snapshot of this app and use its refs.";
    throw Number(number) <= this.numbers.last
      ? new SightlineError("stale_ref", `e${number} belongs to another app or an earlier connection.`, nextStep)
      : new SightlineError("not_found", `No snapshot has given out e${number}.`, nextStep);
  }
}
