// The examples, and what the user has made of each. That is kept in the browser, and sent nowhere.

export interface Draft {
  dialect: string;
  stage: string;
  text: string;
}

/** Each has a file in examples/. */
const EXAMPLES = new Map([
  ["orbits", { dialect: "shadertoy", stage: "frag" }],
  ["material", { dialect: "vulkan", stage: "frag" }],
  ["particles", { dialect: "vulkan", stage: "comp" }],
]);

const KEY_PREFIX = "shaderc-rs-playground:";

/** A browser can refuse storage, or run out of it. Then drafts last as long as the page. */
const onThisPage = new Map<string, Draft>();

export async function fetchExamples(): Promise<Map<string, Draft>> {
  const examples = [...EXAMPLES].map(async ([name, choices]) => {
    const response = await fetch(`examples/${name}.glsl`);
    if (!response.ok) throw new Error(`cannot load ${response.url}`);
    return [name, { ...choices, text: await response.text() }] as const;
  });
  return new Map(await Promise.all(examples));
}

export function readDraft(example: string): Draft | null {
  try {
    return onThisPage.get(example) ?? (JSON.parse(localStorage.getItem(KEY_PREFIX + example) ?? "null") as Draft | null);
  } catch {
    return null;
  }
}

export function keepDraft(example: string, draft: Draft): void {
  onThisPage.set(example, draft);
  try {
    localStorage.setItem(KEY_PREFIX + example, JSON.stringify(draft));
  } catch (error) {
    console.warn("The draft will not outlast this page.", error);
  }
}
