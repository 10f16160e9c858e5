// Errors and warnings.

/** A stretch of one source line that a message points at. */
export interface Label {
  /** Whether this is the fault itself, not a related place. */
  primary: boolean;
  /** What is said about the place; it may be empty. */
  text: string;
  file: string;
  /** From 1, after `#line`. */
  line: number;
  /** From 1, in bytes of UTF-8. */
  column: number;
  /** The first column after the stretch. */
  end_column: number;
}

/** An error or a warning. */
export interface Message {
  severity: "error" | "warning";
  /** What is wrong, in one line. */
  text: string;
  file: string;
  /** From 1; `null` for a message about the whole file. */
  line: number | null;
  /** Where the fault starts on `line`, from 1, in bytes of UTF-8. If it starts earlier, only `labels` has its place. */
  column: number | null;
  labels: Label[];
  /** Further lines, each starting with `help:` or `note:`. */
  notes: string[];
  /** As the command line prints it, with excerpts of the source. */
  rendered: string;
}

/** The shader has errors. `message` has them all as text. */
export class CompileError extends Error {
  override readonly name = "CompileError";
  /** The errors, and any warnings among them. */
  readonly messages: Message[];
  /** The path of each file that was included, once. */
  readonly included_files: string[];

  constructor(messages: Message[], includedFiles: string[], options?: ErrorOptions) {
    super(messages.map(({ rendered }) => rendered).join("").trimEnd(), options);
    this.messages = messages;
    this.included_files = includedFiles;
  }
}

export function errorAboutFile(file: string, text: string): Message {
  const rendered = `${file}: error: ${text}\n`;
  return { severity: "error", text, file, line: null, column: null, labels: [], notes: [], rendered };
}
