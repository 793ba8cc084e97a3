"""From the classifier's probabilities to a stance and a confidence."""

import numpy as np
import pandas as pd

from argsift.mapping.manifest import Manifest
from argsift.stances import CON, NONE, PRO, PROBABILITY_COLUMNS


def decide(rows: pd.DataFrame, manifest: Manifest) -> pd.DataFrame:
    pro, con, none = rows[PROBABILITY_COLUMNS].to_numpy().T
    is_argument = pro + con > manifest.argument_threshold
    return rows.assign(
        stance=np.where(is_argument, np.where(pro >= con, PRO, CON), NONE),
        confidence=np.where(is_argument, np.maximum(pro, con), none).round(4),
    )
