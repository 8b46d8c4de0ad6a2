import { SightlineError } from "../base/errors.ts";

const MINUTE_MS = 60_000;

/** Allows so many uses in any minute. */
export class RateLimit {
  #uses: number[] = [];

  constructor(
    private readonly name: string,
    private readonly perMinute: number,
  ) {}

  /** Counts one use, or throws if there is none left. */
  take(): void {
    const now = performance.now();
    this.#uses = this.#uses.filter((time) => now - time < MINUTE_MS);
    const [oldest = now] = this.#uses;
    if (this.#uses.length >= this.perMinute) {
      const reason = `${this.name} answers at most ${this.perMinute} times a minute.`;
      const seconds = Math.ceil((oldest + MINUTE_MS - now) / 1000);
      throw new SightlineError("limit_exceeded", reason, `Call it again in ${seconds} s.`);
    }
    this.#uses.push(now);
  }
}
