// The compiler's functions.

import { bytesOf, type Includes } from "./includes.js";
import { decode, Instance, Trap } from "./instance.js";
import { CompileError, errorAboutFile, type Message } from "./messages.js";
import type { Reflection } from "./reflection.js";
import type { Format, Language, Settings } from "./tables.js";

/** GLSL, SPIR-V assembly under a name that ends in `.spvasm`, or a SPIR-V binary. */
export type Source = string | Uint8Array | Uint32Array | ArrayBuffer;

/** What the source is, and any of the compiler's options by its key in a manifest. */
export interface Options extends Settings {
  /** The source's path in messages. Its extension gives the stage, and its folder is where includes start. */
  name?: string;
  /** Such as `vert`, `frag` or `comp`. It overrides the name and `#pragma shader_stage`. */
  stage?: string;
  includes?: Includes;
}

export interface CompileOptions extends Options {
  /** Whether the result has a `reflection`. */
  reflect?: boolean;
}

export interface Compiled<Output> {
  output: Output;
  /** The warnings. */
  messages: Message[];
  /** The path of each file that was included, once. */
  included_files: string[];
  /** The output's interface, if `reflect` asked for it. */
  reflection: Reflection | null;
}

type Words = Uint32Array<ArrayBuffer>;
type Reply = { bad_argument: string } | Omit<Compiled<never>, "output">;

/** WebAssembly's memory never shrinks, so an instance that one huge shader has grown past this is let go. */
const MOST_MEMORY_KEPT = 256 << 20;

/** Each function throws a `CompileError` for errors in the shader, and a `TypeError` for a bad argument. */
export class Compiler {
  readonly #module: WebAssembly.Module;
  #idle: Instance | undefined;

  /** `load` makes one too. */
  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#idle = new Instance(module);
  }

  /** Compiles to SPIR-V words, or to the text of what `emit` names. A SPIR-V binary is optimised or converted. */
  compile(source: Source, options?: CompileOptions & { emit?: "spirv" }): Compiled<Words>;
  compile(source: Source, options: CompileOptions & { emit: Exclude<Format, "spirv"> }): Compiled<string>;
  compile(source: Source, options: CompileOptions & { emit?: Format }): Compiled<Words | string>;
  compile(source: Source, options: CompileOptions & { emit?: Format } = {}): Compiled<Words | string> {
    const { emit = "spirv", ...others } = options;
    const result = this.#call("compile", source, emit, others);
    return { ...result, output: emit === "spirv" ? new Uint32Array(result.output.buffer) : decode(result.output) };
  }

  /** Translates to another shading language. */
  translate(source: Source, language: Language, options: CompileOptions = {}): Compiled<string> {
    const result = this.#call("translate", source, language, options);
    return { ...result, output: decode(result.output) };
  }

  /** Describes a shader's interface, or that of its translation if `emit` is another language. */
  reflect(source: Source, options: Options & { emit?: Language | "spirv" } = {}): Reflection {
    const { emit = "spirv", ...others } = options;
    const { reflection } = this.#call("reflect", source, emit, others);
    if (!reflection) throw new Error("internal error: there is no reflection");
    return reflection;
  }

  #call(called: string, source: Source, emit: unknown, options: CompileOptions): Compiled<Uint8Array<ArrayBuffer>> {
    const { name = "shader", stage, reflect = false, includes, ...settings } = options;
    expectType("name", name, "string");
    expectType("stage", stage ?? "", "string");
    expectType("reflect", reflect, "boolean");
    const request = JSON.stringify({ function: called, name, stage, emit: String(emit), reflect });
    const parts = [request, JSON.stringify(settings, refuseLoss), textOf(source)];

    // While this one is busy, an include callback that compiles gets an instance of its own.
    const instance = this.#idle ?? new Instance(this.#module);
    this.#idle = undefined;
    let json, output;
    try {
      [json, output] = instance.call(parts, includes);
    } catch (error) {
      if (error instanceof Trap) throw new CompileError([errorAboutFile(name, error.message)], [], { cause: error.cause });
      this.#keep(instance);
      throw error;
    }
    this.#keep(instance);

    const reply = parseReply(decode(json));
    if ("bad_argument" in reply) throw new TypeError(reply.bad_argument);
    const { messages } = reply;
    if (!output) throw new CompileError(messages, reply.included_files);
    return { output, messages, included_files: reply.included_files, reflection: reply.reflection };
  }

  #keep(instance: Instance): void {
    if (instance.memoryBytes <= MOST_MEMORY_KEPT) this.#idle = instance;
  }
}

function expectType(name: string, value: unknown, type: "string" | "boolean"): void {
  if (typeof value !== type) throw new TypeError(`\`${name}\` must be a ${type}`);
}

function textOf(source: unknown): string | Uint8Array {
  if (typeof source === "string") return source;
  if (ArrayBuffer.isView(source)) return bytesOf(source);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw new TypeError("the source must be a string, a typed array or an ArrayBuffer");
}

/** JSON would drop or empty these values without a word. */
function refuseLoss(key: string, value: unknown): unknown {
  const isCollection = value instanceof Map || value instanceof Set;
  const isNotFinite = typeof value === "number" && !Number.isFinite(value);
  if (isCollection || isNotFinite || typeof value === "function" || typeof value === "symbol") {
    throw new TypeError(`\`${key}\` must be a string, a finite number, a boolean, an array or a plain object`);
  }
  return value;
}

function parseReply(json: string): Reply {
  const reply = JSON.parse(json) as Reply;
  const constants = ("reflection" in reply && reply.reflection?.specialization_constants) || [];
  // A number would lose the last of 64 bits, so they come as text.
  for (const constant of constants) {
    constant.default_bits = constant.size > 4 ? BigInt(constant.default_bits) : Number(constant.default_bits);
  }
  return reply;
}
