"""What the start screen says that a rerun on the chosen files would lose."""

import pandas as pd
import pytest

from argsift import InputError
from argsift.review.app.draft import Draft, Upload
from argsift.review.app.draft_reading import command_line, preview_of
from tests.edits import RESPONSES, mapped
from tests.maps import Review, map_arguments


def draft_of(rows, folder):
    draft = Draft(folder.parent)
    draft.begin([Upload(name="late.csv", size=1)], adds_to=folder)
    draft.uploads.mkdir()
    rows.to_csv(draft.upload_path("late.csv"), index=False)
    return draft


def test_late_closed_answers_alone_do_not_replace_the_earlier_ones(tmp_path):
    rows = pd.DataFrame({"Do you support the plan?": ["Yes", "No"] * 4})
    map_arguments(rows[:6], out=tmp_path / "map")
    with pytest.raises(InputError, match="whole new export"):
        command_line(draft_of(rows[6:], tmp_path / "map"))
    assert preview_of(draft_of(rows, tmp_path / "map"))["late"]["missing"] == 0


def test_an_erased_respondent_is_not_missed(tmp_path):
    mapped(tmp_path / "map")
    with Review(tmp_path / "map") as review:
        review.erase_comment(0)
    assert preview_of(draft_of(RESPONSES[1:], tmp_path / "map"))["late"] == {"new": 0, "missing": 0}
