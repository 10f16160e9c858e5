// One instance of the WebAssembly module. The other end of what it sends and receives is `wasm/host.rs`.

import { findInclude, type Includes, type Text } from "./includes.js";

interface Exports {
  memory: WebAssembly.Memory;
  start(): void;
  call(): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function decode(bytes: Uint8Array | undefined): string {
  return decoder.decode(bytes);
}

/** The module was stopped in mid-call, so its instance cannot be used again. */
export class Trap extends Error {}

export class Instance {
  readonly #exports: Exports;
  #incoming: Uint8Array[] = [];
  #outgoing: Uint8Array<ArrayBuffer>[] = [];
  #includes: Includes | undefined;
  /** What the caller's includes have thrown. It waits for the end of the call, so that Rust frees its memory. */
  #thrown: unknown[] = [];
  #panic: string | undefined;

  constructor(module: WebAssembly.Module) {
    const host = {
      incoming_length: () => this.#incoming[0]?.length,
      receive: (start: number) => {
        const bytes = this.#incoming.shift() ?? [];
        this.#memoryAt(start, bytes.length).set(bytes);
      },
      send: (start: number, length: number) => this.#outgoing.push(this.#memoryAt(start, length).slice()),
      report_panic: (start: number, length: number) => (this.#panic = decode(this.#memoryAt(start, length))),
      find_include: (isRelative: number) => this.#findInclude(isRelative !== 0),
    };
    this.#exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
    this.#exports.start();
  }

  get memoryBytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Gives the module these parts, and returns those that it sends back. */
  call(parts: Text[], includes: Includes | undefined): Uint8Array<ArrayBuffer>[] {
    this.#queue(parts);
    this.#includes = includes;
    try {
      this.#exports.call();
    } catch (cause) {
      throw new Trap(this.#explain(cause), { cause });
    }
    this.#includes = undefined;
    const [reply, thrown] = [this.#outgoing.splice(0), this.#thrown.splice(0)];
    if (thrown.length > 0) throw thrown[0];
    return reply;
  }

  #queue(parts: Text[]): void {
    this.#incoming = parts.map((part) => (typeof part === "string" ? encoder.encode(part) : part));
  }

  /** WebAssembly's numbers arrive signed, and an address can be above 2 GiB. */
  #memoryAt(start: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length >>> 0);
  }

  #findInclude(isRelative: boolean): boolean {
    const [name = "", from = ""] = this.#outgoing.splice(0).map(decode);
    try {
      const includes = this.#thrown.length === 0 ? this.#includes : undefined;
      const { path, text } = findInclude(includes, name, isRelative ? from : "");
      this.#queue(text === undefined ? [path] : [path, text]);
      return text !== undefined;
    } catch (error) {
      this.#thrown.push(error);
      this.#queue([name]);
      return false;
    }
  }

  #explain(cause: unknown): string {
    if (this.#panic !== undefined) return `internal error: the compiler ${this.#panic.replaceAll("\n", " ")}`;
    // Firefox has a class of its own for a full stack.
    if (cause instanceof RangeError || (cause instanceof Error && cause.name === "InternalError")) {
      return "the shader nests too deeply for what is left of JavaScript's stack";
    }
    return `the compiler was stopped, perhaps for lack of memory (${String(cause)})`;
  }
}
