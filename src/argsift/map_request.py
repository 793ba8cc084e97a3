"""What a run of `map` is asked to do, and what a rerun takes over from the map that it replaces."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import pandas as pd

from argsift.grouping.frame_file import read_key_points
from argsift.maps.llm_use import LlmUse
from argsift.maps.tables import MapTables
from argsift.surveys.options import MapOptions
from argsift.surveys.plan import Plan
from argsift.surveys.reading import Inputs, Reading, read


@dataclass(frozen=True)
class MapRequest:
    options: MapOptions
    plan: Plan | None = None
    labels: Path | pd.DataFrame | None = None
    key_points: pd.DataFrame | None = None  # as `read_key_points` returns them
    llm: LlmUse | None = None  # never taken over, so that no text is sent unasked
    key_points_source: Path | pd.DataFrame | None = None
    is_rerun: bool = False

    def after(self, earlier: MapTables) -> Self:
        """Fill in what is not given from the earlier map, unless the questions are named anew."""
        run = earlier.run
        if self.plan is not None or self.options.names_the_questions or run.search is not None:
            return self
        # The new file need not have the old one's encoding.
        given = self.options.model_dump(exclude_defaults=True) | {"encoding": self.options.encoding}
        labelled = earlier.positions.dropna(subset=["id", "label"])
        labels = labelled[["id", "topic"]].assign(position=labelled["label"])
        codes = None if run.code_frame is None else pd.DataFrame(run.code_frame)
        return replace(
            self,
            options=run.settings.model_copy(update=given),
            plan=run.plan,
            labels=labels if self.labels is None and len(labels) else self.labels,
            key_points=codes if self.key_points is None else self.key_points,
            is_rerun=True,
        )

    def read(self, inputs: Inputs) -> Reading:
        return read(inputs, self.options, self.labels, self.plan, self.is_rerun)

    def with_own_files(self, reading: Reading) -> Reading:
        """Add the files of codes and labels to those that the map is made from."""
        planned = [one.code_frame for one in reading.plan.columns]
        given = [self.labels, self.key_points_source, *planned]
        files = [Path(one) for one in given if isinstance(one, str | Path)]
        return replace(reading, other_files=(*reading.other_files, *files))

    def code_frame(self, reading: Reading) -> pd.DataFrame | None:
        """Return all questions' codes. Those that the plan gives a question replace any others."""
        plan, frames = reading.plan, {}
        for column in plan.columns:
            if column.is_text and (codes := column.code_frame):
                is_file = isinstance(codes, str)
                source = Path(str(codes)) if is_file else pd.DataFrame({"key_point": codes})
                if self.is_rerun and isinstance(source, Path) and not source.exists():
                    continue  # The earlier map's `key_points` hold its codes.
                for topic in reading.questions if plan.has_topic else [plan.topic_of(column)]:
                    frames[topic] = read_key_points(source).assign(topic=topic)
        if frames and self.key_points is not None:
            named = self.key_points["topic"].str.casefold()
            for topic in [topic for topic in reading.questions if topic not in frames]:
                own = self.key_points[named.isin(["", topic.casefold()])]
                frames[topic] = own.assign(topic=topic)
        return pd.concat(frames.values(), ignore_index=True) if frames else self.key_points
