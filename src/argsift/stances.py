"""The labels that a sentence can have."""

PRO, CON, NONE = STANCES = ("pro", "con", "none")
ARGUMENT = "argument"  # pro or con, in a corpus that does not say which
OTHER_SIDE = {PRO: CON, CON: PRO}
PROBABILITY_COLUMNS = [f"p_{stance}" for stance in STANCES]
