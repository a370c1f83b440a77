"""Runs under a real TensorFlow's interpreter, which may be as old as Python 3.7.

TensorFlow is imported once. Each line of standard input names a program, which runs in a fork,
and is answered by one line of JSON: the traceback that Python would print, or "" if it passed.
"""

import gc
import json
import os
import runpy
import signal
import sys
import traceback
import warnings

SECONDS_PER_PROGRAM = 180


def traceback_of(path):
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    try:
        runpy.run_path(path, run_name="__main__")
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            return ""
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != path:
            frames = frames.tb_next
        return "".join(traceback.format_exception(type(error), error, frames))
    return ""


def run_forked(path):
    """The traceback, or `None` if the process died."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            signal.alarm(SECONDS_PER_PROGRAM)
            os.chdir(os.path.dirname(path))
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in range(3):
                os.dup2(nowhere, stream)
            with os.fdopen(writer, "w") as pipe:
                json.dump(traceback_of(path), pipe)
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return json.loads(answer) if answer else None


def main():
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    import tensorflow as tf

    _ = tf.keras.layers  # Keras loads lazily: pay for it once, before the forks.
    gc.freeze()
    for line in sys.stdin:
        print(json.dumps(run_forked(json.loads(line))), file=answers)


if __name__ == "__main__":
    main()
