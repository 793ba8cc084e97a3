"""The `argsift` command with the stand-in models, for the start screen to run."""

import sys
from pathlib import Path

import pytest

from argsift.cli import main

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[3]))
    from tests.maps import key_words_for_commands

    key_words_for_commands(pytest.MonkeyPatch())
    main()
