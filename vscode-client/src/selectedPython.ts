/** The interpreter that the user selected in Microsoft's Python extension, if that is installed. */

import * as vscode from "vscode";

/** The part of the Python extension's API that is used here. */
interface Environments {
  getActiveEnvironmentPath(resource?: vscode.Uri): { path: string };
  resolveEnvironment(path: { path: string }): Promise<Environment | undefined>;
  onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
}

interface Environment {
  executable: { uri?: vscode.Uri };
}

export async function selectedPython(folder?: vscode.Uri): Promise<string | undefined> {
  const api = await environments();
  try {
    const environment = await api?.resolveEnvironment(api.getActiveEnvironmentPath(folder));
    return environment?.executable.uri?.fsPath;
  } catch {
    return undefined;
  }
}

export async function onDidSelectPython(listener: () => void): Promise<vscode.Disposable> {
  const api = await environments();
  return api?.onDidChangeActiveEnvironmentPath(listener) ?? vscode.Disposable.from();
}

async function environments(): Promise<Environments | undefined> {
  // Resolving an environment can run its interpreter.
  if (!vscode.workspace.isTrusted) {
    return undefined;
  }
  const extension = vscode.extensions.getExtension<{ environments?: Environments }>(
    "ms-python.python",
  );
  try {
    return (await extension?.activate())?.environments;
  } catch {
    return undefined;
  }
}
