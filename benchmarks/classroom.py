"""A class runs one lesson at the same moment on a real JupyterHub. How much memory does it take?

Run it on Linux, from the checkout, with the Python of docs/classroom-server.md:
    /opt/course/bin/python -m benchmarks.classroom [--students 30] [--lesson zh/04_adaline.ipynb]
"""

import argparse
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request, urlopen

import psutil
import websocket
from jupyter_client.session import Session

from tests.jupyterlab import free_port, wait_for_port

GUIDE = Path(__file__).parents[1] / "docs" / "classroom-server.md"
PATIENCE = 900  # seconds; a whole class may be sharing two cores
ON_LOOPBACK_WITH_TEST_ACCOUNTS = """
c.JupyterHub.bind_url = {address!r}
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {secret!r}
c.Authenticator.allowed_users = {students!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.SimpleLocalProcessSpawner.popen_kwargs = {account!r}
c.Spawner.args += ["--LabApp.expose_app_in_browser=True"]
c.JupyterHub.services = [dict(name="teacher", api_token={secret!r})]
scopes = ["admin:servers", "access:servers", "read:users"]
c.JupyterHub.load_roles = [dict(name="teacher", services=["teacher"], scopes=scopes)]
"""


@dataclass
class Hub:
    address: str
    secret: str  # the students' password and the teacher's token
    homes: Path
    process: psutil.Process

    def ask(self, method: str, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.secret}"}
        with urlopen(Request(self.address + path, data, headers, method=method)) as reply:
            return json.loads(reply.read() or "null")

    def set_server(self, student: str, running: bool) -> None:
        self.ask("POST" if running else "DELETE", f"/hub/api/users/{student}/server")
        while (user := self.ask("GET", f"/hub/api/users/{student}"))["pending"]:
            time.sleep(0.5)
        if bool(user["server"]) != running:
            raise RuntimeError(f"The server of {student} did not start or stop.")

    def start_kernel(self, student: str) -> str:
        kernel = self.ask("POST", f"/user/{student}/api/kernels", {"path": "course"})
        return f"/user/{student}/api/kernels/{kernel['id']}"

    def run(self, kernel: str, cells: list[str]) -> list[str]:
        """Run the cells as a browser would. Returns what went wrong."""
        address = f"{self.address.replace('http', 'ws')}{kernel}/channels"
        header = [f"Authorization: token {self.secret}"]
        socket = websocket.create_connection(address, PATIENCE, header=header)
        session, failures = Session(), []
        for code in cells:
            request = session.msg("execute_request", {"code": code, "silent": False})
            socket.send(json.dumps(request | {"channel": "shell"}, default=str))
            for content in replies(socket, request["msg_id"]):
                is_notice = "building the font cache" in content.get("text", "")  # a first run's
                if "traceback" in content or (content.get("name") == "stderr" and not is_notice):
                    failures.append(str(content))
        socket.close()
        return failures


def replies(socket: websocket.WebSocket, request: str) -> Iterator[dict[str, Any]]:
    """What the kernel says until it has finished the request."""
    while True:
        frame = socket.recv()
        if isinstance(frame, bytes):  # an explorer's history
            continue
        message = json.loads(frame)
        state = message["content"].get("execution_state")
        if state in ("restarting", "dead"):
            raise RuntimeError("The kernel died.")
        if message["parent_header"].get("msg_id") == request:
            if state == "idle":
                return
            yield message["content"]


@contextmanager
def jupyterhub(students: list[str]) -> Iterator[Hub]:
    """The guide's configuration. Under root, the students' servers run as nobody."""
    [config] = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    port, secret = free_port(), secrets.token_hex()
    address = f"http://127.0.0.1:{port}"
    with TemporaryDirectory() as folder, TemporaryDirectory() as homes:
        account = {}
        if os.geteuid() == 0:
            shutil.chown(homes, "nobody")
            account = {"user": "nobody", "group": 65534, "extra_groups": []}
        config += ON_LOOPBACK_WITH_TEST_ACCOUNTS.format(
            address=address,
            hub_port=free_port(),
            proxy_port=free_port(),
            secret=secret,
            students=set(students),
            homes=homes,
            account=account,
        )
        Path(folder, "jupyterhub_config.py").write_text(config, encoding="utf-8")
        path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        command = [sys.executable, "-m", "jupyterhub"]
        process = subprocess.Popen(command, cwd=folder, env=os.environ | path, stdout=sys.stderr)
        try:
            wait_for_port(port, process)
            hub = Hub(address, secret, Path(homes), psutil.Process(process.pid))
            wait_until_routed(hub)
            yield hub
        finally:
            process.terminate()
            process.wait(PATIENCE)


def wait_until_routed(hub: Hub) -> None:
    """The proxy listens a moment before it knows where the hub is."""
    for _ in range(120):
        try:
            hub.ask("GET", "/hub/api/")
            return
        except OSError:
            time.sleep(0.5)
    raise RuntimeError("JupyterHub did not start.")


def peak_megabytes(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8")
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e6


def report_memory(hub: Hub) -> None:
    family = [hub.process, *hub.process.children(recursive=True)]
    for name in ("ipykernel_launcher", "jupyterhub-singleuser"):
        peaks = [peak_megabytes(member) for member in family if name in " ".join(member.cmdline())]
        print(f"{len(peaks)} x {name}: peak {median(peaks):.0f} MB median, {max(peaks):.0f} most")
    total = sum(member.memory_full_info().pss for member in family)
    print(f"Everything, with shared memory counted once: {total / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--lesson", default="zh/04_adaline.ipynb")
    options = parser.parse_args()
    students = [f"student{number}" for number in range(options.students)]
    with jupyterhub(students) as hub, ThreadPoolExecutor(len(students)) as everyone:
        began = time.perf_counter()
        list(everyone.map(lambda student: hub.set_server(student, running=True), students))
        print(f"Every server had started after {time.perf_counter() - began:.0f} s")
        began = time.perf_counter()
        kernels = list(everyone.map(hub.start_kernel, students))
        lesson = hub.ask("GET", f"/user/{students[0]}/api/contents/course/{options.lesson}")
        cells = [c["source"] for c in lesson["content"]["cells"] if c["cell_type"] == "code"]
        failures = [f for f in everyone.map(lambda kernel: hub.run(kernel, cells), kernels) if f]
        print(f"{options.lesson}: {len(cells)} cells, {len(failures)} of {len(students)} failed")
        print(f"Every kernel had started and run it after {time.perf_counter() - began:.0f} s")
        report_memory(hub)
    sys.exit(str(failures[0]) if failures else 0)


if __name__ == "__main__":
    main()
