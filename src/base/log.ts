/** Stdout belongs to the protocol, so everything meant for a person goes to stderr. */
export function log(message: string): void {
  process.stderr.write(`sightline: ${message}\n`);
}
