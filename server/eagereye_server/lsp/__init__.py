"""The language server: transport and presentation only."""

import gc


def serve() -> int:
    """Speak LSP on stdio until the client leaves, and return the exit code."""
    # Importing makes many objects and no garbage, so collecting meanwhile only delays the start.
    gc.disable()
    from eagereye_server.lsp.process import run_on_stdio

    return run_on_stdio()
