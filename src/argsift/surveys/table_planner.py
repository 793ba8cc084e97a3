"""Planning one table: as the options say, else as an earlier plan did, else by guessing."""

from collections.abc import Iterable

from argsift.documents.header import begins
from argsift.documents.sheets import Sheet
from argsift.stances import CON, PRO
from argsift.surveys import header_names, wording
from argsift.surveys.choices import Choices, as_choices, tally, with_new_answers
from argsift.surveys.closed import ticks_by_row
from argsift.surveys.columns import choose_text_column
from argsift.surveys.explanations import explained_columns, paired_by_options
from argsift.surveys.given_positions import is_yes_or_no, positions_of, refuse_unknown_answers
from argsift.surveys.guessing import Column, guess_bookkeeping, guess_survey, text_question
from argsift.surveys.options import PlanOptions
from argsift.surveys.plan import ONE_TO_A_TABLE, Plan, PlannedColumn
from argsift.surveys.split_questions import stems_of
from argsift.text.answer_order import is_leftover


class TablePlanner:
    """With `as_survey` and no topic, the headers are questions. Otherwise one column is read."""

    def __init__(self, sheet: Sheet, options: PlanOptions, plan: Plan, as_survey: bool) -> None:
        self.sheet, self.options, self.plan = sheet, options, plan
        self.is_survey = as_survey and not plan.has_topic and not options.topic_column
        known = {one.column: one for one in plan.columns if one.role != "empty"}
        self.new = [header for header in sheet.cells if header not in known]
        guess = guess_survey if self.is_survey else guess_bookkeeping
        guesses = {one.column: one for one in guess(sheet)} if self.new else {}
        self.columns = {header: known.get(header) or guesses[header] for header in sheet.cells}
        for one in self._closed():
            if not one.answers and not one.is_box:  # A person has only given it its role.
                found = as_choices(one.column, Column(sheet, one.column).answers)._asdict()
                self._put(one.replace(**found | one.model_dump(exclude_defaults=True)))
                self.new.append(one.column)
        if not sheet.has_header and len(sheet.cells.columns) == 1:
            self.named_texts = list(sheet.cells)  # Whatever it is called, there is no other.
        else:
            self.named_texts = list(dict.fromkeys(map(sheet.header, options.text_columns)))
        self.named_positions = [self._question(name)[0] for name in options.position_columns]
        self.named_groups = [self._question(name)[0] for name in options.group_columns]
        self.named_closed = [
            header for name in options.closed_columns for header in self._question(name, True)
        ]

    def finished(self) -> Plan:
        """Return the plan with this table's columns."""
        if any(one.role == "topic" for one in self.columns.values()):
            self._take_as_long_form()
        self._set_single_columns()
        self._set_groups()
        self._set_closed_columns()
        self._set_text_columns()
        self._list_new_answers()
        self._link_explanations()
        self._set_positions()
        self._set_sides()
        plan = self.plan.with_columns(self.columns.values())
        return plan.model_copy(update={"first_groups": self.named_groups or plan.first_groups})

    def _question(self, name: str, may_be_a_grid: bool = False) -> list[str]:
        """Return the column that a name means, or those of a question that has several."""
        found = self.sheet.find(name)
        started = [found] if found else [one for one in self.columns if begins(one, name)]
        if not any(one.part_of for one in map(self.columns.__getitem__, started)):
            is_split = not stems_of(list(self.columns)).keys().isdisjoint(started)
            guesses = guess_survey(self.sheet) if is_split else []
            closed = [one for one in guesses if one.role == "closed" and one.part_of]
            stems = {one.part_of for one in closed if one.column in started}
            for one in closed:
                if one.part_of in stems and (one.is_box or may_be_a_grid and started[1:]):
                    self._put(one)
        own = [self.columns[header] for header in started]
        stems = {one.part_of for one in own if one.role == "closed"}
        if len(stems) == 1 and None not in stems and (own[0].is_box or may_be_a_grid):
            return [one.column for one in own if one.role == "closed"]
        return [self.sheet.header(name)]

    def _take_as_long_form(self) -> None:
        """Undo the guess if the user names text columns, and else read only the answers."""
        is_topic_guessed = any(self.columns[header].role == "topic" for header in self.new)
        if is_topic_guessed and self.named_texts:
            self._demote(one for one in self._guesses() if one.role == "topic")
        elif is_topic_guessed:
            self.is_survey = False
            self._demote(one for one in self._guesses() if one.is_text or one.role == "closed")

    def _set_single_columns(self) -> None:
        named = {"id": self.options.id_column, "topic": self.options.topic_column}
        for role in ONE_TO_A_TABLE:
            holders = [one for one in self.columns.values() if one.role == role]
            if name := named.get(role):
                self._demote(holders)
                self._put(PlannedColumn(column=self.sheet.header(name), role=role))
            elif holders[1:]:
                planned_before = [one for one in holders if one.column not in self.new]
                self._demote(one for one in holders if one != (planned_before or holders)[0])

    def _set_closed_columns(self) -> None:
        named = [*self.named_closed, *self.named_positions]
        questions = {self._as_closed(header).question for header in named}
        questions |= {one.question for one in self._closed() if one.group}
        if self.named_closed:
            guessed = (one for one in self._guesses() if one.role == "closed")
            self._demote(one for one in guessed if one.question not in questions)

    def _set_groups(self) -> None:
        if self.named_groups:
            self._demote(one for one in self.columns.values() if one.role == "group")
            explained = {one.explains for one in self._texts()}
            for one in list(self.columns.values()):
                self._put(one.replace(group=one.group and one.column in explained))
        for header in self.named_groups:
            one = self.columns[header]
            if one.role in ("closed", *ONE_TO_A_TABLE):
                self._put(one.replace(group=True, reason=""))
            else:
                separator = as_choices(header, Column(self.sheet, header).answers).separator
                self._put(PlannedColumn(column=header, role="group", separator=separator))

    def _set_text_columns(self) -> None:
        sheet, texts = self.sheet, self.named_texts
        if texts:
            self._demote(one for one in self._texts() if one.column not in texts)
        elif not self._texts() and not (self.is_survey and self._closed()):
            has_personal = any(one.role in ("name", "personal") for one in self.columns.values())
            texts = [choose_text_column(sheet, self._not_for_text(), not has_personal)]
        for header in texts:
            one = self.columns[header]
            if not self.is_survey and one.role != "explanation":
                self._put(PlannedColumn(column=header, role="text"))
            elif not one.is_text:
                self._put(text_question(Column(sheet, header)))

    def _list_new_answers(self) -> None:
        for one in self._closed():
            # SPSS keeps the order of a scale.
            scale = self.sheet.scales.get(one.column) if one.column in self.new else None
            if not one.is_box and (scale or one.column not in self.new):
                listed = Choices(scale or one.answers, one.separator, one.ranked, one.write_ins)
                cells = tally(self.sheet.cells[one.column].tolist())
                self._put(one.replace(answers=with_new_answers(listed, cells)))

    def _link_explanations(self) -> None:
        pairs: dict[str, str] = {}
        if self.is_survey:
            found = explained_columns(self.sheet, list(self.columns.values()))
            pairs = {one.column: other.column for one, other in found if one.column in self.new}
        if self.named_positions and (self.named_texts or not self.is_survey):
            texts = self.named_texts or [one.column for one in self._texts()]
            for text, closed in paired_by_options(self.sheet, texts, self.named_positions).items():
                # A supporter's reply to "What is the biggest problem?" is no argument for.
                if wording.asks_its_own_question(text):
                    self._put(self.columns[closed].replace(group=True))
                else:
                    pairs[text] = closed
        for header, explained in pairs.items():
            one = self.columns[header]
            # A column that the user names stays a question of its own in the tables.
            is_own_topic = self.is_survey and header in self.named_texts and not one.explains
            topic = self.plan.topic_of(one) if is_own_topic else one.topic
            self._put(one.replace(role="explanation", explains=explained, topic=topic, reason=""))
        for one in self._texts():
            if one.explains in self.columns and self.columns[one.explains].role == "kept":
                self._put(one.replace(role="open", explains=None))

    def _set_positions(self) -> None:
        explained = {
            one.explains for one in self._texts() if not wording.is_conditional(one.column)
        }
        closed = Plan().with_columns(self.columns.values()).closed_questions()
        for question, columns in closed.items():
            one, headers = columns[0], {one.column for one in columns}
            is_named = not headers.isdisjoint(self.named_positions)
            is_new = not headers.isdisjoint(self.new)
            positions = self._positions(question, columns, is_named, is_new)
            # Reasons for answers such as "remove", "change" and "keep" are listed by the answer.
            lists_reasons = not positions and bool(headers & explained)
            self._put(one.replace(positions=positions, group=one.group or lists_reasons))

    def _positions(
        self, question: str, columns: list[PlannedColumn], is_named: bool, is_new: bool
    ) -> dict[str, str]:
        """Return the position of each answer, or none at all if the question has no sides."""
        first = columns[0]
        has_several = any(ticks[1:] for ticks in ticks_by_row(columns, self.sheet.cells))
        if self.options.sides == "no" or has_several:
            return {}
        answers = [str(one.box) for one in columns] if first.is_box else first.answers
        own = first.positions
        found = positions_of(answers, own | self.options.position_values)
        takes_sides = bool({PRO, CON} & set(found.values()))
        if is_named:
            is_scale = any(answer.lstrip("+-").isdigit() for answer in answers)
            if takes_sides or is_scale:
                advice = " If it has no for and against, give it as --closed-column."
                refuse_unknown_answers(answers, found, f"{self.sheet.name}: {question!r}", advice)
            return found if takes_sides else {}
        if own or not is_new:
            return own | found if own else {}
        unplaced = [one for one in answers if one not in found and not is_leftover(one)]
        is_fact = is_yes_or_no(found) and wording.asks_for_a_fact(question)
        is_about_them = header_names.describes_respondent(question)
        return found if takes_sides and not (unplaced or is_fact or is_about_them) else {}

    def _set_sides(self) -> None:
        sides = self.options.sides
        for one in self._texts() if self.is_survey and sides != "auto" else []:
            explained = self.columns.get(one.explains or "")
            if explained is None or (sides == "yes" and not explained.positions):
                role = "sides" if sides == "yes" else "open"
                self._put(one.replace(role=role, explains=None, reason=f"--sides is {sides}"))

    def _as_closed(self, header: str) -> PlannedColumn:
        if self.columns[header].role != "closed":
            choices = as_choices(header, Column(self.sheet, header).answers)
            group = self.columns[header].role == "group"
            self._put(PlannedColumn(column=header, role="closed", group=group, **choices._asdict()))
        return self.columns[header]

    def _not_for_text(self) -> list[str]:
        document = self.options.document_column and self.sheet.header(self.options.document_column)
        return [
            header
            for header, one in self.columns.items()
            if one.role not in ("kept", "empty") or header not in self.new or header == document
        ]

    def _guesses(self) -> list[PlannedColumn]:
        return [self.columns[header] for header in self.new]

    def _texts(self) -> list[PlannedColumn]:
        return [one for one in self.columns.values() if one.is_text]

    def _closed(self) -> list[PlannedColumn]:
        return [one for one in self.columns.values() if one.role == "closed"]

    def _put(self, column: PlannedColumn) -> None:
        self.columns[column.column] = column

    def _demote(self, columns: Iterable[PlannedColumn]) -> None:
        for one in list(columns):
            self._put(PlannedColumn(column=one.column, role="kept"))
