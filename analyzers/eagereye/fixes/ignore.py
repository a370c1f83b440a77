"""The edit behind "ignore this here"."""

from eagereye.fixes.draft import line_end_near
from eagereye.fixes.indentation import leading_space
from eagereye.source.document import Document
from eagereye.source.positions import Location, Span, TextEdit, split_lines
from eagereye.syntax.comments import comments, lines_inside_strings
from eagereye.syntax.lines import normalize_line_ends
from eagereye.syntax.suppressions import DIRECTIVE, MARKER, rules_named


def ignore_edit(document: Document, statement: Location, rule: str) -> TextEdit:
    """Add the rule to the statement's suppression comment, or add such a comment."""
    lines = split_lines(document.text_of(statement.cell))
    first, last = statement.span.line, statement.span.end_line

    def insertion(line: int, column: int, text: str) -> TextEdit:
        return TextEdit(statement._replace(span=Span(line, column, line, column)), text)

    top = first - 1 if first and lines[first - 1].lstrip().startswith("#") else first
    code = normalize_line_ends("".join(lines[top:]))  # A string may run on past the statement.
    for start, comment in comments(code):
        if top + code.count("\n", 0, start) > last:
            break
        directive = DIRECTIVE.search(comment)
        if directive and not directive["file"] and (names := rules_named(directive)):
            end = start + comment.rindex(names[-1], 0, directive.end()) + len(names[-1])
            column = end - code.rfind("\n", 0, end) - 1
            return insertion(top + code.count("\n", 0, end), column, f", {rule}")
    comment = f"# {MARKER} ignore {rule}"
    inside_strings = lines_inside_strings(code)
    for line in range(first, last + 1):
        text = lines[line].rstrip()
        if line + 1 - top not in inside_strings and not text.endswith("\\"):
            return insertion(line, len(text), f"  {comment}")
    return insertion(first, 0, leading_space(lines[first]) + comment + line_end_near(lines, first))
