"""A group that no member's claim is true of is named by its subject."""

import pandas as pd
import pytest

from argsift.grouping import subjects as code_book
from argsift.grouping.subjects import subjects
from argsift.models.judgements_cache import Judgements
from tests.stand_ins import StandInClassifier, StandInEncoder, stand_in_model
from tests.tiny import ROOT
from tests.word_model import answers, grouped, word_counts

TEXTS = answers({"noise": 12, "litter": 8})


def model(support, name_wording="Heading."):
    classifier = StandInClassifier(lambda claim, text: [0.9, 0.05, 0.05], support)
    return stand_in_model(classifier, StandInEncoder(word_counts), name_wording=name_wording)


def anecdotes(point, text):
    """Each text is true only of itself, but is about the subject that it opens with."""
    is_true = point.lower() in (text.lower(), text.split()[0])
    return [0.98, 0.01, 0.01] if is_true else [0.01, 0.01, 0.98]


def one_claim(point, text):
    return [0.98, 0.01, 0.01] if point.lower()[:5] == text[:5] else [0.01, 0.01, 0.98]


def test_anecdotes_are_counted_under_their_subject():
    result = grouped(TEXTS, "con", model(anecdotes))
    names = result.sentences["cluster"].map(result.clusters.set_index("cluster")["name"])
    assert names.tolist() == ["Noise"] * 12 + ["Litter"] * 8


def test_a_subject_does_not_repeat_the_question():
    result = grouped(TEXTS, "con", model(anecdotes), question="Should we act on noise?")
    assert result.clusters["name"].tolist() == ["Litter"]


def test_a_claim_that_the_members_share_wins_over_their_subject():
    names = grouped(TEXTS, "con", model(one_claim)).clusters["name"]
    assert names.str.lower().isin(TEXTS).tolist() == [True, True]


@pytest.mark.parametrize(("language", "name_wording"), [("de", "Heading."), ("en", None)])
def test_no_subject_in_another_language_or_without_a_classifier_to_check_it(language, name_wording):
    reader = model(anecdotes, name_wording)
    reader.manifest = reader.manifest.model_copy(update={"languages": ["en", "de"]})
    assert grouped(TEXTS, "con", reader, {"language": language}).clusters.empty


def test_the_labels_name_only_subjects_of_the_code_book():
    labels = pd.read_csv(ROOT / "data/labels/point_subjects.csv")
    named = pd.concat([labels["true"], labels["false"]]).dropna().str.split("; ").explode()
    assert set(named) <= set(subjects())
    assert len({subject.casefold() for subject in subjects()}) == len(subjects())


def test_the_code_book_is_embedded_once_for_all_maps(monkeypatch, tmp_path):
    monkeypatch.setenv("ARGSIFT_CACHE", str(tmp_path))
    reader = model(anecdotes)

    def names_and_subjects_read():
        monkeypatch.setattr(code_book, "_VECTORS", {})  # as in a new process
        reader.encoder.asked.clear()
        judgements = Judgements(reader)
        names = grouped(TEXTS, "con", judgements).clusters["name"].tolist()
        assert judgements.table().num_rows < len(subjects())
        return names, set(subjects()) <= set(reader.encoder.asked)

    assert names_and_subjects_read() == (["Noise", "Litter"], True)
    assert names_and_subjects_read() == (["Noise", "Litter"], False)
    (file,) = tmp_path.glob("subjects-*")
    file.write_bytes(file.read_bytes()[:1000])
    assert names_and_subjects_read() == (["Noise", "Litter"], True)
