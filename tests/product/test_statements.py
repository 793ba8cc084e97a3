"""The order of groups, and the sentences that every report says."""

import random

import pytest

from argsift.outputs.groups import natural_order
from argsift.outputs.statements import percent


@pytest.mark.parametrize(
    "ordered",
    [
        "Under 18|18-24|25 to 34|65+|Over 65|Other|Don't know|Prefer not to say|(blank)",
        "Less than £5,000|£5,000 - £19,999|£20k to £50k|£100,000 or more",
        "-2|-1|0|1.5|2|10",
        "Ward 2|ward 3|Ward 10|Other (please specify)",
        "Strongly agree|Agree|Tend to agree|Neither agree nor disagree|Disagree|Strongly disagree",
        "Very satisfied|Fairly satisfied|Not very satisfied|Not at all satisfied|N/A",
        "Yes|No|Not sure",
        "Daily|2-3 times a week|Once a week|Monthly|Less than once a month|Never",
        "Always|Often|Sometimes|Rarely|Never",
        "Business|Good neighbour|Resident|Visitor",
    ],
)
def test_groups_take_their_natural_order(ordered):
    values = ordered.split("|")
    assert natural_order(random.Random(0).sample(values * 2, 2 * len(values))) == values


def test_a_percentage_never_rounds_to_nobody_or_everybody():
    shares = [percent(part, 1000) for part in (0, 4, 5, 125, 996, 1000)]
    assert shares == ["0%", "<1%", "1%", "13%", ">99%", "100%"]
