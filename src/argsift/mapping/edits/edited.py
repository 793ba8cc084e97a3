"""The tables of a map under review."""

from dataclasses import replace

import pandas as pd

from argsift.map_tables import CELL_KEYS, CLUSTER_COLUMNS, MapTables, as_list, from_list, numbers_in
from argsift.mapping.edits.state import State, plain
from argsift.stances import MIXED, NONE

EXCLUDED = "excluded in review"
NAMES_OFFERED = 3
LONGEST_NAME = 30  # words


def edited_tables(state: State) -> MapTables:
    sentences = _sentences(state)
    tables = replace(
        state.unedited.tables,
        sentences=sentences,
        positions=edited_positions(state),
        clusters=_clusters(state, sentences),
    )
    return _without_excluded(tables, state.excluded)._recounted()


def edited_positions(state: State) -> pd.DataFrame:
    """Those of excluded comments too."""
    positions = state.unedited.tables.positions.copy(deep=False)
    followed = _positions_from_sides(state)
    for decided_by, decided in [("edit", followed), ("label", state.labels)]:
        if decided:
            given = positions["comment"].map(decided).astype("str")
            is_given = given.notna()
            positions["position"] = given.fillna(positions["position"])
            positions.loc[is_given, ["confidence", "decided_by"]] = 1.0, decided_by
            if decided_by == "label":
                positions["label"] = given.fillna(positions["label"])
    return positions


def _positions_from_sides(state: State) -> dict[int, str]:
    """The model's position gives way when a person has put all of its arguments on one side."""
    unedited = state.unedited
    turned = {
        unedited.comment_of[sentence]
        for sentence, quote in state.quotes.items()
        if quote.by_person and quote.stance != unedited.quotes[sentence].stance
    }
    positions = {}
    for number in turned:
        comment = unedited.comments[number]
        sides = {state.quote(one).stance for one in unedited.sentences_of[number]} - {NONE}
        is_open = comment.decided_by == "model" and comment.position != MIXED
        if is_open and len(sides) == 1 and comment.position not in sides:
            positions[number] = sides.pop()
    return positions


def _sentences(state: State) -> pd.DataFrame:
    sentences = state.unedited.tables.sentences.copy(deep=False)
    numbers = pd.Index(sentences["sentence"])
    if state.pinned:
        _set(sentences, numbers.get_indexer(list(state.pinned)), "pinned", [*state.pinned.values()])
    if state.merged_into:
        near = numbers_in(sentences["further_clusters"])
        rows = sentences.index.get_indexer(near.index[near.isin(state.merged_into)].unique())
        lists = [
            as_list(
                dict.fromkeys(
                    point
                    for point in map(state.survivor, from_list(cell))
                    if state.points[point].stance == state.quote(sentence).stance
                    and point not in state.quote(sentence).points
                )
            )
            for sentence, cell in zip(
                numbers[rows], sentences["further_clusters"].iloc[rows], strict=True
            )
        ]
        _set(sentences, rows, "further_clusters", lists)

    before = state.unedited.quotes
    changed = {number: quote for number, quote in state.quotes.items() if quote != before[number]}
    if not changed:
        return sentences
    rows = numbers.get_indexer(list(changed))
    quotes = changed.values()
    _set(sentences, rows, "stance", [quote.stance for quote in quotes])
    _set(sentences, rows, "cluster", [(quote.points or [None])[0] for quote in quotes])
    _set(sentences, rows, "also_clusters", [as_list(quote.points[1:]) for quote in quotes])
    _set(sentences, rows, "edited", [quote.by_person for quote in quotes])
    # What the models said of its old side and point says nothing of the new.
    turned = numbers.get_indexer(
        [one for one in changed if changed[one].stance != before[one].stance]
    )
    moved = numbers.get_indexer(
        [one for one in changed if changed[one].points != before[one].points]
    )
    for column, value in [("confidence", 1.0), ("unsure", False), ("further_clusters", None)]:
        _set(sentences, turned, column, [value] * len(turned))
    for column in ("match_scores", "further_clusters"):
        _set(sentences, moved, column, [None] * len(moved))
    return sentences


def _set(table: pd.DataFrame, rows: object, column: str, values: list) -> None:
    if values:
        array = table[column].array.copy()
        array[rows] = pd.array(values, dtype=array.dtype)
        table[column] = array


def _clusters(state: State, sentences: pd.DataFrame) -> pd.DataFrame:
    """A point of the model's goes when its last quote does."""
    before = state.unedited.points
    clusters = state.unedited.tables.clusters
    phrases = dict(zip(clusters["cluster"], clusters["key_phrases"].fillna(""), strict=True))
    candidates = set(clusters.loc[clusters["candidate"], "cluster"])
    excluded = {one for comment in state.excluded for one in state.unedited.sentences_of[comment]}
    centrality = pd.Series(sentences["centrality"].fillna(0).to_numpy(), sentences["sentence"])
    rows = []
    for number, point in state.points.items():
        members = point.members - excluded if excluded else point.members
        name, key_phrases = point.name, phrases.get(number, "")
        if not members and not point.named:
            continue
        if number in before and not before[number].members <= members:
            # A name or a phrase must not outstay the quotes that it was taken from.
            texts, lost = _joined(state, members), _joined(state, before[number].members - members)
            key_phrases = "; ".join(
                phrase
                for phrase in key_phrases.split("; ")
                if plain(phrase) in texts or plain(phrase) not in lost
            )
            if not point.named and plain(name) not in texts:
                name = _name_among(state, centrality.loc[sorted(members)])
        rows.append(
            {
                "cluster": number,
                "topic": point.topic,
                "stance": point.stance,
                "name": name,
                "key_phrases": key_phrases,
                "parent": point.parent,
                "candidate": number in candidates and not point.named,
                "hidden": point.hidden,
                "edited": point.edited,
            }
        )
    columns = [name for name in CLUSTER_COLUMNS if name in rows[0]] if rows else CLUSTER_COLUMNS
    table = pd.DataFrame(rows, columns=list(columns))
    table = table.astype({name: CLUSTER_COLUMNS[name] for name in columns})
    broad_names = state.unedited.broad_names | state.broad_names
    table["parent_name"] = table["parent"].map(broad_names).astype("str")
    others = clusters.drop(columns=table.columns.drop("cluster"))
    return table.merge(others, on="cluster", how="left")[list(clusters)]


def _name_among(state: State, centrality: pd.Series) -> str:
    """The shortest of the most typical quotes."""
    texts = [state.unedited.text_of[one] for one in centrality.nlargest(NAMES_OFFERED).index]
    words = min(texts, key=len).split()
    return " ".join(words[:LONGEST_NAME]) + ("…" if words[LONGEST_NAME:] else "")


def _joined(state: State, sentences: frozenset[int]) -> str:
    return "\n".join(map(state.unedited.plain_text, sentences))


def _without_excluded(tables: MapTables, excluded: dict[int, str]) -> MapTables:
    if not excluded:
        return tables
    is_excluded = tables.positions["comment"].isin(excluded)
    gone, kept = tables.positions[is_excluded], tables.positions[~is_excluded]
    reasons = [f"{EXCLUDED}: {why}" if why else EXCLUDED for why in gone["comment"].map(excluded)]
    skipped = pd.concat([tables.skipped, gone[["source", "row"]].assign(reason=reasons)])
    return replace(
        tables,
        positions=kept,
        skipped=skipped.astype(tables.skipped.dtypes).reset_index(drop=True),
        _texts=_blanked_texts(tables._texts, gone),
        _cells=_blanked_cells(tables._cells, gone, kept),
    )


def _blanked_texts(texts: pd.DataFrame, gone: pd.DataFrame) -> pd.DataFrame:
    """Spaces take a comment's place, so that the offsets of its neighbours hold."""
    places = texts[["source", "row"]].assign(place=range(len(texts)))
    found = gone[["source", "row", "start", "text"]].merge(places, on=["source", "row"])
    wholes = dict(zip(found["place"], texts["text"].iloc[found["place"]], strict=True))
    for place, start, text in zip(found["place"], found["start"], found["text"], strict=True):
        whole = wholes[place]
        if whole.startswith(text, start):
            wholes[place] = whole[:start] + " " * len(text) + whole[start + len(text) :]
    texts = texts.copy(deep=False)
    _set(texts, list(wholes), "text", list(wholes.values()))
    return texts


def _blanked_cells(cells: pd.DataFrame, gone: pd.DataFrame, kept: pd.DataFrame) -> pd.DataFrame:
    """A row goes with its last answer. Until then it only loses the excluded ones."""
    if cells.empty:
        return cells
    answers: dict[tuple[str, int], set[str]] = {}
    for source, row, text in zip(gone["source"], gone["row"], gone["text"], strict=True):
        answers.setdefault((source, row), set()).add(plain(text))
    near = kept[kept["row"].isin(gone["row"])]
    answered = set(zip(near["source"], near["row"], strict=True))
    rows = cells[cells[CELL_KEYS[1]].isin(gone["row"].dropna())]
    cells, emptied = cells.copy(deep=False), []
    for index, source, row in zip(rows.index, *(rows[key] for key in CELL_KEYS), strict=True):
        if (source, row) not in answers:
            continue
        if (source, row) not in answered:
            emptied.append(index)
            continue
        for column, cell in rows.loc[index].drop(CELL_KEYS).dropna().items():
            if plain(cell) in answers[source, row]:
                cells.loc[index, column] = ""
    return cells.drop(index=emptied).reset_index(drop=True)
