"""A throwaway nginx on loopback, in front of a server."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.postgres import free_port
from tests.store.backends import wait_until

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} {ssl};
        {directives}
        location / {{
            proxy_pass {upstream};
            proxy_set_header Host {host};
            proxy_set_header X-Forwarded-Proto $scheme;
        }}
    }}
}}
"""


@contextmanager
def nginx(upstream, *, host="$host", directives=""):
    """Yields its URL. It speaks TLS if the directives name an `ssl_certificate`."""
    program = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if not program:
        pytest.skip("nginx is not installed")
    port, tls = free_port(), "ssl_certificate" in directives
    config = CONFIG.format(
        port=port,
        ssl="ssl" if tls else "",
        directives=directives,
        upstream=str(upstream).rstrip("/"),
        host=host,
    )
    with tempfile.TemporaryDirectory(prefix="cue-ledger-nginx-") as folder:
        Path(folder).chmod(0o755)
        Path(folder, "nginx.conf").write_text(config)
        command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as process:
            try:
                wait_until(lambda: _listening(port) or process.poll() is not None)
                assert process.poll() is None, "nginx did not start"
                yield f"{'https' if tls else 'http'}://127.0.0.1:{port}"
            finally:
                process.terminate()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
