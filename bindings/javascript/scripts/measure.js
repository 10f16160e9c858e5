// Prints the module's size and the time of a call. After `npm install --no-save @webgpu/glslang`, that is timed too.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { load } from "shaderc-rs";

const PEER = "@webgpu/glslang";
const ROUNDS = 15;
const ROUND_MILLISECONDS = 200;
const FUNCTIONS = 200;

/** @param {string} path */
const inPackage = (path) => new URL(`../${path}`, import.meta.url);

/** Ten lines for each function, and all of them are used. */
function largeShader() {
  const indices = [...Array(FUNCTIONS).keys()];
  const functions = indices.map((index) => `vec3 layer${index}(vec3 at) {
    vec3 sum = vec3(0.0);
    for (int octave = 1; octave < octaves; octave++) {
        vec3 wave = sin(at * float(octave) + ${index}.5);
        if (dot(wave, at) > 0.25) sum += normalize(wave) * 0.5;
        else sum -= mix(wave, at.zxy, 0.${index + 1});
    }
    return clamp(sum, -1.0, 1.0);
}
`);
  return `#version 450
layout(binding = 0) uniform Detail { int octaves; };
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 color;
${functions.join("")}void main() {
    color = position;
${indices.map((index) => `    color += layer${index}(color);\n`).join("")}}
`;
}

/** Unlike the clock's, the processor's time says the same on a busy machine. */
function processorMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The mean of the best round, by which the engine has optimised the code. @param {() => unknown} call */
function millisecondsOf(call) {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const started = processorMilliseconds();
    let calls = 0;
    for (; processorMilliseconds() - started < ROUND_MILLISECONDS; calls++) call();
    best = Math.min(best, (processorMilliseconds() - started) / calls);
  }
  return best;
}

const started = processorMilliseconds();
const compiler = await load();
const small = readFileSync(inPackage("playground/examples/material.glsl"), "utf8");
compiler.compile(small, { stage: "frag" });
console.log(`load and first compile: ${(processorMilliseconds() - started).toFixed(0)} ms`);

/** @type {Map<string, (source: string) => unknown>} */
const calls = new Map();
calls.set("compile", (source) => compiler.compile(source, { stage: "frag" }));
calls.set("compile, optimised", (source) => compiler.compile(source, { stage: "frag", optimize: "performance" }));
calls.set("translate to webgpu", (source) => compiler.translate(source, "webgpu", { stage: "frag" }));
calls.set("reflect", (source) => compiler.reflect(source, { stage: "frag" }));
if (existsSync(inPackage(`node_modules/${PEER}`))) {
  const peer = createRequire(import.meta.url)(PEER)();
  calls.set(PEER, (source) => peer.compileGLSL(source, "fragment", false));
}
for (const source of [small, largeShader()]) {
  console.log(`${source.trimEnd().split("\n").length} lines`);
  for (const [title, call] of calls) console.log(`  ${title}: ${millisecondsOf(() => call(source)).toPrecision(3)} ms`);
}

const wasm = readFileSync(inPackage("dist/shaderc.wasm"));
console.log(`shaderc.wasm: ${wasm.length} bytes, gzip ${gzipSync(wasm, { level: 9 }).length}, brotli ${brotliCompressSync(wasm).length}`);
