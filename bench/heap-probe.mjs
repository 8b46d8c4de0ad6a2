// Loaded into the server by the memory benchmark. Whenever the file is emptied, it gets the size of the heap after a collection.
import { readFileSync, writeFileSync } from "node:fs";

const file = process.env.SIGHTLINE_HEAP_FILE ?? "";
setInterval(() => {
  if (readFileSync(file, "utf8") !== "") return;
  globalThis.gc?.();
  writeFileSync(file, String(process.memoryUsage().heapUsed));
}, 100).unref();
