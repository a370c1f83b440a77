"""Programs to cut up and mutate."""

from pathlib import Path

CASES = sorted((Path(__file__).parent.parent / "cases").glob("*/*.py"))

AWKWARD = '''\
"""A docstring with code in it:

def not_a_function():
    """
import os, sys as system; x = 1
TEMPLATE = """
class NotAClass:
# not a comment
""" + \'\'\'
def f():
\'\'\'
@decorator(
1, ")")
# between

@other
class Model(Base,
metaclass=Meta):  # comment:
    """Doc."""
    size = {
'a': (1,
  2)}
# at the margin
    @property
    def one(self): return 1

    async def two(self, x=lambda: 0):
        if x: pass
        elif (y := x):
            text = """
at the margin"""

        else:
            total = 1 + \\
2
    class Inner:
        def three(self): ...
class Empty: pass
try:
\timport a.b
except (A, B) as error:
\tdel x
else:
\tpass
finally:
\tf"{x!r:>{width}} {{ {x['(']}"
match x:
    case [first, *rest] if first:
        pass
    case {"k": value, **others}: pass
match = case = 1
for i in range(3):
    print(i)  # it's (
else:
    print(i for i in "#")
'''

FRAGMENTS = [
    *"()[]{}'\"#:\\@,;=. \t\n\f\r",
    *('"""', "'''", 'f"{', "\n\n", "\n    ", "def ", "class ", "else:", "if x", "try:\n", "é"),
    *("\nx\n", "lambda ", "match x:\n", "case ", "%time ", "!", "# eagereye: ignore"),
]


def mutate(text, random):
    start = random.randrange(len(text) + 1)
    end = start + random.choice([0, 0, 0, 1, 4, 40])
    if random.random() < 0.15:
        source = random.randrange(len(text) + 1)
        return text[:start] + text[source : source + 80] + text[end:]
    return text[:start] + random.choice(["", *FRAGMENTS]) + text[end:]
