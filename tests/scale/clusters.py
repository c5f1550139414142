"""A real Dask scheduler and workers on loopback, started as a user starts them."""

import json
import os
import subprocess
import sys
import time

import psutil


def wait_until(is_done, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := is_done()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return found


def have_ended(processes):
    return not any(
        each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes
    )


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes, self.file = folder, [], folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port=0", "--idle-timeout=900s")
        wait_until(lambda: self.file.exists() and self.file.read_text().endswith("}"))
        self.address = json.loads(self.file.read_text())["address"]

    def add_worker(self, *, before="", **environment):
        """`before` is a line of shell, which runs first in the worker's process."""
        options = "--no-nanny", "--nthreads=1", f"--local-directory={self.folder}"
        return self._start("worker", *options, before=before, **environment)

    def _start(self, kind, *options, before="", **environment):
        common = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
        dask = [sys.executable, "-m", "dask", kind, f"--scheduler-file={self.file}"]
        process = subprocess.Popen(
            ["sh", "-c", f'{before}\nexec "$@"', "sh", *dask, *common, *options],
            stderr=subprocess.DEVNULL,
            env={**os.environ, **environment},
            cwd=self.folder,
        )
        self.processes.append(process)
        return process

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
