"""Loading params.yaml, and refusing entries that disagree with each other."""

from pydantic import ValidationError
from ruamel.yaml import YAMLError

from argsift.errors import InputError
from argsift.settings import explain
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.own import check_labels
from argsift_lab.training.recipe import Repeated
from stages import script
from stages.plan import scored_entries
from stages.schema import Params
from stages.study_schema import check_studies

SHAPE_BY_TASK = {"classification": "sentences", "similarity": "pairs", "map": "sentences"}


def load_params() -> Params:
    try:
        content = script.params()
    except YAMLError as error:
        raise InputError(f"params.yaml is not valid YAML: {error}") from error
    return validated(content)


def validated(content: object) -> Params:
    if isinstance(content, dict) and content.get("format") == 1:
        raise InputError("params.yaml has format 1. `argsift init . --update` rewrites it.")
    try:
        params = Params.model_validate(content)
        _check_names(params)
        _check_shapes(params)
        _check_references(params)
        _check_seeds(params)
    except ValidationError as error:
        raise InputError(f"params.yaml has mistakes:\n{explain(error)}") from error
    except ValueError as error:
        raise InputError(f"params.yaml has mistakes:\n  {error}") from error
    return params


def _check_names(params: Params) -> None:
    if unknown := set(params.corpora) - set(CATALOGUE):
        raise ValueError(f"corpora: {min(unknown)!r} is not one of {', '.join(CATALOGUE)}")
    runs = [scored.name for scored in scored_entries(params)]
    if not runs:
        raise ValueError("there is nothing to score: add an entry under `systems` or `measures`")
    runs += [*params.study_baselines, *params.study_runs, *params.contrastive_runs]
    for names in (params.corpus_names, runs):
        if repeated := {name for name in names if names.count(name) > 1}:
            raise ValueError(f"the name {min(repeated)!r} is used in two sections")


def _check_seeds(params: Params) -> None:
    for scored in scored_entries(params):
        recipe = getattr(scored.entry, "train", None)
        if isinstance(recipe, Repeated):
            seeds = [seed for first in params.seeds for seed in recipe.seeds_from(first)]
            if len(set(seeds)) < len(seeds):
                key = f"{scored.section}.{scored.name}.train.runs"
                raise ValueError(f"{key}: the seeds {seeds} repeat")


def _check_references(params: Params) -> None:
    def expect(key: str, name: str, known: list[str]) -> None:
        if name not in known:
            raise ValueError(f"{key}: {name!r} is not one of [{', '.join(known)}]")

    def names_of(task: str) -> list[str]:
        return [scored.name for scored in scored_entries(params) if scored.task == task]

    for section in ("lstms", "vector_similarities"):
        for name, entry in getattr(params, section).items():
            expect(f"{section}.{name}.embedder", entry.embedder, list(params.embedders))
    for name in params.tune.other_clusterings:
        expect("tune.other_clusterings", name, names_of("similarity"))
    for name in params.tune.decision_rule:
        expect("tune.decision_rule", name, names_of("classification"))


def _check_shapes(params: Params) -> None:
    shapes: dict[str, str] = {name: CATALOGUE[name].shape for name in params.corpora}
    for name, own in params.own_corpora.items():
        shapes[name] = f"unlabelled {own.shape}" if own.unlabelled else own.shape

    def expect(key: str, corpus: str, *wanted: str) -> None:
        if corpus not in shapes:
            raise ValueError(f"{key}: {corpus!r} is not one of the corpora {', '.join(shapes)}")
        if shapes[corpus] not in wanted:
            raise ValueError(f"{key}: {corpus!r} holds {shapes[corpus]}, not {wanted[0]}")

    for name, entry in params.consolidate.items():
        expect(f"consolidate.{name}.votes", entry.votes, "votes")
        items = ("pairs", "sentences", "unlabelled pairs", "unlabelled sentences")
        expect(f"consolidate.{name}.items", entry.items, *items)
        shapes[name] = shapes[entry.items].removeprefix("unlabelled ")
        if shapes[name] == "pairs" and not entry.labels:
            raise ValueError(f"consolidate.{name}.labels: pairs need a grade for each label")
        check_labels(entry.labels, shapes[name], f"consolidate.{name}.labels")
    for name, extension in params.extended.items():
        expect(f"extended.{name}.corpus", extension.corpus, "sentences", "pairs")
        expect(f"extended.{name}.extra", extension.extra, shapes[extension.corpus])
        shapes[name] = shapes[extension.corpus]
    for name, agreement in params.agreements.items():
        expect(f"agreements.{name}.votes", agreement.votes, "votes")
        if agreement.items:
            expect(f"agreements.{name}.items", agreement.items, "pairs", "unlabelled pairs")
    for scored in scored_entries(params):
        if scored.task in SHAPE_BY_TASK:
            key = f"{scored.section}.{scored.name}.corpus"
            expect(key, scored.entry.corpus, SHAPE_BY_TASK[scored.task])
    for name, export in params.exports.items():
        for corpus in export.mix.sentence_corpora:
            expect(f"exports.{name}.mix", corpus, "sentences")
        for corpus in export.mix.similarity_pairs:
            expect(f"exports.{name}.mix.similarity_pairs", corpus, "pairs", "sentences")
    for key, corpus in check_studies(params.model_dump()):
        expect(key, corpus, "sentences")
