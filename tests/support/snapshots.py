"""Findings and their fixes as text that a reviewer can read in a diff."""

import difflib

from eagereye.fixes.apply import apply_edits


def render_analysis(title, analysis):
    lines = analysis.document.text_of(None).split("\n")
    rows = [f"=== {title}"]
    for diagnostic, fixes in zip(analysis.diagnostics, analysis.fixes, strict=True):
        rows += ["", f"{diagnostic.severity}[{diagnostic.rule}]: {diagnostic.message}"]
        rows += _marked(lines, diagnostic.location.span, "^", "")
        for related in diagnostic.related:
            rows += _marked(lines, related.location.span, "-", related.message)
        for fix in fixes:
            rows.append(f"  {'safe' if fix.safe else 'unsafe'} fix: {fix.title}")
            rows += _diff(lines, apply_edits(analysis.document, fix.edits).text_of(None))
    return "".join(f"{row.rstrip()}\n" for row in rows)


def _marked(lines, span, symbol, label):
    is_one_line = span.end_line == span.line
    end = span.end_column if is_one_line else len(lines[span.line])
    underline = " " * span.column + symbol * (end - span.column)
    tail = "" if is_one_line else f" (to line {span.end_line + 1})"
    return [f"{span.line + 1:4} | {lines[span.line]}", f"     | {underline}{tail} {label}"]


def _diff(lines, new_text):
    rows = list(difflib.unified_diff(lines, new_text.split("\n"), n=1, lineterm=""))[3:]
    return ["    ..." if row.startswith("@@") else f"    {row}" for row in rows]
