// The text area, with its line numbers.

export class Editor {
  readonly #area: HTMLTextAreaElement;
  readonly #numbers: HTMLElement;

  constructor(area: HTMLTextAreaElement, numbers: HTMLElement, onEdit: () => void) {
    this.#area = area;
    this.#numbers = numbers;
    area.addEventListener("scroll", () => (numbers.scrollTop = area.scrollTop));
    area.addEventListener("input", () => {
      this.#renumber();
      onEdit();
    });
  }

  get text(): string {
    return this.#area.value;
  }

  set text(text: string) {
    this.#area.value = text;
    this.#renumber();
  }

  /** Selects part of a line. Lines and columns count from 1, and columns in bytes, as in the compiler's messages. */
  select(line: number, column: number, endColumn: number): void {
    const lines = this.text.split("\n");
    const lineStart = lines.slice(0, Math.max(line - 1, 0)).reduce((length, text) => length + text.length + 1, 0);
    const bytes = new TextEncoder().encode(lines[line - 1]);
    const offset = (column: number) => lineStart + new TextDecoder().decode(bytes.subarray(0, column - 1)).length;
    const area = this.#area;
    area.focus();
    area.setSelectionRange(offset(column), offset(endColumn));
    area.scrollTop = (line / lines.length) * area.scrollHeight - area.clientHeight / 2;
  }

  #renumber(): void {
    this.#numbers.textContent = this.text.split("\n").map((_, index) => index + 1).join("\n");
  }
}
