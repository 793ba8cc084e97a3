"""The order of groups, and the sentences that every report says."""

import random
from dataclasses import replace

import pytest

from argsift.outputs.remarks import about_map, about_question, percent
from argsift.text.answer_order import natural_order
from tests.product.pages import TOPIC, survey_map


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


def test_what_could_mislead_is_a_warning():
    survey = survey_map()

    def warnings(tables):
        said = [*about_question(tables, TOPIC), *about_map(tables)]
        return {one.kind: one.text for one in said if one.warning and one.kind != "licence"}

    assert warnings(survey) == {
        "campaigns": "3 of 11 comments (27%) are copies or variants of 1 form letter."
    }
    positions = survey.positions.assign(campaign=None, closed_answer="pro", text_position="con")
    positions.loc[0, ["language", "text_position"]] = "de", "pro"
    clusters = survey.clusters.assign(hidden=survey.clusters["stance"] == "con")
    found = warnings(replace(survey, positions=positions, clusters=clusters))
    assert found["coverage"].startswith("3 of 11 comments (27%) are in at least one point.")
    assert found["language"].startswith("1 of 11 comments (9%) is not in English (German).")
    assert found["language"].endswith("Its sides are untested in German.")
    assert found["agreement"].endswith("they agree in 1 of 11 (9%).")
    assert "campaigns" not in found
