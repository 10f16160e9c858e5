// What the tests share.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { CompileError } from "shaderc-rs";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/** A fragment shader whose `main` starts on line 4 if `before` is one line. */
export function fragment(body, before = "") {
  return `#version 450\nlayout(location = 0) in float x; layout(location = 0) out vec4 color;\n${before}\nvoid main() { ${body} }\n`;
}

export function errorOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
  assert.fail("the shader compiled");
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "shaderc-rs test "));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function program(variable) {
  return process.env[variable] ?? assert.fail(`set ${variable} to the program's path, or run .ci/web`);
}

/** Gives a list that gains the memory of each instance of WebAssembly that is made from now on. */
export function watchInstances() {
  const memories = [];
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module, imports) {
      super(module, imports);
      memories.push(this.exports.memory);
    }
  };
  return memories;
}
