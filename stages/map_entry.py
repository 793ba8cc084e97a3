"""An entry of `maps` in params.yaml."""

from pathlib import Path

from argsift.errors import InputError
from argsift.settings import Settings
from argsift.surveys.options import MapOptions
from argsift.surveys.plan import Plan
from argsift.surveys.plan_file import read_plan


class Map(Settings):
    input: Path
    model: Path
    options: MapOptions = MapOptions()
    plan: Path | None = None
    labels: Path | None = None
    key_points: Path | None = None
    edits: Path | None = None

    @property
    def optional_files(self) -> dict[str, Path]:
        files = {key: getattr(self, key) for key in ("plan", "labels", "key_points", "edits")}
        return {key: file for key, file in files.items() if file is not None}

    def read_plan(self) -> Plan | None:
        plan = None if self.plan is None else read_plan(self.plan)
        if plan and any(isinstance(column.code_frame, str) for column in plan.columns):
            raise InputError(
                f"{self.plan} names a code frame's file, whose changes the pipeline would not see. "
                "List the codes in the plan, or give the file as `key_points`."
            )
        return plan
