"""The edits that a person can ask for. They name things by their numbers in the current tables."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from argsift.errors import InputError
from argsift.settings import Settings, explain
from argsift.stances import Position, Stance

MAX_NAME_CHARACTERS = 500
MAX_TEXT_CHARACTERS = 50_000
MIN_SAMPLE = 20


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("is blank")
    return text


Line = Annotated[str, Field(max_length=MAX_NAME_CHARACTERS), AfterValidator(_one_line)]
Name = Annotated[Line, AfterValidator(_not_blank)]
Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS), AfterValidator(str.strip)]
Numbers = Annotated[list[int], Field(min_length=1)]
ReportPart = Literal["title", "author", "date", "introduction", "summary"]


class RenamePoint(Settings):
    action: Literal["rename_point"] = "rename_point"
    point: int
    name: Name


class RenameBroadPoint(Settings):
    action: Literal["rename_broad_point"] = "rename_broad_point"
    parent: int
    name: Name


class AddBroadPoint(Settings):
    action: Literal["add_broad_point"] = "add_broad_point"
    points: Numbers
    name: Name


class DissolveBroadPoint(Settings):
    action: Literal["dissolve_broad_point"] = "dissolve_broad_point"
    parent: int


class SetParent(Settings):
    action: Literal["set_parent"] = "set_parent"
    point: int
    parent: int | None


class AcceptCandidate(Settings):
    action: Literal["accept_candidate"] = "accept_candidate"
    point: int


class MergePoints(Settings):
    action: Literal["merge_points"] = "merge_points"
    points: Numbers
    into: int
    name: Name | None = None


class SplitPoint(Settings):
    action: Literal["split_point"] = "split_point"
    point: int
    quotes: list[int]
    name: Name


class AddPoint(Settings):
    action: Literal["add_point"] = "add_point"
    topic: str
    stance: Stance
    name: Name
    quotes: list[int] = []


class RemovePoint(Settings):
    action: Literal["remove_point"] = "remove_point"
    point: int


class HidePoint(Settings):
    action: Literal["hide_point"] = "hide_point"
    point: int
    hidden: bool = True


class MoveQuotes(Settings):
    action: Literal["move_quotes"] = "move_quotes"
    quotes: Numbers
    point: int | None
    leaving: int | None = None


class SetFurtherPoint(Settings):
    action: Literal["set_further_point"] = "set_further_point"
    quotes: Numbers
    point: int
    counted: bool = True


class SetSide(Settings):
    action: Literal["set_side"] = "set_side"
    quotes: Numbers
    stance: Stance


class SetPointSide(Settings):
    action: Literal["set_point_side"] = "set_point_side"
    point: int
    stance: Literal["pro", "con"]


class SetPosition(Settings):
    action: Literal["set_position"] = "set_position"
    comment: int
    position: Position


class ExcludeComment(Settings):
    action: Literal["exclude_comment"] = "exclude_comment"
    comment: int
    reason: Line = ""


class IncludeComment(Settings):
    action: Literal["include_comment"] = "include_comment"
    comment: int


class EraseComment(Settings):
    action: Literal["erase_comment"] = "erase_comment"
    comment: int


class PinQuotes(Settings):
    action: Literal["pin_quotes"] = "pin_quotes"
    quotes: Numbers
    pinned: bool = True


class Learn(Settings):
    action: Literal["learn"] = "learn"


class DrawSample(Settings):
    action: Literal["draw_sample"] = "draw_sample"
    topic: str
    size: int = Field(100, ge=MIN_SAMPLE)
    seed: int = 0


class CheckComment(Settings):
    action: Literal["check_comment"] = "check_comment"
    comment: int
    position: Position
    corrects: bool = True  # whether the answer is a label too


class CheckQuote(Settings):
    action: Literal["check_quote"] = "check_quote"
    point: int
    quote: int
    fits: bool


class WriteReport(Settings):
    action: Literal["write_report"] = "write_report"
    part: ReportPart
    text: Text
    drafted_by: Name | None = None


class WriteCommentary(Settings):
    action: Literal["write_commentary"] = "write_commentary"
    text: Text
    topic: str | None = None
    point: int | None = None
    parent: int | None = None
    drafted_by: Name | None = None


class SetPublishing(Settings):
    action: Literal["set_publishing"] = "set_publishing"
    publish: bool


class MaskWords(Settings):
    action: Literal["mask_words"] = "mask_words"
    words: Name
    masked: bool = True
    quote: int | None = None  # None for everywhere


class DropQuotes(Settings):
    action: Literal["drop_quotes"] = "drop_quotes"
    quotes: Numbers
    dropped: bool = True


class Undo(Settings):
    action: Literal["undo"] = "undo"


class Redo(Settings):
    action: Literal["redo"] = "redo"


Edit = Annotated[
    RenamePoint
    | RenameBroadPoint
    | AddBroadPoint
    | DissolveBroadPoint
    | SetParent
    | AcceptCandidate
    | MergePoints
    | SplitPoint
    | AddPoint
    | RemovePoint
    | HidePoint
    | MoveQuotes
    | SetFurtherPoint
    | SetSide
    | SetPointSide
    | SetPosition
    | ExcludeComment
    | IncludeComment
    | EraseComment
    | PinQuotes
    | Learn
    | DrawSample
    | CheckComment
    | CheckQuote
    | WriteReport
    | WriteCommentary
    | SetPublishing
    | MaskWords
    | DropQuotes
    | Undo
    | Redo,
    Field(discriminator="action"),
]
_EDIT: TypeAdapter[Edit] = TypeAdapter(Edit)


def as_edit(edit: Edit | Mapping[str, Any]) -> Edit:
    try:
        return _EDIT.validate_python(edit)
    except ValidationError as error:
        raise InputError(explain(error).strip()) from error
