// What each function takes and gives.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "shaderc-rs";

import { errorOf, fragment } from "./support.js";

const compiler = await load();
const name = "a.frag";
const PLAIN = fragment("color = texture(albedo, vec2(x));", "layout(set = 1, binding = 2) uniform sampler2D albedo;");

test("a source may be text or any form of bytes", () => {
  const { output } = compiler.compile(PLAIN, { name });
  assert.ok(output instanceof Uint32Array);
  assert.equal(output[0], 0x07230203);
  const padded = Buffer.from(`xx${PLAIN}xx`);
  const saved = Buffer.concat([Buffer.from(`\ufeff${PLAIN.replaceAll("\n", "\r\n")}// `), Buffer.of(0xff, 0xfe)]);
  for (const source of [padded.subarray(2, -2), new TextEncoder().encode(PLAIN).buffer, saved]) {
    assert.deepEqual(compiler.compile(source, { stage: "frag" }).output, output);
  }
});

test("SPIR-V is optimised, translated and reflected", () => {
  const words = compiler.compile(PLAIN, { name }).output;
  assert.ok(compiler.compile(words, { optimize: "size" }).output.length < words.length);
  assert.match(compiler.translate(words, "hlsl").output, /albedo : register\(t2, space1\)/);
  assert.equal(compiler.reflect(words).descriptors[0].binding, 2);
  const assembly = compiler.compile(words, { emit: "asm" }).output;
  assert.equal(compiler.reflect(assembly, { name: "a.spvasm" }).descriptors[0].set, 1);
});

test("a reflection comes on request, and knows a translation's slots", () => {
  assert.equal(compiler.translate(PLAIN, "webgpu", { name }).reflection, null);
  const { reflection } = compiler.translate(PLAIN, "webgpu", { name, reflect: true });
  assert.deepEqual(reflection.descriptors.map(({ slot }) => slot.index), [2, 102]);
  assert.deepEqual(compiler.reflect(PLAIN, { name, emit: "webgpu" }), reflection);
});

test("a constant keeps all of its 64 bits", () => {
  const constants = "layout(constant_id = 0) const double D = 0.1lf; layout(constant_id = 1) const uint U = 7u;";
  const reflection = compiler.reflect(fragment("color = vec4(D, U, 0, 1);", constants), { name });
  assert.deepEqual(reflection.specialization_constants.map((it) => it.default_bits), [0x3fb999999999999an, 7]);
});

test("errors and warnings have their places", () => {
  const place = ({ severity, file, line, column }) => [severity, file, line, column];
  const error = errorOf(() => compiler.compile(fragment("color = absent;\n/*é*/ color = missing;"), { name: "影.frag" }));
  assert.deepEqual(error.messages.map(place), [["error", "影.frag", 4, 23], ["error", "影.frag", 5, 16]]);
  assert.match(error.message, /^影\.frag:4: error: .*absent/);
  const { messages } = compiler.compile(fragment("float idle; color = vec4(x);"), { name, "all-warnings": true });
  assert.deepEqual(messages.map(place), [["warning", name, 4, 21]]);
  assert.deepEqual(errorOf(() => compiler.compile(PLAIN)).messages.map(place), [["error", "shader", null, null]]);
  const refused = errorOf(() => compiler.translate(fragment("color = gl_PointCoord.xyxy;"), "hlsl", { name }));
  assert.match(refused.messages[0].text, /gl_PointCoord/);
});

test("a bad argument is a TypeError that names it", () => {
  const cases = [
    [{ optimise: "size" }, /no option `optimise`/],
    [{ optimize: "most" }, /`optimize`.*none, size or performance/],
    [{ stage: "pixel" }, /`pixel` is not a stage/],
    [{ emit: "dxil" }, /no format `dxil`/],
    [{ name: 7 }, /`name`/],
    [{ defines: new Map([["A", 1]]) }, /`defines`/],
    [{ "split-samplers": NaN }, /`split-samplers`/],
  ];
  for (const [options, message] of cases) {
    assert.throws(() => compiler.compile(PLAIN, { name, ...options }), { name: "TypeError", message });
  }
  assert.throws(() => compiler.compile(undefined), { name: "TypeError", message: /source/ });
  assert.throws(() => compiler.translate(PLAIN, "spirv"), { name: "TypeError", message: /no language `spirv`/ });
});

test("the module loads from its URL or its bytes", async () => {
  const url = new URL(import.meta.resolve("shaderc-rs/shaderc.wasm"));
  for (const wasm of [url, readFileSync(url)]) {
    assert.deepEqual((await load(wasm)).compile(PLAIN, { name }), compiler.compile(PLAIN, { name }));
  }
});
