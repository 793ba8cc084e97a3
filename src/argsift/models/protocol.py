"""What the steps of a map ask of a model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
import pandas as pd

from argsift.models.manifest import Manifest


class Model(Protocol):
    """A loaded model folder. It serves any number of calls, and keeps nothing from them."""

    @property
    def folder(self) -> Path: ...

    @property
    def manifest(self) -> Manifest: ...

    @property
    def fingerprint(self) -> str:
        """Names the folder's content."""
        ...

    @property
    def cache_key(self) -> str:
        """Differs whenever the outputs may: with other weights, code or engine."""
        ...

    def classify(self, topic: str, texts: Sequence[str], progress: bool = False) -> pd.DataFrame:
        """One row per text: `p_pro`, `p_con`, `p_none`, and `cut` if it was too long."""
        ...

    def vectors(
        self, topic: str, texts: Sequence[str], progress: bool = False, multilingual: bool = False
    ) -> np.ndarray:
        """One unit vector per text. Their dot products say how far two make the same point."""
        ...
