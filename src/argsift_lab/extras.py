"""Private. The optional libraries behind the features that need a parser or a lexicon."""

from importlib.util import find_spec

from argsift.errors import InputError

TAGGER = "en_core_web_sm"
LIBRARIES = ["empath", "spacy", "textblob"]


def require_study_extra(features: str, way_out: str) -> None:
    """Refuse to go on without them, since fewer features would be another system."""
    steps = []
    if not all(map(find_spec, LIBRARIES)):
        steps.append('pip install ".[study]"    # in argsift\'s checkout')
    if not find_spec(TAGGER):
        steps.append(f"python -m spacy download {TAGGER}")
    if steps:
        commands = "".join(f"\n  {step}" for step in steps)
        raise InputError(f"{features} need more than is installed. Run:{commands}\nOr {way_out}.")
