// Compiles what is typed, and shows the messages, the output and the picture. Text only ever goes into `textContent`.

import { CompileError, type Format, languages, load, type Message, type Options } from "shaderc-rs";

import { type Draft, fetchExamples, keepDraft, readDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { Picture } from "./picture.js";

const TYPING_PAUSE_MILLISECONDS = 120;
const REFLECTION = "reflection";

function element<T extends HTMLElement>(id: string, Type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof Type)) throw new Error(`the page has no #${id}`);
  return found;
}

const example = element("example", HTMLSelectElement);
const dialect = element("dialect", HTMLSelectElement);
const stage = element("stage", HTMLSelectElement);
const format = element("format", HTMLSelectElement);
const optimize = element("optimize", HTMLSelectElement);
const pause = element("pause", HTMLButtonElement);
const canvas = element("picture", HTMLCanvasElement);
const messages = element("messages", HTMLElement);
const output = element("output", HTMLElement);
const status = element("status", HTMLElement);

const [compiler, examples] = await Promise.all([load(), fetchExamples()]).catch((error: unknown) => {
  status.textContent = String(error);
  throw error;
});

let pendingUpdate: number | undefined;
const editor = new Editor(element("source", HTMLTextAreaElement), element("line-numbers", HTMLElement), edited);
const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
const picture = gl && new Picture(canvas, gl, update);

function edited(): void {
  keepDraft(example.value, { dialect: dialect.value, stage: stage.value, text: editor.text });
  clearTimeout(pendingUpdate);
  pendingUpdate = setTimeout(update, TYPING_PAUSE_MILLISECONDS);
}

function open(draft: Draft | undefined): void {
  if (!draft) return;
  [dialect.value, stage.value, editor.text] = [draft.dialect, draft.stage, draft.text];
  update();
}

function openChosenExample(): void {
  open(readDraft(example.value) ?? examples.get(example.value));
}

function showLine(severity: string, text: string): HTMLButtonElement {
  const item = messages.appendChild(document.createElement("li"));
  const button = item.appendChild(document.createElement("button"));
  item.className = severity;
  button.textContent = text.trimEnd();
  return button;
}

function showMessage({ severity, rendered, line, labels }: Message): void {
  const label = labels.find(({ primary }) => primary);
  showLine(severity, rendered).addEventListener("click", () => {
    if (label) editor.select(label.line, label.column, label.end_column);
    else if (line !== null) editor.select(line, 1, 1);
  });
}

function compileChosen(options: Options): { text: string; warnings: Message[] } {
  if (format.value === REFLECTION) {
    const result = compiler.compile(editor.text, { ...options, reflect: true });
    const text = JSON.stringify(result.reflection, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value), 2);
    return { text, warnings: result.messages };
  }
  const result = compiler.compile(editor.text, { ...options, emit: format.value as Exclude<Format, "spirv"> });
  return { text: result.output, warnings: result.messages };
}

/** Returns the messages. After an error the last good output stays, faded. */
function updateOutput(options: Options): Message[] {
  const started = performance.now();
  try {
    const { text, warnings } = compileChosen(options);
    status.textContent = `Compiled in ${(performance.now() - started).toFixed(1)} ms`;
    output.textContent = text;
    output.classList.remove("stale");
    return warnings;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    status.textContent = "Not compiled";
    output.classList.add("stale");
    return error.messages;
  }
}

/** The picture does not depend on the chosen output: a shader that WGSL refuses may still be drawn. */
function updatePicture(options: Options, shown: Message[]): void {
  if (!picture) {
    showLine("warning", "This browser has no WebGL 2, so there is no picture.");
    return;
  }
  try {
    const { output, reflection } = compiler.translate(editor.text, "glsl300es", { ...options, reflect: true });
    if (reflection) picture.show(output, reflection);
  } catch (error) {
    if (error instanceof CompileError) {
      const known = new Set(shown.map(({ rendered }) => rendered));
      error.messages.filter(({ rendered }) => !known.has(rendered)).forEach(showMessage);
    } else {
      showLine("error", `WebGL cannot draw this shader. ${String(error)}`);
    }
  }
}

function update(): void {
  const isShadertoy = dialect.value === "shadertoy";
  canvas.hidden = pause.hidden = !isShadertoy;
  stage.disabled = isShadertoy;
  const name = `shader.${isShadertoy ? "frag" : stage.value}`;
  const options = { name, dialect: dialect.value, optimize: optimize.value, lints: true };
  const found = updateOutput(options);
  messages.replaceChildren();
  found.forEach(showMessage);
  if (isShadertoy) updatePicture(options, found);
}

example.append(...[...examples.keys()].map((name) => new Option(name)));
format.append(new Option("SPIR-V", "asm"), ...[...languages, REFLECTION].map((name) => new Option(name)));
format.value = "webgpu";

example.addEventListener("change", openChosenExample);
for (const choice of [dialect, stage]) choice.addEventListener("change", edited);
for (const choice of [format, optimize]) choice.addEventListener("change", update);
element("reset", HTMLButtonElement).addEventListener("click", () => {
  if (!confirm("Drop your changes to this example?")) return;
  open(examples.get(example.value));
  edited();
});
pause.addEventListener("click", () => {
  if (!picture) return;
  picture.isPaused = !picture.isPaused;
  pause.textContent = picture.isPaused ? "Play" : "Pause";
});
openChosenExample();
