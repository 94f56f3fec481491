import {defineConfig} from "vitest/config";

// `npm test` passes `--mode built`, having built the site.
export default defineConfig(({mode}) => ({
  test: {
    projects: [
      {
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser/**", "test/shared/**"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          env: mode === "built" ? {MICROPIXEL_SITE: "built"} : {},
          // One browser at a time: software rendering already takes every core.
          fileParallelism: false,
          sequence: {groupOrder: 1},
          testTimeout: 300_000,
          hookTimeout: 300_000,
          expect: {poll: {timeout: 60_000}},
        },
      },
      {
        // These read real layouts from ../shared, which a clone does not have. `npm run test:shared` runs them.
        test: {
          name: "shared",
          include: ["test/shared/**/*.test.ts"],
          env: mode === "built" ? {MICROPIXEL_SITE: "built"} : {},
          fileParallelism: false,
          sequence: {groupOrder: 2},
          testTimeout: 300_000,
          hookTimeout: 300_000,
          expect: {poll: {timeout: 60_000}},
        },
      },
    ],
  },
}));
