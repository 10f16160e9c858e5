import javascript from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "site", "target"] },
  javascript.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/playground.test.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
