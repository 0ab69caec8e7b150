"""Real servers on loopback, and the `bibweb` command run against them."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = sorted((ROOT / "annotation" / "samples").glob("*.pdf"))


def require(program, *folders):
    found = shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return found


def until(condition, seconds=120):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def postgres():
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb, pg_ctl = require("initdb", *folders), require("pg_ctl", *folders)
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="bibweb-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            command += ("-D", f"{folder}/data")
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        port = free_port()
        run(initdb, "--auth=trust", "--username=bibweb", "--encoding=UTF8", "--no-locale", "--no-sync")
        run(pg_ctl, "start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        try:
            yield f"postgres://bibweb@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "--mode=immediate")


@contextmanager
def redis(folder):
    port = free_port()
    command = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            until(lambda: is_listening(port))
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.terminate()


class Library:
    """One library's folder and settings. Whatever it starts is stopped on leaving."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.environment = {**os.environ, "BIBWEB_DATA_DIR": str(folder / "data"), "PYTHONPATH": str(ROOT)}
        for name in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL"):
            self.environment.pop(name, None)
        self.environment |= settings
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait()
        for log in self.folder.glob("*.log"):
            print(log.read_text(), file=sys.stderr)  # shown if the test failed

    def run(self, *arguments, status=0, input=None):
        done = subprocess.run(
            [sys.executable, "-m", "bibweb", *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            input=input,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def python(self, code):
        """Run code on the library's database, and return what it prints."""
        return self.run("shell", "--verbosity=0", "-c", code).stdout.strip()

    def start(self, *arguments):
        log = self.folder / f"{arguments[0]}-{len(self.processes)}.log"
        with log.open("w") as output:
            command = [sys.executable, "-m", "bibweb", *arguments]
            process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=output, stderr=output
            )
        self.processes.append(process)
        return process, log

    def serve(self):
        """Start the app, with a worker, and note its address and its link for the first admin."""
        self.server, log = self.start("serve", "--port", "0")
        if "REDIS_URL" in self.environment:
            self.start("worker", "--processes", "1")
        until(lambda: "/setup/" in log.read_text() or self.server.poll() is not None)
        self.setup_link, self.url = re.search(r"(http://\S+)/setup/\S+", log.read_text()).group(0, 1)
        return self

    def get(self, path, **headers):
        connection = HTTPConnection(self.url.removeprefix("http://"))
        connection.request("GET", path, headers={"Connection": "close", **headers})
        return connection.getresponse()
