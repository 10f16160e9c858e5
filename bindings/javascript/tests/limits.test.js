// Deep and damaged input gets an answer from the compiler itself, and no call leaks.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CompileError, load } from "shaderc-rs";

import { errorOf, fragment, watchInstances } from "./support.js";

const memories = watchInstances();
const compiler = await load();
const name = "a.frag";
const PLAIN = fragment("color = vec4(x);");

const repeat = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join("");
const nest = (depth, open, middle, close) => open.repeat(depth) + middle + close.repeat(depth);

/** For each way to nest, a depth just under its limit, and the shader of any depth. */
const NESTINGS = {
  parentheses: [120, (depth) => fragment(`color = vec4(${nest(depth, "(x + ", "x", ")")});`)],
  calls: [240, (depth) => fragment(`color = vec4(${nest(depth, "sin(", "x", ")")});`)],
  choices: [240, (depth) => fragment(`color = vec4(${nest(depth, "x > sin(x) ? cos(x) : ", "x", "")});`)],
  ifs: [240, (depth) => fragment(nest(depth, "if (color.x++ < x) ", "discard;", ""))],
  loops: [240, (depth) => fragment(nest(depth, "while (color.x++ < x) ", "color.y++;", ""))],
  arrays: [240, (depth) => fragment(`float a${"[1]".repeat(depth)}; float b${"[1]".repeat(depth)} = a;`)],
  macros: [190, (depth) => fragment(`color = vec4(${nest(depth, "M(", "x", ")")});`, "#define M(a) a")],
  conditions: [190, (depth) => fragment("", `#if ${nest(depth, "(", "1", ")")}\n#endif`)],
  "else ifs": [1000, (depth) => fragment(repeat(depth, (index) => `if (x < ${index}.0) color.x++; else `) + "discard;")],
};

const CHAINS = {
  terms: fragment(`color = vec4(x${" + sin(x)".repeat(20000)});`),
  functions: fragment(
    "color = vec4(f3000(x));",
    `float f0(float a) { return a; }${repeat(3000, (index) => `float f${index + 1}(float a) { return sin(f${index}(a)); }`)}`,
  ),
};

/** Runs `work`, and fails if the compiler had to replace its instance. */
function withoutTrap(work) {
  const count = memories.length;
  work();
  compiler.compile(PLAIN, { name });
  assert.equal(memories.length, count);
}

function compileOrRefuse(source, options) {
  try {
    compiler.compile(source, { name, ...options });
  } catch (error) {
    if (!(error instanceof CompileError) || error.cause) throw error;
  }
}

function compileEveryWay(source) {
  for (const optimize of ["none", "performance"]) {
    compiler.compile(source, { name, optimize });
    for (const format of ["webgpu", "msl", "hlsl", "glsl300es"]) compileOrRefuse(source, { optimize, emit: format });
  }
}

for (const [kind, [depth, shader]] of Object.entries(NESTINGS)) {
  test(`${kind} compile up to the limit, and are an error past it`, () => {
    withoutTrap(() => {
      compileEveryWay(shader(depth));
      assert.match(errorOf(() => compiler.compile(shader(3000), { name })).messages[0].text, /deep|nest|limit/);
    });
  });
}

for (const [kind, shader] of Object.entries(CHAINS)) {
  test(`a long chain of ${kind} compiles`, () => withoutTrap(() => compileEveryWay(shader)));
}

test("includes without end are an error", () => {
  const includes = (path) => `#include "${path}x"`;
  withoutTrap(() => {
    const error = errorOf(() => compiler.compile(fragment("", '#include "x"'), { name, includes }));
    assert.match(error.messages[0].text, /200/);
  });
});

test("damaged source and damaged SPIR-V never trap", () => {
  const source = fragment("for (int i = 0; i < 4; i++) color[i] = a[i] * x;", "layout(binding = 0) uniform U { float a[4]; };");
  const words = compiler.compile(source, { name }).output;
  withoutTrap(() => {
    for (let index = 0; index < source.length; index++) {
      compileOrRefuse(source.slice(0, index), {});
      compileOrRefuse(`${source.slice(0, index)}\ud800${source.slice(index + 1)}`, {});
    }
    // Sums and products of the large ones overflow where an address has 32 bits.
    for (const word of [0, 0x40000000, 0x7fffffff, 0xffffffff]) {
      for (let index = 1; index < words.length; index++) {
        compileOrRefuse(words.with(index, word), { optimize: "performance", reflect: true });
        compileOrRefuse(words.with(index, word), { emit: "webgpu" });
      }
    }
  });
});

test("a caller that has used up the stack gets an error, and the next call works", () => {
  const [depth, shader] = NESTINGS.calls;
  const source = shader(depth);
  const expected = compiler.compile(source, { name });
  // Recurses until the stack is full, and then compiles at every hundredth level on the way back.
  const errors = [];
  const descend = (level) => {
    try {
      return descend(level + 1);
    } catch (error) {
      if (error instanceof CompileError && error !== errors.at(-1)) errors.push(error);
      if (level % 100 !== 0) throw error;
      return compiler.compile(source, { name });
    }
  };
  assert.deepEqual(descend(0), expected);
  assert.match(errors.at(-1).message, /^a\.frag: error: .*JavaScript's stack/);
});

test("memory does not grow over many calls", async () => {
  const fresh = await load();
  const [count, memory] = [memories.length, memories.at(-1)];
  const source = fragment("color = vec4(X * y);", '#include "y.glsl"');
  const options = { name, defines: { X: 2 }, includes: { "y.glsl": "float y = x;" }, optimize: "size", reflect: true };
  const fail = () => assert.fail("no files");
  const callMany = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      fresh.compile(source, options);
      fresh.translate(source, "webgpu", options);
      errorOf(() => fresh.reflect(source, { name }));
      assert.throws(() => fresh.compile(source, { name, includes: fail }), /no files/);
      assert.throws(() => fresh.compile(source, { name, optimize: "most" }), TypeError);
    }
    return memory.buffer.byteLength;
  };
  const settled = callMany(100);
  assert.equal(callMany(3000), settled);
  assert.equal(memories.length, count);
});
