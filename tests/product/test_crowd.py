import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift import InputError, consolidate_votes
from argsift.crowd.mace import fit_mace
from benchmarks.crowd import snow_votes


def votes_of(*rows):
    return pd.DataFrame([row.split() for row in rows], columns=["item", "worker", "label"])


def simulated(seed=0):
    """Three careful workers, outvoted by four who mostly say `a`."""
    random = np.random.default_rng(seed)
    truth = random.choice(list("abc"), 300)
    rows = []
    for item, label in enumerate(truth):
        rows += [
            (item, f"good{n}", label if random.random() < 0.9 else random.choice(list("abc")))
            for n in range(3)
        ]
        rows += [(item, f"lazy{n}", random.choice(list("aaaabc"))) for n in range(4)]
    return pd.DataFrame(rows, columns=["item", "worker", "label"]), truth


@pytest.mark.parametrize("method", ["mace", "mace-em"])
def test_mace_sees_through_workers_who_guess(method):
    votes, truth = simulated()
    result = consolidate_votes(votes, method=method)
    majority = consolidate_votes(votes, method="majority")
    assert (
        (result.labels["label"] == truth).mean()
        > 0.93
        > 0.85
        > (majority.labels["label"] == truth).mean()
    )
    competence = result.workers.set_index("worker")["competence"]
    assert competence.filter(like="good").min() > 0.75 > 0.25 > competence.filter(like="lazy").max()


def naive_em(votes, shape, iterations, seed):
    items, workers, labels = shape
    noise = 1 + 0.5 * np.random.default_rng(seed).random((1, workers, 2 + labels))[0]
    modes, habits = noise[:, :2], noise[:, 2:]
    for _ in range(iterations + 1):
        modes, habits = (p / p.sum(axis=1, keepdims=True) for p in (modes, habits))
        posterior = np.ones((items, labels))
        for (i, w, a), true in itertools.product(votes, range(labels)):
            posterior[i, true] *= modes[w, 1] * habits[w, a] + modes[w, 0] * (a == true)
        posterior /= posterior.sum(axis=1, keepdims=True)
        new_modes, new_habits = (
            np.full_like(modes, 0.01 / labels),
            np.full_like(habits, 0.01 / labels),
        )
        for i, w, a in votes:
            knew = posterior[i, a] * modes[w, 0] / (modes[w, 0] + modes[w, 1] * habits[w, a])
            new_modes[w] += knew, 1 - knew
            new_habits[w, a] += 1 - knew
        modes, habits = new_modes, new_habits
    return posterior


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=30), st.integers(0, 99))
def test_the_vectorised_em_equals_a_naive_one(votes, seed):
    columns = np.array(votes).T
    shape = columns.max(axis=1) + 1
    allowed = np.ones((shape[0], shape[2]), dtype=bool)
    fit = fit_mace(*columns, allowed, variational=False, restarts=1, iterations=5, seed=seed)
    np.testing.assert_allclose(fit.posterior, naive_em(votes, shape, 5, seed), atol=1e-8)


def test_restarts_differ_and_the_likeliest_is_kept():
    columns = np.random.default_rng(1).integers(0, [40, 12, 3], (200, 3)).T
    allowed = np.ones((40, 3), dtype=bool)
    likelihoods = [
        fit_mace(
            *columns, allowed, variational=False, restarts=n, iterations=30, seed=0
        ).log_likelihood
        for n in (1, 5, 30)
    ]
    assert likelihoods[0] <= likelihoods[1] + 1e-9 <= likelihoods[2] + 2e-9
    assert likelihoods[2] > likelihoods[0] + 0.01


def test_the_threshold_keeps_the_surest_items():
    labels = consolidate_votes(simulated()[0], threshold=0.5).labels
    kept = labels["label"].notna()
    assert 150 <= kept.sum() < 160
    assert labels["confidence"][kept].min() > labels["confidence"][~kept].median()


@pytest.mark.parametrize("method", ["mace", "mace-em", "majority"])
def test_control_items_keep_their_label(method):
    votes = votes_of("1 u x", "1 v x", "1 w y", "2 u x", "2 v y", "2 w y")
    labels = consolidate_votes(
        votes, method=method, controls=pd.DataFrame({"item": [1], "label": ["Y"]})
    ).labels
    assert labels.iloc[0].tolist() == ["1", "y", 1.0]


def test_controls_reveal_a_lone_reliable_worker():
    rows = [
        f"{n} {w} {'xy'[(n + (w != 'right')) % 2]}" for n in range(30) for w in ("right", "u", "v")
    ]
    controls = pd.DataFrame({"item": range(28), "label": list("xy") * 14})
    assert (
        consolidate_votes(votes_of(*rows), controls=controls).labels["label"].tolist()
        == list("xy") * 15
    )


def test_a_tie_goes_to_the_label_that_sorts_first():
    labels = consolidate_votes(votes_of("1 u yes", "1 v no"), method="majority").labels
    assert labels.iloc[0].tolist() == ["1", "no", 0.5]


def test_row_order_and_letter_case_change_nothing():
    votes = simulated()[0]
    messy = votes.sample(frac=1, random_state=0)
    messy.iloc[:200, 2] = " " + messy["label"].iloc[:200].str.upper()
    clean, other = (
        consolidate_votes(v).labels.set_index("item").sort_index() for v in (votes, messy)
    )
    pd.testing.assert_frame_equal(clean, other)


def test_alpha():
    # Coincidences aa 2, bb 4, ab and ba 1 each: 1 - 7 * 2 / (2 * 3 * 5).
    votes = votes_of(
        "1 u a", "1 v a", "2 u b", "2 v b", "3 u b", "3 v b", "4 u a", "4 v b", "5 u a"
    )
    assert consolidate_votes(votes).alpha == pytest.approx(1 - 14 / 30)
    assert consolidate_votes(votes_of("1 u a", "1 v a")).alpha is None


@pytest.mark.parametrize(
    ("votes", "options", "message"),
    [
        (votes_of("1 u a").drop(columns="worker"), {}, "no column 'worker'"),
        (votes_of("1 u a", "2 u b").replace("b", ""), {}, "row 2: 'label' is blank"),
        (votes_of("1 u a"), {"threshold": 0}, "threshold"),
        (votes_of("1 u a"), {"controls": votes_of("9 u a")}, "control item '9'"),
        (votes_of("1 u a", "1 v b"), {"controls": votes_of("1 u a", "1 u b")}, "two labels"),
        (votes_of(*(f"{n} u {n}" for n in range(101))), {}, "the limit is 100"),
    ],
)
def test_bad_votes_are_named(votes, options, message):
    with pytest.raises(InputError, match=message):
        consolidate_votes(votes, **options)


def test_mace_on_rte(mirror):
    votes, gold = snow_votes(mirror / "votes_snow/rte.csv")
    assert (consolidate_votes(votes).labels["label"] == gold).mean() >= 0.92


def test_workers_who_differ_only_in_case_are_kept_apart_and_named(caplog):
    result = consolidate_votes(votes_of("p1 Ann yes", "p1 bob yes", "p2 ann no", "p2 bob no"))
    assert list(result.workers["worker"]) == ["Ann", "ann", "bob"]
    (warning,) = caplog.messages
    assert "different workers: 'Ann' and 'ann'." in warning


def test_a_label_is_one_however_it_was_typed():
    labels = ["très bien", "très bien", "Tre\u0300s  bien.", "ｔｒèｓ bien", "no", "no", "no"]
    votes = pd.DataFrame({"item": "a", "worker": list("1234567"), "label": labels})
    assert list(consolidate_votes(votes, method="majority").labels["label"]) == ["très bien"]
