"""What a map knows beside its tables: how it was made, and its totals. It is stored as run.json."""

from pathlib import Path
from typing import Any, Literal, Self

from argsift._version import __version__
from argsift.maps.llm_use import LlmUse
from argsift.settings import Settings
from argsift.surveys.closed import ClosedQuestion
from argsift.surveys.options import MapOptions
from argsift.surveys.plan import Plan
from argsift.surveys.questions import Question
from argsift.surveys.reading import Search

FORMAT = 3


class ModelsUsed(Settings):
    folder: str  # "shipped", or a path
    fingerprint: str
    classification: str
    second_reader: str | None = None
    similarity: str
    max_tokens: int
    argument_threshold: float
    languages: list[str] = ["en"]  # those that the classifier reads
    # Those in which the classifier for all others was measured. Null if there was no such.
    tested_languages: list[str] | None = None
    restriction: str | None = None  # what the models' terms forbid

    @property
    def path(self) -> Path | None:
        """The folder as `open_model` takes it."""
        return None if self.folder == "shipped" else Path(self.folder)


class QuestionRun(Settings):
    """A question, and what the steps found out about it."""

    text: str
    sides: bool
    reason: str = ""
    multilingual: bool = False
    title: str = ""
    closed: list[str] = []
    follows: str | None = None
    blank: int = 0
    taught: bool = False  # whether given positions changed how the others were read
    threshold: float  # --threshold, or the cosine at which a match is as likely as not

    @property
    def question(self) -> Question:
        return Question(*(getattr(self, name) for name in Question._fields))


class Totals(Settings):
    comments: int = 0
    people: int = 0
    sentences: int = 0
    pro: int = 0
    con: int = 0
    none: int = 0
    points: int = 0
    in_points: int = 0
    comments_in_points: int = 0
    unsure: int = 0
    cut: int = 0
    campaigns: int = 0
    in_campaigns: int = 0
    skipped: int = 0


class NotApplied(Settings):
    revision: int
    description: str
    reason: str
    partly: bool = False  # some of the edit's quotes or points were found, and it applied to those


class EditSummary(Settings):
    """How much a person has changed. docs/edits.md explains each count."""

    revision: int = 0
    count: int = 0
    positions_checked: int = 0
    positions_changed: int = 0
    sides_changed: int = 0
    quotes_moved: int = 0
    points_renamed: int = 0
    points_merged: int = 0
    points_added: int = 0
    comments_excluded: int = 0
    points_hidden: int = 0
    comments_in_hidden_points: int = 0
    quotes_pinned: int = 0
    learned_from: int = 0
    not_applied: list[NotApplied] = []


class Estimate(Settings):
    """A share, with the ends of its 95% interval."""

    estimate: float
    low: float
    high: float


class CheckedPoint(Settings):
    cluster: int
    name: str
    checked: int
    fit: int
    precision: Estimate


class Withdrawn(Settings):
    """A figure that a person's answers no longer bear out, or only in part."""

    cluster: int | None  # None for the question's shares
    name: str
    reason: str
    answers_needed: int


class Checked(Settings):
    """What a person's answers on a random sample show of one question."""

    comments: int
    sample: int
    answered: int  # the answers that count, which are those up to the first gap
    given: int = 0
    pending: int
    shares: dict[str, Estimate] | None = None  # by position
    accuracy: Estimate | None = None
    side_accuracy: Estimate | None = None
    points: list[CheckedPoint] = []
    withdrawn: list[Withdrawn] = []


class Writing(Settings):
    """The analyst's own words for the report, as plain text."""

    title: str = ""
    author: str = ""
    date: str = ""
    introduction: str = ""
    summary: str = ""
    questions: dict[str, str] = {}  # commentary, by topic
    points: dict[int, str] = {}
    broad_points: dict[int, str] = {}
    drafted_by: list[str] = []  # the language models whose drafts were accepted


class Mask(Settings):
    words: str
    masked: bool = True
    quote: int | None = None  # a sentence's number, or None for every quote and name


class Publishing(Settings):
    """What a person has chosen about the copies that are fit to publish."""

    publish: bool = False
    dropped: list[int] = []  # sentences
    masks: list[Mask] = []  # a later one overrules an earlier


class Learned(Settings):
    """The `learn` edit that the unedited tables follow from."""

    revision: int
    labels: int


class Run(Settings):
    kind: Literal["argsift map"] = "argsift map"
    format: int = FORMAT
    argsift: str = __version__
    models: ModelsUsed
    llm: LlmUse | None = None
    settings: MapOptions
    plan: Plan | None = None  # A search has none, nor has a map of an earlier format.
    code_frame: list[dict[str, str]] | None = None
    topics: dict[str, QuestionRun]
    closed: dict[str, ClosedQuestion] = {}
    noun: str = "comment"  # what one comment is
    groups: dict[str, str] = {}  # the input's header for each of the group columns
    tick_box_groups: list[str] = []  # the group columns whose cells list several groups
    row_offsets: dict[str, int] = {}  # by source: what to add to `row` for a spreadsheet's row
    other_inputs: list[str] | None = None  # attachments, code frames and labels, by `path_key`
    notes: list[str] = []
    counts: Totals = Totals()
    # The highest numbers ever given, also to points that are gone.
    highest_cluster: int = 0
    highest_parent: int = 0
    search: Search | None = None
    learned: Learned | None = None
    edits: EditSummary | None = None
    checked: dict[str, Checked] | None = None  # by topic
    writing: Writing = Writing()
    publishing: Publishing = Publishing()

    @property
    def learned_revision(self) -> int:
        return self.learned.revision if self.learned else 0

    def checked_on(self, topic: str) -> Checked | None:
        return (self.checked or {}).get(topic)

    def replace(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)

    def as_dict(self) -> dict[str, Any]:
        """Return the content of run.json, without the parts that this map does not have."""
        return {key: part for key, part in self.model_dump(mode="json").items() if part is not None}
