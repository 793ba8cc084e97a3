"""How good a map's points, names and codes are: the tables of docs/points.md.

python -m benchmarks.points MIRROR [TABLE ...] [--model DIR] [--development]
"""

import argparse
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from argsift import load_model, map_arguments
from argsift.grouping.claims import claims_in
from argsift.grouping.frame_file import read_key_points
from argsift.grouping.group import Grouped, group
from argsift.grouping.subjects import subjects
from argsift.maps.point_lists import memberships
from argsift.models.judgements_cache import Judgements
from argsift.models.protocol import Model
from argsift.surveys.questions import Question
from argsift.text.words import content_stems
from argsift_lab.corpora.point_readers import (
    argkp_matches,
    fabre_gcs,
    hasan_ng,
    oecd_climate,
    proctoring,
)
from argsift_lab.corpora.readers import argkp, argument_aspect_corpus, ukp_sentential
from argsift_lab.corpora.subjects import marked
from argsift_lab.evaluation.metrics import key_point_ari

# The ArgKP train topics that the encoder is not trained on.
TUNING_TOPICS = ["cloning", "child actors", "compulsory voting", "space exploration", "journalism"]
# The corpus gives only the codes' names. These descriptions of its eight codes for reasons are
# model-written; its other codes are for verdicts and for kinds of answer.
FABRE_CODES = {
    "environment": "It helps the environment, cuts emissions and slows climate change.",
    "tax_redistribution": "It is a tax that redistributes money from the rich to others.",
    "difficult_agreement": "Countries will not all agree or take part.",
    "difficult_implement": "It is hard to implement and enforce, and open to fraud.",
    "cost": "It costs us money and raises prices.",
    "poorest_humans": "It lifts the world's poorest people out of poverty.",
    "climate_denier": "Climate change is a hoax, or not caused by humans.",
    "dont_know": "I don't know.",
}
# These descriptions are model-written too. The codes for empty and misspelt answers are left out.
OECD_CODES = {
    "worrying / should act": "Climate change is a serious worry, and the government must act.",
    "no need to worry/act": "Climate change is natural or exaggerated, and nothing need be done.",
    "don't know": "I don't know.",
    "damages": "It brings floods, fires, droughts, rising seas and the loss of species.",
    "adaptation": "We must adapt and prepare for its effects.",
    "change lifestyle": "People must change how they live and consume.",
    "companies": "Companies and industry must pollute less.",
    "trash/recycling/plastic": "Cut waste and plastic, and recycle more.",
    "cars/transport": "Fewer polluting cars and planes; more electric cars and public transport.",
    "power/energy": "Move from fossil fuels to clean energy.",
    "housing/insulation": "Insulate homes and heat them better.",
    "agriculture/forest": "Change farming, protect forests and plant trees.",
    "tax/incentives": "Use taxes and incentives.",
    "bans/sanctions": "Ban what pollutes, and fine polluters.",
    "standard": "Set stricter standards and regulations.",
    "subsidies/investment": "Subsidise and invest in green technology and research.",
}
OECD_ANSWERS = 150  # of each country
EXAMPLES_PER_CODE = 3
FEWEST_USES = 3  # of a code of `proctoring`, for it to be in the frame

Row = dict[str, Any]


class Trial(NamedTuple):
    mirror: Path
    model: Model
    development: bool  # on the data that settings are chosen on, in place of the test data


def points(trial: Trial) -> Iterator[Row]:
    """Means over each topic's labelled sides."""
    for name, rows in _labelled_points(trial).items():
        methods: dict[str, Callable[[str, pd.DataFrame], pd.Series]] = {
            "One point per side": lambda _, part: part["label"].map({"pro": 1}).fillna(2),
            "`--fast`": lambda topic, part: _mapped(trial, topic, part, fast=True)[0],
            "Default": lambda topic, part: _mapped(trial, topic, part)[0],
        }
        for method, clusters_of in methods.items():
            scores = [
                _point_scores(part.assign(cluster=clusters_of(str(topic), part)))
                for topic, part in rows.groupby("topic")
            ]
            yield {"Data": name, "Method": method, **pd.DataFrame(scores).mean()}


def names(trial: Trial) -> Iterator[Row]:
    """Two ways to name the same points. Means over points, weighted by their size."""
    matches, found = _argkp(trial, argkp_matches), []
    key_points = matches[matches["similar"]].groupby("sentence_1")["sentence_2"].agg(set)
    for topic, part in _argkp(trial, argkp).groupby("topic"):
        clusters, named = _mapped(trial, str(topic), part)
        claims = {text: claims_in(text, "en") for text in part["sentence"]}
        for cluster, members in part["sentence"].groupby(clusters):
            if named[cluster] in subjects():
                continue  # It is from no sentence, so the corpus cannot say what it is true of.
            texts = list(members)
            vectors = trial.model.encoder.embed(str(topic), texts)
            medoid = texts[(vectors @ vectors.sum(axis=0)).argmax()]
            source = max(part["sentence"], key=lambda text: named[cluster] in claims[text])
            for method, name, member in [
                ("Plain medoid", medoid, medoid),
                ("Default", named[cluster], source),
            ]:
                scores = _name_scores(name, member, texts, key_points)
                found += [{"Name": method, **scores}] * len(texts)
    yield from (
        pd.DataFrame(found).groupby("Name", sort=False).mean().reset_index().to_dict("records")
    )


def codes(trial: Trial) -> Iterator[Row]:
    """Precision, recall and F1 over all pairs of an answer and a code."""
    yield from _argkp_codes(trial)
    yield from _fabre_codes(trial)
    yield from _proctoring_codes(trial)
    if not trial.development:
        yield from _oecd_codes(trial)


def _argkp(trial: Trial, reader: Callable[[Path], pd.DataFrame]) -> pd.DataFrame:
    rows = reader(trial.mirror / "argkp").reset_index(drop=True)
    return rows[
        marked(rows["topic"], TUNING_TOPICS) if trial.development else rows["split"] == "dev"
    ]


def _labelled_points(trial: Trial) -> dict[str, pd.DataFrame]:
    if not trial.development:
        spans = hasan_ng(trial.mirror / "hasan_ng").dropna(subset="point").reset_index(drop=True)
        return {"ArgKP dev": _argkp(trial, argkp), "`hasan_ng`": spans}
    aspects = argument_aspect_corpus(trial.mirror / "argument_aspect_corpus").dropna(subset="point")
    aspects = aspects[
        aspects["topic"].isin(["minimum wage", "nuclear energy"])
        & ~aspects["point"].str.contains("|", regex=False)
    ]
    # This corpus has no sides. Its sentences are UKP Sentential's, which has.
    sides = ukp_sentential(trial.mirror / "ukp_sentential")
    sides = sides.set_index(_letters(sides["sentence"]))["label"].groupby(level=0).first()
    aspects = aspects.assign(label=_letters(aspects["sentence"]).map(sides))
    aspects = aspects[aspects["label"].isin(["pro", "con"])].reset_index(drop=True)
    aspects = aspects.groupby("topic").sample(300, random_state=0)
    return {"ArgKP, tuning topics": _argkp(trial, argkp), "Argument aspects": aspects}


def _letters(texts: pd.Series) -> pd.Series:
    return texts.str.lower().str.replace(r"\W", "", regex=True)


def _grouped(trial: Trial, topic: str, rows: pd.DataFrame, **options: Any) -> Grouped:
    """Each row whole, on its labelled side."""
    sentences = pd.DataFrame({"text": rows["sentence"], "stance": rows["label"]}).assign(
        topic=topic, comment=rows.index, confidence=1.0, language="en", form_text=False
    )
    sentences = sentences.assign(lean=(rows["label"] == "pro").astype(float), concedes=False)
    return group({topic: Question(topic, True, "", False)}, sentences, trial.model, **options)


def _map(trial: Trial, topic: str, rows: pd.DataFrame, **options: Any) -> Any:
    table = pd.DataFrame({"id": rows.index, "text": rows["sentence"]})
    return map_arguments(table, topic, text_column="text", model=trial.model, **options)


def _mapped(
    trial: Trial, topic: str, rows: pd.DataFrame, **options: Any
) -> tuple[pd.Series, pd.Series]:
    """Give each row's point, and each point's name."""
    result = _map(trial, topic, rows, unit="row", **options)
    clusters = result.sentences["cluster"].set_axis(result.sentences["id"].astype(int))
    return clusters.reindex(rows.index), result.clusters.set_index("cluster")["name"]


def _point_scores(rows: pd.DataFrame) -> Row:
    """An argument in no point counts as alone. Purity counts one on the wrong side as wrong."""
    labelled = rows.dropna(subset="point")
    in_points = labelled.dropna(subset="cluster")
    commonest = in_points.groupby(["cluster", "point"]).size().groupby("cluster").max()
    sides = [side for _, side in labelled.groupby("label")]
    return {
        "ARI within sides": np.mean([key_point_ari(one["point"], one["cluster"]) for one in sides]),
        "Purity": commonest.sum() / len(in_points),
        "In points": len(in_points) / len(labelled),
    }


def _name_scores(name: str, source: str, members: list[str], key_points: pd.Series) -> Row:
    made = [key_points.get(text, set()) for text in members]
    commonest = pd.Series([point for own in made for point in own], dtype=str).mode()
    named = key_points.get(source, set())
    overlap = 0.0
    if len(commonest):
        words, wanted = (set(re.findall(r"\w+", text.lower())) for text in (name, commonest[0]))
        overlap = 2 * len(words & wanted) / (len(words) + len(wanted))
    return {
        "True of members": np.mean([bool(named & own) for own in made]),
        "Word overlap with the key point": overlap,
        "Words": float(len(name.split())),
    }


def _argkp_codes(trial: Trial) -> Iterator[Row]:
    """Over the pairs that the corpus has labels for, with sides given."""
    pairs = _argkp(trial, argkp_matches)
    pairs["side"] = pairs["stance"].map({"1": "pro", "-1": "con"})
    found, by_words = set(), set()
    for topic, part in pairs.groupby("topic"):
        frame = part[["key_point", "side"]].drop_duplicates().set_axis(["text", "stance"], axis=1)
        rows = part[["argument", "side"]].drop_duplicates().set_axis(["sentence", "label"], axis=1)
        grouped = _grouped(trial, str(topic), rows, key_points=read_key_points(frame))
        found |= {(rows["sentence"][row], code) for row, code in _codes_given(grouped)}
        for side, own in rows.groupby("label"):
            listed = frame["text"][frame["stance"] == side]
            by_words |= _by_shared_words(own["sentence"].set_axis(own["sentence"]), listed, topic)
    labelled = set(zip(pairs["argument"], pairs["key_point"], strict=True))
    matches = pairs[pairs["similar"]]
    right = set(zip(matches["argument"], matches["key_point"], strict=True))
    name = "ArgKP, tuning topics" if trial.development else "ArgKP dev"
    yield _agreement(name, "Most shared words", by_words & labelled, right)
    yield _agreement(name, "Key points", found & labelled, right)


def _fabre_codes(trial: Trial) -> Iterator[Row]:
    frame = pd.DataFrame({"code": list(FABRE_CODES), "description": list(FABRE_CODES.values())})
    by_topic = fabre_gcs(trial.mirror / "fabre_gcs").groupby("topic", sort=False)
    for language, (topic, answers) in zip(["English", "French"], by_topic, strict=True):
        known = answers[answers["split"] == "dev"]
        made = known["point"].fillna("").map(lambda own: set(own.split("|")) & set(FABRE_CODES))
        examples = [
            known["sentence"][made == {code}].head(EXAMPLES_PER_CODE) for code in FABRE_CODES
        ]
        rows = answers[answers["split"] == ("dev" if trial.development else "test")]
        rows = rows.drop(pd.concat(examples).index, errors="ignore")
        right, name = _labelled_codes(rows["point"], frame["code"]), f"`fabre_gcs`, {language}"
        yield _agreement(name, "Always the commonest code", _commonest(rows, right), right)
        cells = ["|".join(" ".join(text.split()) for text in own) for own in examples]
        found = _coded(trial, str(topic), rows, frame.assign(examples=cells))
        yield _agreement(name, "With descriptions and three examples", found, right)


def _proctoring_codes(trial: Trial) -> Iterator[Row]:
    """The codes' names alone. The first question is for development, and the other two the test."""
    rows = proctoring(trial.mirror / "proctoring")
    rows = rows[(rows["topic"] == rows["topic"].iloc[0]) == trial.development]
    found, right, second, commonest = set(), set(), set(), set()
    for topic, part in rows.groupby("topic"):
        uses = part["point"].str.split("|").explode().value_counts()
        frame = pd.DataFrame({"code": sorted(uses.index[uses >= FEWEST_USES])})
        found |= _coded(trial, str(topic), part, frame)
        own = _labelled_codes(part["point"], frame["code"])
        right |= own
        commonest |= _commonest(part, own)
        second |= _labelled_codes(part["second_point"], frame["code"])
    yield _agreement("`proctoring`", "Always the commonest code", commonest, right)
    yield _agreement("`proctoring`", "Names", found, right)
    twice = rows["second_point"].notna()
    found, right = ({pair for pair in pairs if twice[pair[0]]} for pairs in (found, right))
    name = f"`proctoring`, the {twice.sum()} coded twice"
    yield _agreement(name, "Names", found, right)
    yield _agreement(name, "The second coder", second, right)


def _oecd_codes(trial: Trial) -> Iterator[Row]:
    frame = pd.DataFrame({"code": list(OECD_CODES), "description": list(OECD_CODES.values())})
    answers = oecd_climate(trial.mirror / "oecd_climate")
    answers = answers.groupby("document").sample(OECD_ANSWERS, random_state=0)
    is_english = answers["document"].isin(["US", "UK", "AU"])
    for name, rows in [
        ("written in English", answers[is_english]),
        ("in French, German and Italian", answers[~is_english]),
    ]:
        right, name = _labelled_codes(rows["point"], frame["code"]), f"`oecd_climate`, {name}"
        yield _agreement(name, "Always the commonest code", _commonest(rows, right), right)
        found = _coded(trial, str(rows["topic"].iloc[0]), rows, frame)
        yield _agreement(name, "With descriptions", found, right)


def _codes_given(result: Any) -> set[tuple[int, str]]:
    """Pairs of a row of `result.sentences` and the name of a code."""
    listed = result.clusters[~result.clusters["candidate"].astype(bool)].set_index("cluster")
    given = memberships(result.sentences)["cluster"].map(listed["name"]).dropna()
    return set(given.items())


def _coded(trial: Trial, topic: str, rows: pd.DataFrame, frame: pd.DataFrame) -> set[Any]:
    result = _map(trial, topic, rows, sides="no", key_points=frame)
    return {(int(result.sentences["id"][row]), code) for row, code in _codes_given(result)}


def _labelled_codes(labels: pd.Series, listed: pd.Series) -> set[Any]:
    each = labels.dropna().astype(str).str.split("|").explode()
    return set(each[each.isin(listed)].items())


def _commonest(rows: pd.DataFrame, right: set[Any]) -> set[Any]:
    code = pd.Series([code for _, code in right]).mode()[0]
    return {(row, code) for row in rows.index}


def _by_shared_words(texts: pd.Series, listed: pd.Series, topic: object) -> set[Any]:
    wanted = {code: content_stems(code, "en") - content_stems(str(topic), "en") for code in listed}
    found = set()
    for key, text in texts.items():
        shared = {code: len(stems & content_stems(text, "en")) for code, stems in wanted.items()}
        if any(shared.values()):
            found.add((key, max(shared, key=shared.__getitem__)))
    return found


def _agreement(data: str, method: str, found: set[Any], right: set[Any]) -> Row:
    both = len(found & right)
    return {
        "Data": data,
        "Method": method,
        "Precision": both / max(len(found), 1),
        "Recall": both / len(right),
        "F1": 2 * both / (len(found) + len(right)),
    }


def markdown(rows: list[Row]) -> str:
    def cell(value: object) -> str:
        return f"{value:.2f}" if isinstance(value, float) else str(value)

    lines = [list(rows[0]), ["---"] * len(rows[0]), *(map(cell, row.values()) for row in rows)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


TABLES = {table.__name__: table for table in (points, names, codes)}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.points", description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder with the corpora")
    parser.add_argument("tables", nargs="*", help=f"of {', '.join(TABLES)}; all by default")
    parser.add_argument("--model", type=Path, help="a model folder; the shipped one by default")
    parser.add_argument("--development", action="store_true", help="in place of the test data")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(TABLES):
        parser.error(f"{min(unknown)} is not one of {', '.join(TABLES)}")
    trial = Trial(arguments.mirror, Judgements(load_model(arguments.model)), arguments.development)
    for name in arguments.tables or TABLES:
        print(markdown(list(TABLES[name](trial))), flush=True)


if __name__ == "__main__":
    main()
