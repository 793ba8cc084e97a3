"""Putting trained weights together as a model folder."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from argsift.models.loading.hub import TOKENIZER_SETTINGS, VOCABULARIES, locate
from argsift.models.manifest import (
    BASE,
    CLASSIFIERS,
    ClassifierPart,
    EncoderPart,
    Manifest,
    Part,
    checksum,
)
from argsift.models.networks import files
from argsift.models.runtime.pytorch import load
from argsift.models.runtime.verification import known_answer
from argsift.storage.files import write_json, write_text
from argsift_lab.training.recipe import Recipe

WEIGHT_FILES = (files.ADAPTER_CONFIG, files.ADAPTER, files.TUNED, files.LINEAR_HEAD)
BASE_FILES = (
    *("config.json", "*.safetensors", "*.bin", "*.index.json"),
    *TOKENIZER_SETTINGS,
    *(name for names in VOCABULARIES for name in names),
)


def assemble(
    recipes: Mapping[str, Recipe], terms: Mapping[str, list[str]], weights: Path, out: Path
) -> Manifest:
    """Copies each part of `weights` into `out`. The manifest's thresholds are not tuned yet."""
    parts: dict[str, Part] = {}
    for name, recipe in recipes.items():
        kind = ClassifierPart if name in CLASSIFIERS else EncoderPart
        parts[name] = _assemble_part(kind, recipe, terms[name], weights / name, out / name)
    provenance = {name: recipe.model_dump() for name, recipe in recipes.items()}
    return Manifest.model_validate(parts | {"provenance": provenance})


def write_manifest(manifest: Manifest, folder: Path) -> None:
    """Also writes the card, which says the same to a reader."""
    card = [
        "# argsift map model",
        "",
        f"A classifier and an encoder for these languages: {', '.join(manifest.languages)}.",
        "Use them with `argsift map --model`.",
        "The terms of each base model and corpus below apply to them.",
        *manifest.restrictions,
    ]
    for name, part in manifest.parts.items():
        card += ["", f"## {name.capitalize().replace('_', ' ')}, on {part.model}", ""]
        card += [f"- {line}" for line in part.terms]
    write_text(folder / "README.md", "\n".join(card) + "\n")
    write_json(folder / "model.json", {"format": manifest.format} | manifest.model_dump())


def _assemble_part(
    kind: type[Part], recipe: Recipe, terms: list[str], weights: Path, folder: Path
) -> Part:
    facts = recipe.model_dump(include=set(kind.model_fields))
    sources = {name: weights / name for name in WEIGHT_FILES if (weights / name).is_file()}
    base = locate(recipe.model, recipe.revision)
    if Path(recipe.model).is_dir():
        # Nobody else can download it, so the folder brings it along.
        for pattern in BASE_FILES:
            sources |= {f"{BASE}/{file.name}": file for file in sorted(base.glob(pattern))}
    else:
        facts["revision"] = base.name  # the commit, also where the recipe named none
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    part = kind(**facts, terms=terms, files={name: checksum(folder / name) for name in sources})
    return part.model_copy(update={"known_answer": known_answer(load(folder, part), part)})
