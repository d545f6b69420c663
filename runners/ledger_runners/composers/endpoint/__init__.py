"""A language model behind an OpenAI-compatible endpoint, as a composer."""

from ledger_runners.composers.endpoint.model import ChatModel

__all__ = ["ChatModel"]
