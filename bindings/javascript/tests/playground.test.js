// The playground in Chromium. With SCREENSHOT set to a path, a picture of the page is saved there.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { PACKAGE, program } from "./support.js";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  readFile(join(PACKAGE, "site", pathname)).then(
    (bytes) => response.setHeader("content-type", TYPES[extname(pathname)] ?? "text/plain").end(bytes),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
const browser = await chromium.launch({
  executablePath: program("CHROMIUM"),
  args: [
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    // Chromium instantiates at most 8 MB synchronously. Only the optimised module has to fit.
    ...(process.env.PROFILE === "dev" ? ["--enable-features=WebAssemblyUnlimitedSyncCompilation"] : []),
  ],
});
after(async () => {
  await browser.close();
  server.close();
});

/** A test on a page of its own, which must raise no error. */
function pageTest(title, work) {
  test(title, async () => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    page.setDefaultTimeout(120_000);
    const visit = async () => {
      await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
      await shown(page, "#status", "Compiled");
      await work(page);
    };
    try {
      await Promise.race([failure, visit()]);
    } finally {
      await page.close();
    }
  });
}

const shown = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

async function enter(page, body) {
  await page.fill("#source", `void mainImage(out vec4 color, vec2 at) { vec4 typed = ${body}; color = typed; }`);
  await shown(page, "#output", "typed");
}

/** The red, green and blue that the screen shows at these fractions of the canvas, from its top left. */
async function pixels(page, ...places) {
  const png = await page.locator("#picture").screenshot();
  return page.evaluate(
    async ([base64, places]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return places.map(([x, y]) => [...context.getImageData(x * image.width, y * image.height, 1, 1).data.slice(0, 3)]);
    },
    [png.toString("base64"), places],
  );
}

async function waitForColor(page, color) {
  const attempts = 200;
  for (let attempt = 1; attempt < attempts; attempt++) {
    if (String(await pixels(page, [0.5, 0.5])) === String(color)) return;
  }
  assert.deepEqual(await pixels(page, [0.5, 0.5]), [color]);
}

pageTest("each example compiles without a message", async (page) => {
  assert.equal(await page.textContent("#messages"), "");
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  const cases = [
    ["material", "hlsl", "SV_Target0"],
    ["material", "reflection", "COMBINED_IMAGE_SAMPLER"],
    ["particles", "asm", "OpEntryPoint GLCompute"],
    ["particles", "msl", "kernel void"],
  ];
  for (const [example, format, text] of cases) {
    await page.selectOption("#example", example);
    await page.selectOption("#format", format);
    await shown(page, "#output", text);
    assert.equal(await page.textContent("#messages"), "");
    assert.ok(await page.isHidden("#picture"));
  }
});

pageTest("typing gives a message that leads to its place, and then an output", async (page) => {
  await page.fill("#source", "void mainImage(out vec4 color, vec2 at) {\n/* 影 */ color = \n}");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  await page.keyboard.type("absent;");
  await shown(page, "#messages .error", /shader\.frag:2: error: .*absent/);
  await page.click("#messages button");
  await page.keyboard.type("vec4(0.375)");
  await shown(page, "#output:not(.stale)", "0.375");
  assert.equal(await page.textContent("#messages"), "");
  await page.reload();
  await shown(page, "#output", "0.375");
});

pageTest("the picture has the shader's pixels, upright", async (page) => {
  await enter(page, "vec4(step(0.5, at / iResolution.xy), 0.2, 0)");
  const corners = await pixels(page, [0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]);
  assert.deepEqual(corners, [[0, 255, 51], [255, 255, 51], [0, 0, 51], [255, 0, 51]]);
});

pageTest("the picture changes over time, unless it is paused", async (page) => {
  await enter(page, "vec4(mod(iTime, 2.0) < 1.0, iFrame > 0, 0, 1)");
  for (const red of [255, 0, 255]) await waitForColor(page, [red, 255, 0]);
  await page.click("#pause");
  await page.fill("#source", "void mainImage(out vec4 color, vec2 at) { float still = iTime; color = fract(vec4(1, 10, 100, 1) * still); }");
  await shown(page, "#output", "still");
  assert.deepEqual(await pixels(page, [0.5, 0.5]), await pixels(page, [0.5, 0.5]));
});

pageTest("the picture follows the mouse", async (page) => {
  await enter(page, "vec4(distance(at, iMouse.xy) < 10.0)");
  await page.click("#picture", { position: { x: 160, y: 90 } });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.deepEqual(await pixels(page, [0.25, 0.25], [0.25, 0.75]), [[255, 255, 255], [0, 0, 0]]);
});

pageTest("markup in the source stays text", async (page) => {
  const markup = '<img src="x" onerror="document.title = 1"><b>bold</b>';
  await page.fill("#source", `#error ${markup}\n`);
  await shown(page, "#messages .error", markup);
  await page.selectOption("#format", "glsl300es");
  await page.fill("#source", "void mainImage(out vec4 c, vec2 p) { float a = p.x, b = p.y; c = vec4(a<b, b>a, 0, 1); }");
  await shown(page, "#output", "a < b");
  assert.equal(await page.locator("img, b, #output *").count(), 0);
});

pageTest("deep nesting is a message, and the page goes on", async (page) => {
  await page.fill("#source", `float a = ${"(".repeat(5000)}`);
  await shown(page, "#messages .error", /shader\.frag:1: error: .*nest/);
  await enter(page, "vec4(0, 0, at.x, 1)");
  await waitForColor(page, [0, 0, 255]);
});

pageTest("the package runs in a worker, whose stack is smaller", async (page) => {
  const code = `
    import { load } from "${new URL("shaderc-rs/index.js", page.url())}";
    const source = "void mainImage(out vec4 c, vec2 p) { c = vec4(${"sin(".repeat(240)}p.x${")".repeat(240)}); }";
    load()
      .then((compiler) => compiler.translate(source, "webgpu", { dialect: "shadertoy" }).output)
      .then(postMessage, (error) => postMessage(String(error)));`;
  const answer = await page.evaluate((code) => {
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
    });
  }, code);
  assert.match(answer, /@fragment/);
});
