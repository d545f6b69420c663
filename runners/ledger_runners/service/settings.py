"""What a service process is told: where to listen, and whom to let in."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from ledger import InvalidInput
from ledger.inner import check_name

Scope: TypeAlias = Literal["read", "write", "admin"]
SCOPES: tuple[Scope, ...] = get_args(Scope)  # each includes those before it
_SECRET = re.compile(r"[A-Za-z0-9._~+/=-]{16,512}")


@dataclass(frozen=True)
class Token:
    """A secret, the name that the log gives its holder, and what it allows."""

    name: str
    scope: Scope
    secret: str = field(repr=False)


@dataclass(frozen=True)
class Settings:
    """Port 0 takes any free port. An address other than loopback needs tokens.

    With `read_only`, every request that would write is refused.
    """

    host: str = "127.0.0.1"
    port: int = 8000
    tokens: tuple[Token, ...] = ()
    read_only: bool = False

    def __post_init__(self) -> None:
        if not self.tokens and not is_loopback(self.host):
            raise InvalidInput(
                f"{self.host!r} is not a loopback address, so it needs tokens: "
                "set CUE_LEDGER_TOKENS or CUE_LEDGER_TOKENS_FILE"
            )
        if not 0 <= self.port <= 65535:
            raise InvalidInput(f"port must be from 0 to 65535, not {self.port}")


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach that address or name."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def load_tokens(file: Path | None = None) -> tuple[Token, ...]:
    """From CUE_LEDGER_TOKENS, and from `file` or else CUE_LEDGER_TOKENS_FILE."""
    tokens = parse_tokens(os.environ.get("CUE_LEDGER_TOKENS", ""), "CUE_LEDGER_TOKENS")
    if path := file or os.environ.get("CUE_LEDGER_TOKENS_FILE"):
        listed = parse_tokens(Path(path).read_text("utf-8-sig", "replace"), str(path))
        if not listed:  # an empty file must not mean an open door
            raise InvalidInput(f"{path} holds no tokens")
        tokens += listed
    if len({token.secret for token in tokens}) < len(tokens):
        raise InvalidInput("two tokens have the same secret")
    return tokens


def parse_tokens(text: str, source: str = "tokens") -> tuple[Token, ...]:
    """NAME:SCOPE:SECRET, between commas or on lines. No error quotes any part of one."""
    lines = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    entries = [entry.strip() for entry in ",".join(lines).split(",") if entry.strip()]
    tokens = []
    for number, entry in enumerate(entries, 1):
        place, parts = f"{source}, token {number}", entry.split(":")
        if len(parts) != 3 or parts[1] not in SCOPES:
            raise InvalidInput(f"{place}: write NAME:SCOPE:SECRET, with scope read, write or admin")
        if not _SECRET.fullmatch(parts[2]):
            raise InvalidInput(f"{place}: a secret is 16 to 512 letters, digits or ._~+/=-")
        tokens.append(Token(check_name(f"{place}: name", parts[0]), parts[1], parts[2]))
    return tuple(tokens)
