"""The options that choose a language model, and what the user is told before it is asked."""

from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from argsift.errors import InputError
from argsift.models.server_address import host_of, is_on_this_machine

if TYPE_CHECKING:
    from argsift.maps.llm_use import LlmUse

DEFAULT_URL = "http://localhost:11434/v1"  # Ollama's
DEFAULT_BUDGET = 600  # texts: under half an hour at two seconds each


def notice(texts: int, model: str, url: str) -> str:
    """Say how much text goes where."""
    place = "on this machine" if is_on_this_machine(url) else "outside this machine"
    return (
        f"Up to {texts:,} comments and quotes go to {model} at {host_of(url)}, {place}, "
        "with contact details masked."
    )


def chosen_llm(model: str | None, url: str | None, budget: int | None) -> "LlmUse | None":
    """Check the three options, and fill in their defaults."""
    from argsift.maps.llm_use import LlmUse  # not at the top, which `--help` imports

    if model is None and (url is not None or budget is not None):
        raise InputError("--llm-url and --llm-budget need --llm, which names the model.")
    if model is not None and not model.strip():
        raise InputError("--llm needs the name of a model that the server has.")
    if budget is not None and budget < 1:
        raise InputError(f"--llm-budget must be 1 or more, not {budget}.")
    if model is None:
        return None
    url = DEFAULT_URL if url is None else url.strip().rstrip("/")
    _check_url(url)
    return LlmUse(model=model.strip(), url=url, budget=budget or DEFAULT_BUDGET)


def _check_url(url: str) -> None:
    """No message repeats the address, which may hold a key."""
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise InputError(f"--llm-url must be a web address, such as {DEFAULT_URL}.")
    if "@" in parts.netloc or parts.query:
        raise InputError(
            "--llm-url is stored with the map, so it may hold no password and no query. "
            "Put the key in ARGSIFT_LLM_KEY."
        )
