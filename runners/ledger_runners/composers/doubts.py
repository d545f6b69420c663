"""The doubts that a reading can have. Each becomes a signal of the attempt."""

from enum import StrEnum


class Doubt(StrEnum):
    """Something that was assumed, or left unread, and that may make the answer wrong."""

    # The question was matched loosely.
    LOOSE_VERB = "loose-verb"  # it asks what she "used", and she "poured"
    LOOSE_HOLDER = "loose-holder"  # it asks of "the girls", and the counts are Mia's and Ada's
    LOOSE_QUALIFIER = "loose-qualifier"  # it says "for the fair", and only the setting does
    NEW_WORD = "new-word"  # it says "for the fair", and nothing else does
    # Something that the text leaves out was supplied.
    GUESSED_VERB = "guessed-verb"  # only "left" shows that "buried 3" is a loss
    IMPLIED_EVENT = "implied-event"  # "had 9, and has 4; how many did she lose"
    IMPLIED_PART = "implied-part"  # "9 in all, and 4 in May; how many in June"
    IMPLIED_REFERENCE = "implied-reference"  # "twice as many", with no "as Mia"
    NETTED_STOCK = "netted-stock"  # what is shared is taken to be what a loss has left
    MIXED_STOCK = "mixed-stock"  # what is shared is part told, and part worked out from a rate
    GENERIC_SUBJECT = "generic-subject"  # "bicycles have 2 wheels" is not taken for a rate
    # Something that the text has was not used.
    SKIPPED = "skipped-quantity"  # a count of the same thing, but someone else's, say
    UNRELATED = "unrelated-quantity"  # a count of another thing
    SKIPPED_RATE = "skipped-rate"
    UNREAD_CLAUSE = "unread-clause"  # it has no number, and follows the first count
    UNCOUNTED_ITEM = "uncounted-item"  # the pie of "4 cakes and a pie"


LOOSE = frozenset(
    [
        Doubt.LOOSE_VERB,
        Doubt.LOOSE_HOLDER,
        Doubt.LOOSE_QUALIFIER,
        Doubt.NEW_WORD,
        Doubt.UNREAD_CLAUSE,
    ]
)
