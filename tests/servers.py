"""A real Neurostep server, in its own process, on loopback."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
from websockets.sync.client import connect


class Server:
    def __init__(self, folder, command=None, **settings):
        self.command = command or [str(Path(sys.executable).with_name("neurostep"))]
        self.folder = folder
        settings = {"database_url": f"sqlite:///{folder}/neurostep.db", **settings}
        self.settings = {f"NEUROSTEP_{name.upper()}": str(v) for name, v in settings.items()}
        self.port = 0

    def start(self):
        """Starts it, on the same port as before if it has run before."""
        self.process = subprocess.Popen(
            [*self.command, "serve", "--port", str(self.port)],
            env={**os.environ, **self.settings},
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        ready = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert ready, "the server did not start"
        self.url, self.port = ready[0], int(ready[1])
        self.api = httpx.Client(base_url=f"{self.url}/api/v1", timeout=60, trust_env=False)
        return self

    def stop(self, how=signal.SIGTERM):
        self.api.close()
        self.process.send_signal(how)
        self.process.communicate(timeout=20)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def session(self, experiment):
        reply = self.api.post("/sessions", json={"experiment": experiment})
        assert reply.status_code == 201, reply.text
        return reply.json()["id"]

    def socket(self, session, **options):
        url = f"ws://127.0.0.1:{self.port}/api/v1/sessions/{session}/ws"
        return connect(url, proxy=None, max_size=None, **options)
