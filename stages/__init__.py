"""One file-to-file script a step. `dvc.yaml` says how they connect."""

import sys
from pathlib import Path

# Run the library code that DVC tracks as a dependency, whatever version is installed.
sys.path.insert(0, str(Path(__file__).parents[1] / "src"))
