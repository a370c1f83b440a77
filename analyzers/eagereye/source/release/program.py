"""What a program says about its own set-up. This runs on every keystroke, so it only scans."""

import re
import shlex
from functools import lru_cache

from eagereye.source.document import Document
from eagereye.source.release import requirements
from eagereye.source.release.versions import Pin

_INSTALL = re.compile(
    r"^[ \t]*[!%][ \t]*(?:\S+ -m |uv )?(?P<tool>pip3?|conda|mamba)\b[^\n#]*? install\b"
    r"(?P<arguments>(?:\\\r?\n|[^\n])*)",
    re.MULTILINE,
)
_COLAB_VERSION_1 = re.compile(r"^%tensorflow_version +1", re.MULTILINE)
_SETTINGS = (
    r"""environ\[\s*["']{name}["']\s*\]\s*=\s*["'](\w*)["']""",
    r"""(?:environ\.setdefault|putenv)\(\s*["']{name}["']\s*,\s*["'](\w*)["']""",
    r"""environ\.update\([^)]*?\b{name}["']?\s*[:=]\s*["'](\w*)["']""",
    r"""%(?:set_)?env +{name}[ =]+(\w+)""",
)


def environment_variable(document: Document, name: str) -> str | None:
    """The last value that the program gives to a variable of its own environment."""
    value = None
    for text in (cell.text for cell in document.cells if name in cell.text):
        for match in re.finditer("|".join(_SETTINGS).format(name=name), text):
            if "#" not in text[text.rfind("\n", 0, match.start()) + 1 : match.start()]:
                value = match[match.lastindex or 0]
    return value


def installs(document: Document) -> list[Pin]:
    """The releases that a notebook installs with `%pip install` and the like; the last wins."""
    pins = {
        pin.package: pin
        for cell in document.cells
        if document.is_notebook and ("install" in cell.text or "%tensorflow" in cell.text)
        for pin in _installs_in(cell.text)
    }
    return list(pins.values())


@lru_cache(64)
def _installs_in(text: str) -> list[Pin]:
    pins = []
    if _COLAB_VERSION_1.search(text):
        pins.append(requirements.from_pip("tensorflow<2", "the notebook's %tensorflow_version"))
    for match in _INSTALL.finditer(text):
        parse = requirements.from_pip if "pip" in match["tool"] else requirements.from_conda
        origin = f"the notebook's {match['tool']} install"
        try:
            words = shlex.split(re.sub(r"\\\r?\n", " ", match["arguments"]), comments=True)
            pins += [parse(word, origin) for word in words]
        except ValueError:
            continue  # The line is half typed, or takes the release from a variable.
    # A bare `pip install tensorflow` keeps whatever is installed.
    return [pin for pin in pins if pin and len(pin.admitted)]
