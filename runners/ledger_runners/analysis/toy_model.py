"""A small stand-in for a model, and cases for it, to try slices and certificates on.

It routes a shop's messages by their keywords. Like a real classifier it is unsure of vague
messages, and sure of some that it gets wrong: it cannot tell a topic from a mention of one.
"""

import math
import random

from ledger import Attempt, Case
from ledger.inner import words_of

_KEYWORDS = {
    "refund": {"refund", "money", "return", "back"},
    "delivery": {"parcel", "courier", "arrive", "tracking"},
    "repair": {"broken", "repair", "cracked", "fix"},
    "billing": {"invoice", "charged", "receipt", "bill"},
}
_CLEAR = {
    "refund": ("I want a refund for the {}", "can I return the {} and get my money"),
    "delivery": ("when will the {} arrive", "the courier lost the parcel with my {}"),
    "repair": ("the {} is broken", "can you fix my cracked {}"),
    "billing": ("I was charged twice for the {}", "send the invoice or a receipt for the {}"),
}
_VAGUE = ("something is off with the {}", "I have a question about the {}")
_MENTIONS = {
    "refund": "the refund and the money back",
    "delivery": "the parcel tracking and the courier",
    "repair": "the repair of the broken cracked lid",
    "billing": "the invoice and the bill receipt",
}
_GREETINGS = ("Hello", "Hi there", "Good morning", "Dear team", "Sorry to write", "Quick one")
_COLOURS = ("red", "blue", "green", "black", "white", "grey", "yellow", "silver")
_GOODS = ("kettle", "lamp", "chair", "radio", "toaster", "clock", "blender", "desk", "fan", "mixer")
_CLOSINGS = ("Thanks", "Please help", "It is urgent", "No hurry", "Best wishes", "Call me")
_VAGUE_SHARE, _MENTION_SHARE = 0.1, 0.1


def cases(count: int = 2000, seed: int = 0) -> list[Case]:
    """That many different messages, each labelled with its topic. A seed gives the same ones."""
    rng = random.Random(seed)
    found: dict[str, Case] = {}
    while len(found) < count:
        topic, other = rng.sample(sorted(_KEYWORDS), 2)
        draw = rng.random()
        wording = rng.choice(_VAGUE if draw < _VAGUE_SHARE else _CLEAR[topic])
        request = wording.format(f"{rng.choice(_COLOURS)} {rng.choice(_GOODS)}")
        if draw > 1 - _MENTION_SHARE:
            request = f"forget {_MENTIONS[other]}, {request}"
        order = rng.randrange(10_000, 100_000)
        message = f"{rng.choice(_GREETINGS)}, {request} (order {order}). {rng.choice(_CLOSINGS)}."
        found[message] = Case(message, topic, kind="label")
    return list(found.values())


def route(question: str) -> Attempt:
    """The topic with the most keywords. The same message always gets the same answer."""
    words, noise = set(words_of(question)), random.Random(question)
    logits = {
        topic: 2 * len(words & keywords) + noise.gauss(0, 0.6)
        for topic, keywords in _KEYWORDS.items()
    }
    best = max(logits, key=logits.__getitem__)
    confidence = 1 / sum(math.exp(logit - logits[best]) for logit in logits.values())
    return Attempt(best, confidence=round(confidence, 4))
