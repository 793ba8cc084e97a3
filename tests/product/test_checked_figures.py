"""The figures that follow from a checked sample, and their intervals."""

import numpy as np
import pandas as pd
import pytest

from argsift import InputError
from argsift.edits.intervals import class_shares, sample_share
from argsift.outputs.remarks import about_question
from tests.edits import TOPIC, copy_of_map, mapped, point, stand_ins
from tests.maps import Review

# The stand-in model is taken in by "as if", which a fifth of the comments have.
WORDINGS = [
    ("Good for the air, says {}.", "pro"),
    ("The air will be good for {}.", "pro"),
    ("Bad for trade, says {}.", "con"),
    ("Trade will be bad for {}.", "con"),
    ("As if this were good for the air, says {}.", "con"),
]


def responses(count):
    rows = [
        (f"r{one}", WORDINGS[one % 5][0].format(f"number {one}"), WORDINGS[one % 5][1])
        for one in range(count)
    ]
    return pd.DataFrame(rows, columns=["id", "comment", "truth"])


TRUTH = dict(responses(200)[["id", "truth"]].to_numpy())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    stand_ins(monkeypatch)
    return copy_of_map(tmp_path / "map", responses(100).drop(columns="truth"))


def answer(review, start=0):
    sample = review.sample(TOPIC)[start:]
    for row in sample[sample["answer"].isna()].itertuples():
        review.check_comment(row.comment, TRUTH[row.id])
    return review.map.run["checked"][TOPIC]


def said(review):
    return " ".join(remark.text for remark in about_question(review.tables, TOPIC))


def covers(figure, truth):
    return figure["low"] <= truth <= figure["high"]


def test_a_sample_corrects_the_shares_and_corrections_do_not_move_them(folder):
    with Review(folder) as review:
        review.draw_sample(TOPIC, 40)
        sample = review.sample(TOPIC)
        assert list(sample) == ["comment", "id", "text", "answer"]
        assert not set(sample["comment"]) & set(review.queue(count=100)["comment"])
        assert answer(review, start=1)["shares"] is None
        figures = answer(review)
        assert (figures["answered"], figures["pending"]) == (40, 0)
        assert covers(figures["shares"]["pro"], 0.4)
        assert not covers(figures["shares"]["pro"], 0.6)
        assert covers(figures["accuracy"], 0.8)
        positions = review.map.positions.set_index("id").loc[sample["id"], "position"]
        assert positions.to_dict().items() <= TRUTH.items()

        review.learn()
        assert review.map.run["checked"][TOPIC] == figures
        with pytest.raises(InputError, match="keeps it"):
            review.draw_sample(TOPIC, 40, seed=1)


def test_a_correction_changes_the_answer_and_a_census_is_what_the_tables_count(folder):
    with Review(folder) as review:
        review.draw_sample(TOPIC, 100)
        answer(review)
        first, second = review.sample(TOPIC)["comment"][:2]
        review.set_position(first, "mixed")
        review.check_comment(second, "none")
        assert list(review.sample(TOPIC)["answer"][:2]) == ["mixed", "none"]
        counted = review.map.positions["position"].value_counts(normalize=True)
        for position, share in review.map.run["checked"][TOPIC]["shares"].items():
            assert set(share.values()) == {counted[position]}


def test_a_points_figure_is_withdrawn_when_what_was_checked_changes(folder):
    def figures():
        checked = review.map.run["checked"][TOPIC]
        return [one["cluster"] for one in checked["points"]], checked["withdrawn"]

    def answer_quotes():
        sample = review.quote_sample(TOPIC)
        for row in sample[(sample["point"] == air) & sample["fits"].isna()].itertuples():
            review.check_quote(air, row.quote, "air" in row.text)

    with Review(folder) as review:
        air, trade = point(review.map, "r0"), point(review.map, "r2")
        review.draw_sample(TOPIC, 50)
        answer_quotes()
        assert figures() == ([air], [])

        review.merge_points([trade], air)
        points, (withdrawn,) = figures()
        assert (points, withdrawn["cluster"]) == ([], air)
        assert 0 < withdrawn["answers_needed"] < 10
        assert "nobody has checked yet" in said(review)
        answer_quotes()
        assert review.map.run["checked"][TOPIC]["points"][0]["precision"]["high"] < 1

        review.rename_point(air, "Something else")
        points, (withdrawn,) = figures()
        assert (points, withdrawn["answers_needed"]) == ([], 10)
        assert "name or its side has changed" in said(review)
        review.undo()
        assert figures() == ([air], [])


def test_a_points_precision_is_not_flattered_by_moving_its_sampled_misfits(folder):
    with Review(folder) as review:
        review.draw_sample(TOPIC, 100)
        quotes = review.quote_sample(TOPIC).query("text.str.contains('air')")
        misfits = quotes["text"].str.startswith("As if")
        for row, is_misfit in zip(quotes.itertuples(), misfits, strict=True):
            review.check_quote(row.point, row.quote, not is_misfit)
        (figure,) = review.map.run["checked"][TOPIC]["points"]
        assert (figure["checked"], figure["fit"]) == (20, 20 - misfits.sum())
        assert covers(figure["precision"], 2 / 3)
        review.move_quotes(quotes["quote"][misfits], None)
        assert review.map.run["checked"][TOPIC]["points"] == [figure]


def test_late_responses_take_their_places_in_the_sample(folder):
    with Review(folder) as review:
        review.draw_sample(TOPIC, 30)
        figures = answer(review)
    reordered = mapped(folder, responses(100)[::-1], text_column="comment")
    assert reordered.run["checked"][TOPIC] == figures

    later = mapped(folder, responses(200), text_column="comment").run["checked"][TOPIC]
    assert later["shares"] is None
    assert 5 < later["pending"] < 25
    assert (later["given"], later["withdrawn"][0]["answers_needed"]) == (30, later["pending"])
    with Review(folder) as review:
        assert f"30 answers stand, and {later['pending']} more" in said(review)
        waiting = review.sample(TOPIC).query("answer.isna()")
        assert set(waiting["id"]) <= set(responses(200)["id"][100:])
        assert covers(answer(review)["shares"]["con"], 0.6)


def test_closed_answers_are_counted_and_not_sampled(folder):
    rows = responses(40)
    rows.loc[:19, "truth"] = ""
    mapped(folder, rows, text_column="comment", position_column="truth")
    with Review(folder) as review:
        review.draw_sample(TOPIC)
        assert set(review.sample(TOPIC)["id"]) == set(rows["id"][:20])
        assert answer(review)["shares"]["pro"] == {"estimate": 0.4, "low": 0.4, "high": 0.4}


@pytest.mark.parametrize(
    ("shares", "accuracy", "population", "size"),
    [
        ([0.5, 0.5], 0.8, 2000, 100),
        ([0.95, 0.05], 0.75, 2000, 50),
        ([0.6, 0.37, 0.03], 0.98, 2000, 20),
        ([0.7, 0.3], 0.5, 150, 100),
    ],
)
def test_the_intervals_cover_the_true_shares(shares, accuracy, population, size):
    generator = np.random.default_rng(0)
    truths = generator.choice(len(shares), population, p=shares)
    is_right = generator.random(population) < accuracy
    predictions = np.where(is_right, truths, (truths + 1) % len(shares))
    true_shares = np.bincount(truths) / population
    intervals = []
    for _ in range(250):
        drawn = generator.choice(population, size, replace=False)
        intervals.append(class_shares(truths[drawn], predictions[drawn], np.bincount(predictions)))
    estimates, lows, highs = np.array(intervals).transpose(2, 0, 1)
    assert ((lows <= true_shares) & (true_shares <= highs)).mean(axis=0).min() >= 0.92
    assert np.allclose(estimates.sum(axis=1), 1)
    assert np.abs(estimates.mean(axis=0) - true_shares).max() < 0.02
    alone = sample_share(round(size * true_shares[0]), size, population)
    assert (highs - lows)[:, 0].mean() < 1.05 * (alone.high - alone.low)


@pytest.mark.parametrize(("population", "size"), [(60, 30), (60, 55), (110, 100), (210, 200)])
@pytest.mark.parametrize(("share", "mistakes"), [(0.03, 0.0), (0.03, 0.1), (0.3, 0.03), (0.5, 0.2)])
def test_the_intervals_cover_up_to_a_census(population, size, share, mistakes):
    generator = np.random.default_rng(0)
    truths = (generator.random(population) < share).astype(int)
    predictions = np.where(generator.random(population) < mistakes, 1 - truths, truths)
    totals = np.bincount(predictions, minlength=2)
    # A sample is told by how many it has of each pair of truth and prediction.
    pairs = np.bincount(2 * truths + predictions, minlength=4)
    drawn = generator.multivariate_hypergeometric(pairs, size, 2000)
    coverage = 0
    for counts, times in zip(*np.unique(drawn, axis=0, return_counts=True), strict=True):
        sample = np.repeat(np.arange(4), counts)
        _, low, high = class_shares(sample // 2, sample % 2, totals)[1]
        coverage += times * (low - 1e-9 <= truths.mean() <= high + 1e-9) / len(drawn)
    assert coverage >= 0.94


def test_no_disagreement_in_a_small_sample_is_not_certainty():
    labels = np.array([0] * 12 + [1] * 8)
    first, _ = class_shares(labels, labels, np.array([600, 400]))
    assert first.estimate == pytest.approx(0.6)
    assert 0.2 < first.high - first.low < 0.3


def test_the_sample_alone_gives_the_agresti_coull_interval():
    # 15 of 50: (15 + 2) / 54, give or take 1.96 standard errors.
    assert sample_share(15, 50, 10**9) == pytest.approx((0.3, 0.1909, 0.4387), abs=1e-4)
