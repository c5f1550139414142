"""An executor for quick tests, which pickles and spills as a cluster does, but on this thread."""

import pickle
import tempfile
from dataclasses import replace

import cloudpickle

from wordbasket.execution.cache import Cache
from wordbasket.execution.calls import Call, Task, WorkerExecutor, run, tasks_in


class FinishedTask(Task):
    def __init__(self, value, is_kept):
        self.value, self.is_kept, self.name = value, is_kept, id(self)

    def __getstate__(self):
        return {"name": self.name}

    def wait(self, seconds):
        return True

    def result(self):
        return pickle.loads(cloudpickle.dumps(self.value))


class PicklingExecutor(WorkerExecutor):
    def __init__(self, shard_bytes):
        self.shard_bytes = shard_bytes

    def __reduce__(self):
        raise TypeError("Work for a shard refers to the shards themselves.")

    def shared(self, work):
        return Call((pickle.loads, cloudpickle.dumps(work)))

    def submit(self, stage, part, *, keep=False):
        values = {task.name: task.value for task in tasks_in(part)}
        sent = pickle.loads(cloudpickle.dumps(part))
        value = run(sent, lambda task: values[task.name], tempfile.gettempdir(), keep)
        return FinishedTask(value, keep)


def on(executor, study):
    return replace(study, source=study.source._replace(executor=executor), cache=Cache())


def in_shards(study, shard_bytes):
    """The same study, in shards of about so many bytes of text."""
    return on(PicklingExecutor(shard_bytes), study)
