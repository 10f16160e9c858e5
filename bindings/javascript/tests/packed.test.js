// The package as a user gets it: packed, installed in an empty folder, and held against the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { PACKAGE, program, temporaryFolder } from "./support.js";

const folder = temporaryFolder();
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, stdio: "pipe" });
const write = (name, text) => writeFileSync(join(folder, name), text);
const read = (name) => readFileSync(join(folder, name));
const commandLine = (...args) => run(program("SHADERC_RS"), ...args, "-o", "-");

write("package.json", '{ "type": "module" }');
run("npm", "pack", PACKAGE);
const { version } = JSON.parse(readFileSync(join(PACKAGE, "package.json")));
run("npm", "install", "--offline", "--no-audit", `./shaderc-rs-${version}.tgz`);
write("installed.js", 'export * from "shaderc-rs";');
const { formats, languages, load } = await import(pathToFileURL(join(folder, "installed.js")));
const compiler = await load();

cpSync(join(PACKAGE, "playground/examples/material.glsl"), join(folder, "material.frag"));
cpSync(join(PACKAGE, "playground/examples/orbits.glsl"), join(folder, "orbits.glsl"));
write("wave.glsl", "float wave(float at) { return sin(at) * pow(SCALE, 1.3) + exp(0.7); }\n");
write("wave.vert", '#version 450\n#include "wave.glsl"\nvoid main() { gl_Position = vec4(wave(gl_VertexIndex)); }\n');

const CASES = [
  ["material.frag", [], {}],
  ["material.frag", ["-Os", "--specialize=0=0.25", "--freeze"], { optimize: "size", specialize: { 0: 0.25 }, freeze: "given" }],
  ["orbits.glsl", ["-O", "--dialect=shadertoy"], { optimize: "performance", dialect: "shadertoy" }],
  ["wave.vert", ["-g", "-DSCALE=2.5", "--target-env=vulkan1.2"], { debug: "lines", defines: { SCALE: 2.5 }, "target-env": "vulkan1.2" }],
];

for (const [name, flags, settings] of CASES) {
  test(`${name} ${flags.join(" ")} gives the command line's bytes in every format`, () => {
    const options = { name, includes: read, ...settings };
    assert.ok(formats.includes("spirv") && languages.includes("msl"));
    for (const format of formats) {
      const { output } = compiler.compile(read(name), { ...options, emit: format });
      const bytes = Buffer.from(format === "spirv" ? output.buffer : output);
      assert.ok(bytes.equals(commandLine(name, ...flags, `--emit=${format}`)), format);
    }
    for (const language of [undefined, ...languages]) {
      const expected = commandLine("reflect", "--json", name, ...flags, `--emit=${language ?? "spirv"}`);
      assert.deepEqual(compiler.reflect(read(name), { ...options, emit: language }), JSON.parse(expected), language);
    }
  });
}

function checkTypes(text) {
  write("user.ts", text);
  const tsc = join(PACKAGE, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--strict", "--noEmit", "--module", "node16", "user.ts"], { cwd: folder, stdio: "inherit" });
}

test("the types fit a user's program, and the reflections that there are", () => {
  const particles = readFileSync(join(PACKAGE, "playground/examples/particles.glsl"));
  const ported = "uniform float gain = 2.0; void main() { gl_FragColor = vec4(gain); }";
  const reflections = [
    compiler.reflect(read("material.frag"), { stage: "frag", emit: "msl" }),
    compiler.reflect(particles, { stage: "comp", emit: "msl" }),
    compiler.reflect(particles, { stage: "comp", emit: "webgpu" }),
    compiler.reflect(ported, { stage: "frag", dialect: "opengl", std: "120" }),
  ];
  checkTypes(`
    import { load, type Reflection } from "shaderc-rs";
    const compiler = await load();
    const words: Uint32Array = compiler.compile("", { optimize: "size", defines: { A: 1 }, "flip-y": true }).output;
    const text: string = compiler.compile(words, { emit: "asm" }).output;
    // @ts-expect-error There is no such option.
    compiler.compile(text, { optimise: "size" });
    // @ts-expect-error That is no language.
    compiler.translate(text, "asm");
    const reflections: Reflection[] = ${JSON.stringify(reflections)};
  `);
});

test("the manual's first example runs", () => {
  const manual = readFileSync(join(PACKAGE, "../../docs/javascript.md"), "utf8");
  write("example.js", /```js\n(.*?)```/s.exec(manual)[1]);
  assert.match(String(run(process.execPath, "example.js")), /@fragment/);
});
