"""Each option's help. Which options a command has, and their defaults, its public function says."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option
from typer.core import TyperCommand

from argsift.errors import InputError
from argsift.llm.options import DEFAULT_BUDGET, DEFAULT_URL


def option(kind: Any, help: str, *flags: str, **shown: Any) -> Any:
    return Annotated[kind, Option(*flags, help=help, **shown)]


COLUMNS = list[str] | None
OPTIONS = {  # by the functions' keyword
    "topic": option(str | None, "A subject, a proposal or a yes/no question."),
    "plan": option(Path | None, "A plan that `argsift plan` wrote.", metavar="FILE.yaml"),
    "text_column": option(
        COLUMNS, "A column with text. Repeatable; with no topic, its header is the question."
    ),
    "id_column": option(str | None, "The column that identifies a row."),
    "topic_column": option(str | None, "The column with each row's topic."),
    "document_column": option(str | None, "The column with each row's document or author."),
    "label_column": option(str | None, "The column with the label."),
    "group_by": option(COLUMNS, "A column whose groups are compared. Repeatable."),
    "closed_column": option(COLUMNS, "A closed question to count. Repeatable."),
    "position_column": option(
        COLUMNS, "The closed answer that a text explains, such as agree or disagree. Repeatable."
    ),
    "position_values": option(
        list[str] | None,
        "What an answer means, such as '5=pro'. Repeatable.",
        "--position-value",
        metavar="A=POSITION",
    ),
    "labels": option(Path | None, "A table of id and position that a person gave.", metavar="FILE"),
    "sides": option(Literal["auto", "yes", "no"], "Whether all questions have a for and against."),
    "sheet": option(str | None, "The sheet to read, if a workbook has several."),
    "encoding": option(str | None, "The text files' encoding, such as cp1250."),
    "hidden_rows": option(
        Literal["ask", "read", "skip"], "What to do with rows that a workbook hides."
    ),
    "unit": option(Literal["sentence", "row"], "Judge each sentence, or each row whole."),
    "limit": option(int, "The most sentences to judge; more takes longer."),
    "threshold": option(float | None, "How alike a point's arguments must be; higher is finer."),
    "min_confidence": option(
        float, "Leave out arguments that are less sure than this, from 0 to 1."
    ),
    "fast": option(
        bool, "Skip the second reader, and match points by subject alone: less true.", "--fast"
    ),
    "key_points": option(
        Path | None, "A code frame: your own points, or a map's clusters.csv.", metavar="FILE"
    ),
    "edits": option(Path | None, "Apply the edits.jsonl of another map's review.", metavar="FILE"),
    "regroup": option(bool, "Propose the points afresh, and drop your edits of them.", "--regroup"),
    "model": option(Path | None, "A model folder that the pipeline exported."),
    "llm": option(
        str | None, "Also ask this language model, which is sent some text.", metavar="MODEL"
    ),
    "llm_url": option(
        str | None,
        "Its server. A key goes in ARGSIFT_LLM_KEY.",
        show_default=DEFAULT_URL,
        metavar="URL",
    ),
    "llm_budget": option(
        int | None,
        "The most comments and quotes to send.",
        show_default=str(DEFAULT_BUDGET),
        metavar="N",
    ),
    "publish": option(
        bool,
        "Leave out ids and full text, mask personal details, and pool small groups.",
        "--publish",
    ),
    "template": option(
        Path | None, "A file whose styles, headers and footers to take.", metavar="FILE.docx"
    ),
    "count": option(int, "How many pairs a topic."),
    "method": option(Literal["mace", "mace-em", "majority"], "mace uses variational Bayes."),
    "controls": option(Path | None, "A table of known labels: item, label."),
    **dict.fromkeys(["restarts", "iterations", "seed"], int),
    "argument_labels": option(
        list[str] | None,
        "A label that means an argument, for transfer. Repeatable.",
        "--argument-label",
    ),
    "workspace": option(
        Path | None, "A workspace with study corpora, for transfer.", metavar="DIR"
    ),
    "preset": option(
        Literal["sample", "cpu", "paper"] | None,
        "What params.yaml starts as.",
        show_default="sample",
    ),
    "update": option(bool, "Replace an existing workspace's code with this version's.", "--update"),
    "force": option(
        bool, "Replace a file that argsift did not write, or that was changed.", "--force"
    ),
    "progress": option(bool, "Show no progress.", "--quiet"),
}


def with_options_of(function: Callable, **own_help: Any) -> Callable[[Callable], Callable]:
    """Let a command's `**options` stand for the keywords of a public function that it lacks."""

    def decorate(command: Callable) -> Callable:
        *declared, _ = signature(command).parameters.values()
        kinds = OPTIONS | own_help
        added = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=one.default, annotation=kinds[name])
            for name, one in signature(function).parameters.items()
            if one.default is not one.empty and name not in [own.name for own in declared]
        ]

        @wraps(command)
        def run(**given: Any) -> None:
            if "progress" in given:
                given["progress"] = not given["progress"]  # The flag is --quiet.
            if given.get("position_values"):
                given["position_values"] = dict(map(_position_value, given["position_values"]))
            command(**given)

        run.__signature__ = Signature([*declared, *added])  # type: ignore[attr-defined]
        return run

    return decorate


def _position_value(pair: str) -> tuple[str, str]:
    answer, equals, position = pair.rpartition("=")
    if not equals:
        raise InputError(f"--position-value {pair!r} must look like 'Strongly agree=pro'.")
    return answer, position.strip().lower()


class Command(TyperCommand):
    """Refuses an option that is given twice and cannot repeat, where the last would win unseen."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for one, count in Counter(given).items():
            if count > 1 and not (one.multiple or getattr(one, "is_flag", False)):
                advice = " To ask several questions, use a plan." if one.name == "topic" else ""
                raise InputError(f"This command takes one {one.opts[0]}, not {count}.{advice}")
        return super().parse_args(ctx, args)
