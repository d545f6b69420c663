"""The typed refusal that any stage of the reader may raise."""


class Refusal(Exception):
    """The text holds something that the reader does not understand well enough to answer."""

    stage = "parser"


class Unsolvable(Refusal):
    """The text was read, but its equations give no single sensible answer."""

    stage = "solver"
