import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    // Generous, because tests start real apps; none of them measures speed.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // One more than a small machine has cores, since the tests of frozen apps mostly wait.
    maxWorkers: 3,
  },
});
