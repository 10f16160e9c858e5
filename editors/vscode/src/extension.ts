import { type ExtensionContext, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";

const NAME = "shaderc-rs";

let client: LanguageClient | undefined;

function settings(): { options: unknown } {
  return { options: workspace.getConfiguration(NAME).get("options") };
}

export async function activate(context: ExtensionContext): Promise<void> {
  const command = workspace.getConfiguration(NAME).get("path", NAME);
  const fileEvents = workspace.createFileSystemWatcher("**/{shaders.toml,*.glsl}");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ language: "glsl", scheme }));
  client = new LanguageClient(
    NAME,
    { command, args: ["lsp"] },
    { documentSelector, initializationOptions: settings, synchronize: { fileEvents } },
  );
  const configurationEvents = workspace.onDidChangeConfiguration(async (change) => {
    if (change.affectsConfiguration(`${NAME}.options`)) {
      await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
    }
  });
  context.subscriptions.push(fileEvents, configurationEvents);
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
