"""The labels that a sentence or a comment can have."""

from typing import Literal

Stance = Literal["pro", "con", "none"]
Position = Literal["pro", "con", "mixed", "none"]

PRO, CON, NONE = STANCES = ("pro", "con", "none")
MIXED = "mixed"  # the position of someone who is undecided
POSITIONS = (PRO, CON, MIXED, NONE)
POSITION_NAMES = {PRO: "For", CON: "Against", MIXED: "Undecided", NONE: "No position"}
ARGUMENT = "argument"  # pro or con, in a corpus that does not say which
OTHER_SIDE = {PRO: CON, CON: PRO}
PROBABILITY_COLUMNS = [f"p_{stance}" for stance in STANCES]
LANGUAGE_MODEL = "language model"  # as a comment's `decided_by`
