/** From a traceback in the selection or the clipboard to the line to change. */

import * as vscode from "vscode";
import type { Location } from "vscode-languageclient/node";
import type { Server } from "./server";

/** The result of the server's `eagereye.explainTraceback` command. Both lists have the best first. */
interface Explanation {
  rules: { name: string; summary: string; page: string }[];
  findings: Finding[];
}

interface Finding {
  rule: string;
  message: string;
  location: Location;
  /** Set when `location` names a notebook that is not open. */
  cell: number | null;
}

export const PAGE_SCHEME = "eagereye-rule";

export const pageProvider: vscode.TextDocumentContentProvider = {
  provideTextDocumentContent: (uri) => uri.query,
};

export async function explainError(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const selection = editor?.document.getText(editor.selection).trim();
  const text = selection || (await vscode.env.clipboard.readText()).trim();
  if (!text) {
    void tell("Select or copy a traceback or an error message first.");
    return;
  }
  const { rules, findings } = await server.execute<Explanation>("eagereye.explainTraceback", text);
  const [finding] = findings;
  if (finding) {
    await reveal(finding);
    const page = rules.find((rule) => rule.name === finding.rule)?.page;
    const buttons = page ? ["Read More"] : [];
    if ((await tell(`${finding.message} (${finding.rule})`, ...buttons)) && page) {
      await showPage(finding.rule, page);
    }
  } else if (rules.length > 0) {
    void tell(`No line was found. Likely cause: ${rules.map(({ name }) => name).join(" or ")}.`);
    await showPage("Likely causes", rules.map(({ page }) => page).join("\n\n"));
  } else {
    void tell(`The error in the ${selection ? "selection" : "clipboard"} is not a known one.`);
  }
}

async function reveal({ location, cell }: Finding): Promise<void> {
  let uri = vscode.Uri.parse(location.uri);
  if (cell !== null) {
    uri = (await vscode.workspace.openNotebookDocument(uri)).cellAt(cell).document.uri;
  }
  const { line, character } = location.range.start;
  const selection = new vscode.Range(line, character, line, character);
  await vscode.commands.executeCommand("vscode.open", uri, { selection });
}

async function showPage(title: string, page: string): Promise<void> {
  const uri = vscode.Uri.from({ scheme: PAGE_SCHEME, path: `/${title}.md`, query: page });
  await vscode.commands.executeCommand("markdown.showPreviewToSide", uri);
}

/** A notification would turn `[text](command:...)` in the user's code into a link. */
function tell(message: string, ...buttons: string[]): Thenable<string | undefined> {
  const text = `eagereye: ${message}`.replaceAll("](", "] (");
  return vscode.window.showInformationMessage(text, ...buttons);
}
