"""Downloads of public case files, each pinned to a commit and a checksum.

Pooch does much the same, but it replaces a user's file that has another checksum, and logs a
mirror's address with its password.
"""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ledger import Conflict, InvalidInput, NotFound, Unavailable
from ledger_runners.formats.output import whole_file

ORIGIN = "https://raw.githubusercontent.com"
_MAX_BYTES = 64 << 20
_TIMEOUT_SECONDS = 30


class PublicSet(NamedTuple):
    """A published file: its name here, its path under the origin, and whom to credit."""

    file_name: str
    path: str
    sha256: str
    credit: str


_GSM8K = "openai/grade-school-math/3101c7d5072418e28b9008a6636bde82a006892c/grade_school_math/data"
_GSM8K_CREDIT = "GSM8K, Cobbe et al. 2021, MIT licence"
PUBLIC_SETS = {
    "gsm8k-train": PublicSet(
        "gsm8k-train.jsonl",
        f"{_GSM8K}/train.jsonl",
        "17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465",
        _GSM8K_CREDIT,
    ),
    "gsm8k-test": PublicSet(
        "gsm8k-test.jsonl",
        f"{_GSM8K}/test.jsonl",
        "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14",
        _GSM8K_CREDIT,
    ),
    "svamp": PublicSet(
        "svamp.json",
        "arkilpatel/SVAMP/689d7ccac74b9983a2ac7cc3b264f441b99e7c53/SVAMP.json",
        "5be77703a6d891ae476d7c082787ad361392aa02453b132516cdd5f4e7934e3e",
        "SVAMP, Patel et al. 2021, MIT licence",
    ),
}


class Fetched(NamedTuple):
    """Where a set is now. `downloaded` is false if it was there already."""

    path: Path
    sha256: str
    credit: str
    downloaded: bool


def fetch(
    name: str,
    to: str = ".",
    origin: str = ORIGIN,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Fetched:
    """Saves a public set. A file that is there already is never replaced.

    Args:
        name: A key of PUBLIC_SETS.
        to: The file to write, or a folder to put it in.
        origin: The address of the host, or of a mirror.
        on_progress: Is called with the bytes received and the bytes expected.

    Raises:
        NotFound: No set has that name.
        Conflict: Another file is in its place.
        Unavailable: The download failed.
        InvalidInput: The origin is no web address, or the checksum is wrong.
    """
    if name not in PUBLIC_SETS:
        raise NotFound(f"no public set is called {name!r}; there are {', '.join(PUBLIC_SETS)}")
    wanted, target = PUBLIC_SETS[name], Path(to)
    if target.is_dir() or to.endswith(("/", os.sep)):
        target /= wanted.file_name
    if target.is_file():
        with target.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != wanted.sha256:
                raise Conflict(f"{target} exists and is not {name}; move it, or pass --output")
        return Fetched(target, wanted.sha256, wanted.credit, False)
    data = _download(origin, wanted, on_progress)
    if (digest := hashlib.sha256(data).hexdigest()) != wanted.sha256:
        raise InvalidInput(
            f"the download's checksum is {digest}, not {name}'s {wanted.sha256}; nothing was saved"
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(target) as out:
        out.write(data)
    return Fetched(target, wanted.sha256, wanted.credit, True)


def _download(origin: str, wanted: PublicSet, on_progress: Callable[[int, int], None]) -> bytearray:
    import httpx

    try:
        url = httpx.URL(f"{origin.rstrip('/')}/{wanted.path}")
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InvalidInput("--base-url must be an http:// or https:// address")
    failed = f"cannot download {wanted.file_name} from {url.host}"  # a URL can hold a password
    data = bytearray()
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=_TIMEOUT_SECONDS) as response:
            if response.status_code != 200:
                raise Unavailable(f"{failed}: HTTP {response.status_code}")
            size = int(response.headers.get("content-length", 0))
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > _MAX_BYTES:
                    raise Unavailable(f"{failed}: the reply is far too large")
                on_progress(response.num_bytes_downloaded, size)
    except httpx.HTTPError as error:
        raise Unavailable(f"{failed}: {str(error) or type(error).__name__}") from None
    return data
