"""Writes docs/rules/ from the rules' docstrings: python -m scripts.generate_rule_pages"""

from pathlib import Path

from eagereye.explain import rule_page, rule_summary
from eagereye.rules import FAMILIES, all_rules

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "rules"
NOTICE = "<!-- Generated from the rule files by scripts/generate_rule_pages.py. -->\n\n"
INTRODUCTION = """\
# Rules

`eagereye explain RULE` prints the same pages. `select` and `ignore` take a rule or a whole family.
The severity given here is the default; a rule may lower it where the evidence is weaker.

| Severity | Meaning |
|---|---|
| error | The code will raise. |
| warning | The code is silently wrong, or will raise once it is traced. |
| information | The code is slow or fragile. |
"""


def pages() -> dict[str, str]:
    """The text of every file in the folder, by name."""
    texts = {f"{name}.md": rule_page(rule) for name, rule in all_rules().items()}
    texts["README.md"] = INTRODUCTION + "".join(map(_family_table, FAMILIES))
    return {name: NOTICE + text for name, text in texts.items()}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    current = pages()
    for path in FOLDER.glob("*.md"):
        if path.name not in current:
            path.unlink()
    for name, text in current.items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")


def _family_table(family: str) -> str:
    rows = [
        "| [{0}]({0}.md) | {1} | {2} |\n".format(
            name, rule.severity, rule_summary(rule).replace("|", r"\|")
        )
        for name, rule in sorted(all_rules().items())
        if rule.family == family
    ]
    return f"\n## {family}\n\n| Rule | Severity | Mistake |\n|---|---|---|\n{''.join(rows)}"


if __name__ == "__main__":
    main()
