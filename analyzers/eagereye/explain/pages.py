"""A rule's page, made from its docstring: for `explain`, the hover, SARIF and the manual."""

import inspect

from eagereye.rule import Rule


def rule_summary(rule: Rule) -> str:
    """One sentence, on one line."""
    return " ".join(inspect.cleandoc(rule.doc).partition("\n\n")[0].split())


def rule_page(rule: Rule) -> str:
    """In Markdown."""
    details = inspect.cleandoc(rule.doc).partition("\n\n")[2]
    facts = f"Family: `{rule.family}`. Default severity: {rule.severity}."
    return f"# {rule.name}\n\n{rule_summary(rule)}\n\n{facts}\n\n{details}\n"
