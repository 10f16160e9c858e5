// `node scripts/build.js [PROFILE]` builds the package in dist/, and the playground in site/.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** @typedef {{ name: string, type: string, help: string[] }} Option */
/** @typedef {{ formats: string[], languages: string[], options: Option[] }} Tables */

/** @param {string} profile @returns {string} the module's path */
function buildModule(profile) {
  // With the workspace's versions, the output is the command line's to the byte.
  cpSync("../../Cargo.lock", "Cargo.lock");
  const command = ["build", "--target=wasm32-unknown-unknown", `--profile=${profile}`];
  const report = execFileSync("cargo", [...command, "--message-format=json-render-diagnostics"], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  const files = report.trim().split("\n").flatMap((line) => JSON.parse(line).filenames ?? []);
  return files.find((file) => file.endsWith(".wasm"));
}

/** @param {string} path @returns {Tables} */
function readTables(path) {
  const module = new WebAssembly.Module(readFileSync(path));
  let json = "";
  /** @type {WebAssembly.ModuleImports} */
  const host = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]));
  host.send = (/** @type {number} */ start, /** @type {number} */ length) => {
    json = Buffer.from(memory.buffer, start, length).toString();
  };
  const { exports } = new WebAssembly.Instance(module, { host });
  const { memory, tables } = /** @type {{ memory: WebAssembly.Memory, tables(): void }} */ (exports);
  tables();
  return JSON.parse(json);
}

/** @param {Option} option */
function declareOption({ name, type, help }) {
  const lines = help.map((line) => `   * ${line.replaceAll("*/", "*\\/")}\n`);
  return `  /**\n${lines.join("   *\n")}   */\n  ${JSON.stringify(name)}?: ${type};\n`;
}

/** @param {Tables} tables */
function declareTables({ formats, languages, options }) {
  return `// Written by scripts/build.js from the library's tables.

/** All that \`compile\` can produce. */
export const formats = ${JSON.stringify(formats)} as const;
export type Format = (typeof formats)[number];

/** The formats that are other shading languages. */
export const languages = ${JSON.stringify(languages)} as const;
export type Language = (typeof languages)[number];

/** The compiler's options, by their keys in a manifest. */
export interface Settings {
${options.map(declareOption).join("")}}
`;
}

/** @param {string} project */
function compileTypeScript(project) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", project], { stdio: "inherit" });
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const module = buildModule(process.argv[2] ?? "release");
for (const folder of ["dist", "site"]) rmSync(folder, { recursive: true, force: true });

writeFileSync("src/tables.ts", declareTables(readTables(module)));
compileTypeScript(".");
writeFileSync("dist/shaderc.wasm", readFileSync(module));
for (const license of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../../${license}`, license);

compileTypeScript("playground");
for (const file of ["index.html", "style.css", "examples"]) cpSync(`playground/${file}`, `site/${file}`, { recursive: true });
cpSync("dist", "site/shaderc-rs", { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
