"""Worker processes. Tasks and results are pickled through their pipes, and nothing is on disk.

They are started as plain commands, which works alike on every system. The pools of
`multiprocessing` can leave orphans, and can hang when a worker dies while it writes.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, local
from typing import Any

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Workers:
    """Up to some processes, which start as tasks need them. A thread waits on each."""

    def __init__(self, most: int) -> None:
        self._threads = ThreadPoolExecutor(most)
        self._own = local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def submit(self, task: Callable[[], object]) -> Future[Any]:
        """Its result, or ChildProcessError."""
        return self._threads.submit(self._run, pickle.dumps(task))

    def close(self) -> None:
        """End them all at once, busy or not."""
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()
        self._threads.shutdown()
        for process in self._processes:
            with suppress(OSError), process:  # closes its pipes, and waits for its end
                pass

    def _run(self, task: bytes) -> object:
        try:
            if not hasattr(self._own, "process"):
                self._own.process = self._start()
            process = self._own.process
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ChildProcessError from None

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable or "", "-P", "-c", _SERVE, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a traceback could quote the text
        )
        self._processes.append(process)
        if self._closed:  # in the meantime
            process.kill()
        return process


def serve() -> None:
    """Be a worker. It ends when its input does, so even a parent that is killed leaves none."""
    tasks: SimpleQueue[bytes] = SimpleQueue()
    results, sys.stdout = sys.stdout.buffer, sys.stderr

    def receive() -> None:
        try:
            while True:
                tasks.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    Thread(target=receive, daemon=True).start()
    try:
        while True:
            results.write(pickle.dumps(pickle.loads(tasks.get())()))
            results.flush()
    finally:
        os._exit(1)  # an orderly exit would wait for the input that the thread holds
