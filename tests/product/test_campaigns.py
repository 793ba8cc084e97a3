"""Form letters, on generated copies with greetings, edits and personal additions."""

from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from argsift.grouping.campaigns import find_campaigns
from argsift.surveys.options import MapOptions
from argsift.surveys.reading import read
from benchmarks.campaigns import edited_letters, sample_sentences, scores

LETTERS = Path(__file__).with_name("survey_files") / "form_letters.csv"


def campaigns_in(texts, topic="cars"):
    reading = read(pd.DataFrame({"text": texts}), MapOptions(topic=topic))
    return reading, find_campaigns(reading.comments, reading.sentences)


@pytest.mark.parametrize("seed", range(3))
def test_edited_letters_are_found_whatever_their_order(seed):
    rows = edited_letters(sample_sentences(), letters=8, copies=120, others=60, seed=seed)
    _, found = campaigns_in(rows["text"])
    figures = scores(rows["letter"], found.campaign)
    assert figures["ARI"] > 0.9
    assert figures["Own comments taken for copies"] == 0
    _, backwards = campaigns_in(list(rows["text"])[::-1])
    assert adjusted_rand_score(found.campaign.fillna(0), backwards.campaign.fillna(0)[::-1]) == 1


def test_what_a_person_added_is_kept_apart_from_the_letter():
    texts = list(pd.read_csv(LETTERS)["comment"])
    texts[-1] += "\n\nMy daughter studies in the reading room."
    reading, found = campaigns_in(texts)
    assert found.campaign.fillna(0).tolist() == [0] * 6 + [1] * 20
    own = reading.sentences["text"][~found.form_text]
    assert own.tolist() == [*texts[:6], "My daughter studies in the reading room."]


def test_short_answers_and_quotations_of_the_question_are_no_campaign():
    topic = (
        "Should the council close the High Street to all private cars between ten and four daily?"
    )
    views = ["No, never.", "Yes, at last.", "Only on Saturdays."]
    texts = ["I strongly object to this proposal."] * 5 + [f"{topic} {view}" for view in views]
    assert campaigns_in(texts, topic)[1].campaign.isna().all()


def test_a_signature_is_not_a_senders_own_words():
    letter = (
        "The library must stay open on Sundays. Families have no other day to visit it together. "
        "The saving is small, and the loss to the town would be felt for many years to come."
    )
    endings = [
        "Yours sincerely,\nAnn Example\n4 Mill Lane, Exampleton",
        "Bo Sample",
        "I study there.",
    ]
    reading, found = campaigns_in([f"{letter}\n\n{ending}" for ending in endings])
    assert found.campaign.tolist() == [1, 1, 1]
    assert reading.sentences["text"][~found.form_text].tolist() == ["I study there."]


def test_three_people_who_quote_one_sentence_are_no_campaign():
    quoted = "The scheme will remove all forty parking spaces from the north side of the square"
    texts = [f"“{quoted}”. {view}" for view in ("Good.", "Madness!", "Why?")]
    assert campaigns_in(texts)[1].campaign.isna().all()
    assert campaigns_in([quoted] * 6)[1].campaign.notna().all()
