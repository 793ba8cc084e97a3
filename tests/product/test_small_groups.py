"""No sum or difference of a published table's groups tells of fewer than five people."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from argsift.outputs.export.small_groups import SMALLER_GROUPS, pooled_groups


def people(**sizes):
    """Each keyword is a person's labels, parted by `_`, in the columns `a` and `b`."""
    labels = [key.split("_") for key, size in sizes.items() for _ in range(size)]
    rows = pd.DataFrame(labels).rename(columns={0: "a", 1: "b"})
    return rows.assign(person=range(len(rows)))


def published(rows, boxes=()):
    columns = [column for column in "ab" if column in rows]
    return pooled_groups(rows, columns, boxes, publish=True)


def sizes(rows, column="a"):
    return rows[column].value_counts().to_dict()


def test_groups_that_give_nobody_away_stay():
    assert sizes(published(people(x=40, y=5))) == {"x": 40, "y": 5}
    assert sizes(published(people(x=40, y=3, z=2))) == {"x": 40, SMALLER_GROUPS: 5}
    crossed = people(x_p=20, x_q=1, y_p=15, y_q=20)
    assert published(crossed).equals(crossed)


def test_the_total_less_the_other_groups_is_not_a_small_group():
    assert sizes(published(people(x=40, y=9, z=1))) == {"x": 40, SMALLER_GROUPS: 10}


def test_a_district_less_its_ward_is_not_a_small_group():
    rows = published(people(north_p=20, north_q=2, south_r=30, south_s=3, south_t=25))
    assert "p" not in sizes(rows, "b") and "r" in sizes(rows, "b")


def test_a_box_that_nearly_everyone_ticked_is_left_out():
    rows = people(bus=20, car=2).replace({"bus": "bus; walk"})
    rows.loc[:9, "a"] = "walk"
    assert sizes(published(rows, boxes=["a"])) == {"bus": 10}


def test_one_persons_many_comments_are_not_a_group():
    rows = people(x=20, y=20, p=1, q=1, r=1, s=1, t=1, u=1)
    rows.loc[40:, "person"] = 40
    assert sizes(published(rows))[SMALLER_GROUPS] == 26


@pytest.mark.parametrize("seed", range(12))
def test_no_four_people_can_be_isolated(seed):
    random = np.random.default_rng(seed)
    wards = random.choice(5, 22, p=[0.4, 0.3, 0.2, 0.05, 0.05])
    districts = np.where(random.random(22) < 0.1, 2, wards // 2)
    rows = pd.DataFrame({"a": wards, "b": districts}).astype(str).assign(person=range(22))
    design = pd.get_dummies(published(rows)[["a", "b"]]).to_numpy(float)
    # Some sum is over these four alone exactly if leaving them out lowers the rank.
    rest = np.array(list(combinations(range(22), 18)))
    assert (np.linalg.matrix_rank(design[rest]) == np.linalg.matrix_rank(design)).all()
