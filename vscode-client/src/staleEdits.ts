/** vscode-languageclient drops the versions from a code action's edit, so they are checked here. */

import * as vscode from "vscode";
import type { CodeActionMiddleware } from "vscode-languageclient/node";

export const APPLY_IF_CURRENT = "eagereye.applyIfCurrent";

type Versions = Map<string, number>;

export const refuseStaleEdits: CodeActionMiddleware["provideCodeActions"] = async (
  document,
  range,
  context,
  token,
  next,
) => {
  const versions = currentVersions();
  const actions = await next(document, range, context, token);
  for (const action of actions ?? []) {
    if (action instanceof vscode.CodeAction && action.edit) {
      const { title, edit } = action;
      action.command = { title, command: APPLY_IF_CURRENT, arguments: [edit, versions] };
      action.edit = undefined;
    }
  }
  return actions;
};

export async function applyIfCurrent(edit: vscode.WorkspaceEdit, then: Versions): Promise<void> {
  const now = currentVersions();
  const isStale = edit
    .entries()
    .map(([uri]) => uri.toString())
    .some((uri) => then.has(uri) && then.get(uri) !== now.get(uri));
  if (isStale || !(await vscode.workspace.applyEdit(edit))) {
    void vscode.window.showWarningMessage(
      "eagereye: the text changed, so the fix was not applied.",
    );
  }
}

function currentVersions(): Versions {
  return new Map(
    vscode.workspace.textDocuments.map(({ uri, version }) => [uri.toString(), version]),
  );
}
