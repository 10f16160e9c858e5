// Includes from an object, a Map or a function.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "shaderc-rs";

import { errorOf, fragment } from "./support.js";

const compiler = await load();
const preprocess = (text, includes) =>
  compiler.compile(`#version 450\n${text}\n`, { name: "scene/a.frag", emit: "preprocessed", includes });

test("a file is looked for beside its includer, and then as written", () => {
  const files = {
    "scene/near.glsl": '#include "../lib/once.glsl"\n#include "far.glsl"\nint near;',
    "near.glsl": "int top;",
    "far.glsl": Buffer.from("int far; // \xff", "latin1"),
    "lib/once.glsl": "#pragma once\nint once;",
  };
  const source = '#include "./near.glsl"\n#include <near.glsl>\n#include "lib\\once.glsl"';
  for (const includes of [files, new Map(Object.entries(files)), (path) => files[path]]) {
    const { output, included_files } = preprocess(source, includes);
    assert.deepEqual(output.match(/int \w+/g), ["int once", "int far", "int near", "int top"]);
    assert.deepEqual(included_files, ["scene/near.glsl", "lib/once.glsl", "far.glsl", "near.glsl"]);
  }
});

test("an empty file is a file", () => {
  assert.deepEqual(preprocess("#include <empty>", { empty: "" }).included_files, ["empty"]);
});

test("a missing file is an error at the directive", () => {
  for (const includes of [undefined, {}, () => null]) {
    const [message] = errorOf(() => preprocess('#include "constructor"', includes)).messages;
    assert.equal(message.line, 2);
    assert.match(message.rendered, /has no 'scene\/constructor'/);
  }
});

test("an error in an include names that file", () => {
  const includes = { "b.glsl": "\n  int b = absent;" };
  const error = errorOf(() => compiler.compile(fragment("", '#include "b.glsl"'), { name: "a.frag", includes }));
  const [{ file, line, column }] = error.messages;
  assert.deepEqual([file, line, column, error.included_files], ["b.glsl", 2, 11, ["b.glsl"]]);
});

test("what a function throws comes out of the call", () => {
  const failure = new RangeError("the archive is closed");
  const fail = () => {
    throw failure;
  };
  assert.throws(() => preprocess('#include "b"', fail), (error) => error === failure);
  assert.throws(() => preprocess('#include "b"', async () => "int b;"), /cannot be asynchronous/);
  assert.match(preprocess('#include "b"', () => "int b;").output, /int b;/);
});

test("a function may itself compile", () => {
  const inner = () => preprocess("#define N 5\nint inner = N;").output.replace("#version 450", "");
  assert.deepEqual(preprocess('#include "b"\nint outer;', inner).output.match(/int .*;/g), ["int inner = 5;", "int outer;"]);
});
