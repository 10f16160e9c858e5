// Finding the file that an `#include` names.

/** A file's contents. Bytes are UTF-8, but for comments, which may hold any. */
export type Text = string | Uint8Array;

/**
 * Files by their paths, which have `/` between folders. `#include "name"` is looked for beside the file that has it
 * and then as written, and `#include <name>` only as written. A function returns `undefined` or `null` for no file.
 */
export type Includes =
  | Readonly<Record<string, Text>>
  | ReadonlyMap<string, Text>
  | ((path: string) => Text | null | undefined);

/** Looks for `name` beside the file `from`. */
export function findInclude(includes: Includes | undefined, name: string, from: string): { path: string; text?: Text } {
  const path = resolve(name.replaceAll("\\", "/"), from.replaceAll("\\", "/"));
  const text = includes && lookUp(includes, path);
  if (text === undefined || text === null) return { path };
  if (typeof text === "string") return { path, text };
  // Unlike `instanceof`, this knows the arrays of another frame or context.
  if (ArrayBuffer.isView(text)) return { path, text: bytesOf(text) };
  throw new TypeError(`\`includes\` gave neither a string nor bytes for '${path}'; it cannot be asynchronous`);
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

function lookUp(includes: Includes, path: string): unknown {
  if (typeof includes === "function") return includes(path);
  if (includes instanceof Map) return includes.get(path);
  return Object.hasOwn(includes, path) ? Reflect.get(includes, path) : undefined;
}

function resolve(name: string, from: string): string {
  const folders = name.startsWith("/") ? [] : from.split("/").slice(0, -1);
  const parts: string[] = [];
  for (const part of [...folders, ...name.split("/")]) {
    const last = parts.at(-1);
    if (part === ".." && last && last !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
