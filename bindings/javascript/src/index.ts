// The package's interface.

import { Compiler } from "./compiler.js";

export { type Compiled, type CompileOptions, Compiler, type Options, type Source } from "./compiler.js";
export type { Includes, Text } from "./includes.js";
export { CompileError, type Label, type Message } from "./messages.js";
export type * from "./reflection.js";
export { type Format, formats, type Language, languages, type Settings } from "./tables.js";

/** Reached through `process`, Node's files are no import that a bundler for browsers would trip on. */
interface NodeGlobals {
  process?: { getBuiltinModule?(name: "node:fs/promises"): { readFile(path: URL): Promise<BufferSource> } };
}

/** Loads the compiler from the package's `shaderc.wasm`, or from that file's URL or bytes. */
export async function load(wasm?: string | URL | BufferSource): Promise<Compiler> {
  return new Compiler(await compileModule(wasm ?? new URL("./shaderc.wasm", import.meta.url)));
}

async function compileModule(wasm: string | URL | BufferSource): Promise<WebAssembly.Module> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
  const files = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs/promises");
  if (files && String(wasm).startsWith("file:")) return WebAssembly.compile(await files.readFile(new URL(wasm)));
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`cannot load ${String(wasm)}: the status is ${String(response.status)}`);
  // Streaming needs this type, which not every server gives.
  if (response.headers.get("content-type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}
