"""Starts the bundled server. With `--probe`, only says by its exit code whether this Python can."""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES

libraries = os.path.join(os.path.dirname(os.path.abspath(__file__)), "libs")

if sys.argv[1:] == ["--probe"]:
    # The name of libcst's native module holds the Python's version and the machine's kind.
    native = os.path.join(libraries, "libcst", "native")
    sys.exit(0 if any(os.path.exists(native + suffix) for suffix in EXTENSION_SUFFIXES) else 1)

sys.path.insert(0, libraries)

from eagereye_server.lsp import serve  # noqa: E402

sys.exit(serve())
