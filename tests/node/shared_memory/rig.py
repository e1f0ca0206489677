"""Nodes and readers in a folder of their own, with `iceoryx2` kept apart from the computer's."""

import contextlib
import os
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parents[2]
EXAMPLES = REPOSITORY / "examples"
sys.path.insert(0, str(EXAMPLES / "python"))
os.environ["PYTHONPATH"] = sys.path[0]

# Far longer than anything here takes, so that only a fault reaches it.
PATIENCE_S = 120
PREFIX = f"spm{secrets.token_hex(4)}_"
started = []


@contextlib.contextmanager
def field():
    """`iceoryx2` reads its settings from the working folder, in every process."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("config").mkdir()
        settings = f'[global]\nroot-path = "{folder}/iox"\nprefix = "{PREFIX}"\n'
        Path("config/iceoryx2.toml").write_text(settings)
        try:
            yield
        except BaseException:
            for process in started:
                print(process.args, process.said(), sep="\n", file=sys.stderr)
            raise
        finally:
            for process in started:
                process.kill()
                process.wait()
            for path in Path("/dev/shm").glob(f"{PREFIX}*"):
                path.unlink()


def files():
    """All that processes have made, but for the one segment that `iceoryx2` keeps for good."""
    paths = [*Path("/dev/shm").glob(f"{PREFIX}*"), *Path("iox").rglob("*")]
    return [it for it in paths if not it.is_dir() and it.suffix != ".global_mgmt"]


def until(is_so):
    deadline = time.monotonic() + PATIENCE_S
    while not (value := is_so()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.02)
    return value


class Process(subprocess.Popen):
    def __init__(self, *arguments):
        self.log = Path(f"{len(started)}.log")
        with self.log.open("w") as log:
            super().__init__(arguments, stdin=subprocess.PIPE, stdout=log, stderr=log)
        started.append(self)

    def said(self):
        return self.log.read_text()

    def says(self, words):
        until(lambda: self.poll() is not None or words in self.said())
        assert words in self.said(), words
        return self

    def exits(self, status):
        assert self.wait(PATIENCE_S) == status
        return self


def spm_node(*more, name="own", scenario=HERE / "duel.toml"):
    solo = ["--solo", "--as", "A11", "--shared-memory", name]
    return Process(os.environ["SPM"], "node", scenario, *solo, *more)


def python(code):
    """Another process, which has a `reader`, runs `code`, and then waits to be killed."""
    opening = "from spm_shm import Reader, layout as spm; reader = Reader('own', 120)"
    closing = "print('ready', flush=True); input()"
    return Process(sys.executable, "-c", f"{opening}\n{code}\n{closing}").says("ready")


def compile_c(source):
    """As docs/shared-memory.md says, with every warning an error."""
    libraries = os.environ["SPM_LIBRARIES"]
    strict = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    library = ["-L", libraries, f"-Wl,-rpath,{libraries}", "-lspm_shm"]
    include = ["-I", REPOSITORY / "engine/c/include"]
    Process("cc", *strict, *include, source, *library, "-o", "program").exits(0)
    return "./program"
