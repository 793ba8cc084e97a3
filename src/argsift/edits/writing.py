"""What a person has written for the report, and has chosen about publishing it."""

from collections import defaultdict

from argsift.edits.state import State
from argsift.maps.run import Publishing, Writing


def writing_of(state: State) -> Writing:
    """Gather the texts. A merged point's commentary follows that of the point that it joined."""
    parts: dict[str, dict] = defaultdict(dict)
    by_point: dict[int, list[str]] = defaultdict(list)
    for (kind, subject), written in state.texts.items():
        if kind != "point":
            parts[kind][subject] = written.text
            continue
        for survivor in state.survivors([int(subject)]):
            by_point[survivor].insert(0 if survivor == subject else len(state.texts), written.text)
    return Writing(
        **parts["part"],
        questions=parts["topic"],
        points={point: "\n\n".join(texts) for point, texts in by_point.items()},
        broad_points=parts["parent"],
        drafted_by=sorted(
            {one.drafted_by for one in state.texts.values() if one.text and one.drafted_by}
        ),
    )


def publishing_of(state: State) -> Publishing:
    excluded = state.excluded_sentences()
    return Publishing(
        publish=state.publish,
        dropped=sorted(quote for quote, is_dropped in state.dropped.items() if is_dropped),
        masks=[mask for mask in state.masks if mask.quote not in excluded],
    )
