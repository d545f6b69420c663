"""The options that make a model behind an endpoint the composer."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from ledger_runners.cli.common import note, option

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger_runners.composers.endpoint import ChatModel

Model = Annotated[
    str | None, option("--model", "NAME", "A model on an OpenAI-compatible server, as composer.")
]
BaseUrl = Annotated[
    str | None,
    option("--base-url", "URL", "That server. Its key is CUE_LEDGER_API_KEY or OPENAI_API_KEY."),
]
Prompt = Annotated[
    str | None, option("--prompt", "FILE", "The system message, or a template with {question}.")
]
Samples = Annotated[
    int | None, option("--samples", "N", "Replies for each case. Their agreement is confidence.")
]
Temperature = Annotated[
    float | None, option("--temperature", "T", "Default: 0, or 0.7 with several samples.", min=0)
]
MaxTokens = Annotated[int | None, option("--max-tokens", "N", "The longest reply.", min=1)]
Retries = Annotated[
    int | None, option("--retries", "N", "Further tries before it is an outage. Default: 5.")
]

SETTINGS = ("base_url", "prompt", "samples", "temperature", "max_tokens", "retries")
_CASES_LOOKED_AT = 50


def model_from(given: Mapping[str, Any]) -> ChatModel | None:
    """The model that these options name, if any. Raises InvalidInput if they are incomplete."""
    from ledger import InvalidInput

    if "model" not in given:
        if stray := [f"--{name.replace('_', '-')}" for name in SETTINGS if name in given]:
            raise InvalidInput(f"--model NAME must go with {' and '.join(stray)}")
        return None
    if "base_url" not in given:
        raise InvalidInput("--model needs --base-url, the server's address, like http://HOST/v1")

    from ledger_runners.composers.endpoint import ChatModel

    arguments = {name: given[name] for name in ("samples", "retries") if name in given}
    if "prompt" in given:
        arguments["prompt"] = _read_prompt(given["prompt"])
    settings = {name: given[name] for name in ("temperature", "max_tokens") if name in given}
    return ChatModel(given["model"], given["base_url"], settings=settings, **arguments)


def advise(composer: object, ledger: Ledger, run_id: str) -> None:
    """Says on stderr what a model's run lacked, where another option would mend it."""
    from ledger_runners.lanes.calling import is_model

    if not is_model(composer):
        return
    from ledger_runners.composers.endpoint.model import DEFAULT_PROMPT

    records = ledger.outcomes(run=run_id, limit=_CASES_LOOKED_AT)
    answered = [each for each in records if each.attempt.answer is not None]
    if answered and all(each.attempt.confidence is None for each in answered):
        note("note: the server gave no log-probabilities; for a confidence, add --samples 5")
    named = (each.case.gold or "" for each in records if each.case.kind == "label")
    if composer.prompt == DEFAULT_PROMPT and any(len(label) > 1 for label in named):
        note("note: the model was not told which labels exist; list them in a --prompt file")


def _read_prompt(file: str) -> str:
    """The same text, and so the same version, however an editor saved it."""
    from ledger import InvalidInput

    content = Path(file).read_bytes()
    encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        raise InvalidInput(f"{file}: byte {error.start} is not UTF-8; save it as UTF-8") from None
    if "\0" in text or not text.strip():
        raise InvalidInput(f"{file}: the prompt is {'not text' if text.strip() else 'empty'}")
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()
