"""The server's life: it starts on stdio, and ends when its client does."""

import contextlib
import logging
import os
import sys
import threading
from importlib.metadata import version

from lsprotocol import types
from pygls.io_ import run

from eagereye_server.lsp.protocol import Server, SharedWriter
from eagereye_server.lsp.session import Session


def run_on_stdio() -> int:
    """The exit code is 0 only after a `shutdown` request, as LSP asks."""
    logging.basicConfig(level=logging.ERROR, format="%(name)s: %(message)s")
    server = Server(version("eagereye"))
    server.protocol.set_writer(SharedWriter(sys.stdout.buffer, on_broken=_leave_at_once))
    sys.stdout = sys.stderr  # A stray `print` would corrupt the protocol.

    @server.feature(types.INITIALIZE)
    def start_session(params: types.InitializeParams) -> None:
        session = Session(server, params)
        session.register(server)

        def rest() -> None:
            if session.client.has_died():
                _leave_at_once()
            session.checker.rest()

        server.worker.start(session.checker.catch_up, rest)

    # This thread only reads messages, so pygls's blocking loop serves, and saves each message
    # the three thread switches of its asynchronous one.
    with contextlib.suppress(SystemExit, KeyboardInterrupt):
        run(threading.Event(), sys.stdin.buffer, server.protocol)
    return 0 if server.protocol.is_shut_down else 1


def _leave_at_once() -> None:
    """The main thread is blocked in a read, and nothing is left to save."""
    os._exit(1)
