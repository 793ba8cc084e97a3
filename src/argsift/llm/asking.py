"""The one way in which text reaches a language model: masked, within a budget, and only once."""

import hashlib
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError
from tqdm import tqdm

from argsift.errors import InputError
from argsift.llm.options import notice
from argsift.llm.tasks import Task
from argsift.llm.withheld import Withheld
from argsift.maps.llm_use import LlmUse
from argsift.models.judgements_cache import Judgements
from argsift.models.protocol import LanguageModel, Reply
from argsift.models.server_address import is_on_this_machine
from argsift.storage.destinations import answers_folder
from argsift.storage.files import write_text
from argsift.text.masking import without_details

REQUESTS_AT_ONCE = 4  # to another machine. Here they would queue, and time out in the queue
FAILURES_TO_STOP_AT = 3  # unreadable replies, before any readable one
# In bytes, which follow tokens in any script. With these, no prompt passes about 2,000 tokens.
COMMENT_BYTES, QUOTE_BYTES, NAME_BYTES = 4_000, 600, 160
UNREADABLE = ""


class Asker:
    """Asks a language model, and keeps the account of what it did in `use`.

    Stored answers count against the budget like new ones, so that a rerun makes the same map.
    Without a `server`, as in a review, only stored answers are given.
    """

    def __init__(
        self,
        use: LlmUse,
        judgements: Judgements,
        server: LanguageModel | None = None,
        progress: bool = False,
    ) -> None:
        self.use = use
        self.withheld = Withheld()
        self._judgements, self._server, self._progress = judgements, server, progress
        self._is_announced = self._has_read_a_reply = False

    @classmethod
    def of_server(cls, use: LlmUse, judgements: Judgements, progress: bool) -> Self:
        # The client takes most of a second to import.
        from argsift.models.chat_server import ChatServer

        return cls(use, judgements, ChatServer(use.model, use.url), progress)

    @classmethod
    def offline(cls, earlier: LlmUse, judgements: Judgements) -> Self:
        settings = earlier.model_dump(include={"model", "url", "budget", "revision"})
        return cls(LlmUse(**settings), judgements)

    @property
    def texts_left(self) -> int:
        return self.use.budget - self.use.texts_sent

    @property
    def is_offline(self) -> bool:
        return self._server is None

    def count(self, **more: int) -> None:
        totals = {name: getattr(self.use, name) + int(added) for name, added in more.items()}
        self.use = self.use.model_copy(update=totals)

    def ask(
        self, task: Task[Reply], requests: Sequence[dict[str, Any]], texts: int
    ) -> list[Reply | None]:
        """Return a reply to each request, which together hold this many of the user's `texts`."""
        if texts > self.texts_left:
            return [None] * len(requests)
        prompts = list(map(_prompt, requests))
        keys = {prompt: self._key(task, prompt) for prompt in prompts}
        self.count(texts_sent=texts, requests=len(keys))
        answers = {prompt: self._stored(task, key) for prompt, key in keys.items()}
        self._has_read_a_reply |= any(answers.values())
        # A server reuses its work on the start that a prompt shares with the one before it.
        new = sorted(one for one in answers if answers[one] is None)
        if self._server and new:
            answers.update(self._asked(self._server, task, new))
        for prompt, answer in answers.items():
            if answer is not None:
                self._judgements.keep(keys[prompt], answer.encode())
        return [_read(task, answers[prompt]) for prompt in prompts]

    def _asked(
        self, server: LanguageModel, task: Task, prompts: list[str]
    ) -> Iterator[tuple[str, str]]:
        def answer(prompt: str) -> tuple[str, str]:
            reply = server.ask(task.instructions, prompt, task.form)
            if reply is None:
                return prompt, UNREADABLE
            self._has_read_a_reply = True
            # The map is saved only at the end, so this is what an interrupted run leaves.
            with suppress(OSError):
                write_text(_answer_file(self._key(task, prompt)), reply.model_dump_json())
            return prompt, reply.model_dump_json()

        if not self._is_announced:
            self._is_announced = True
            use = self.use
            logging.getLogger("argsift").warning(notice(use.budget, use.model, use.url))
        shown = {"desc": task.title, "disable": not self._progress, "mininterval": 1}
        with tqdm(total=len(prompts), **shown) as bar:
            # One at a time until the server has shown that it works, and which fields it takes.
            waiting = list(prompts)
            while waiting and not self._has_read_a_reply:
                yield answer(waiting.pop(0))
                bar.update()
                is_last = not waiting or len(prompts) - len(waiting) == FAILURES_TO_STOP_AT
                if is_last and not self._has_read_a_reply:
                    raise InputError(
                        f"The replies of {self.use.model} cannot be read: they are cut off, or are "
                        "not the JSON that was asked for. Choose a model that follows "
                        "instructions, and turn its reasoning off in the server if you can."
                    )
            # Unlike an executor's, these threads do not hold up Ctrl-C.
            with ThreadPool(1 if is_on_this_machine(self.use.url) else REQUESTS_AT_ONCE) as pool:
                for answered in pool.imap_unordered(answer, waiting):
                    yield answered
                    bar.update()

    def _key(self, task: Task, prompt: str) -> bytes:
        # llama.cpp answers to any model's name, so the address is part of the key.
        parts = json.dumps([self.use.model, self.use.url, task.instructions, prompt])
        return hashlib.blake2b(parts.encode(), digest_size=16).digest()

    def _stored(self, task: Task, key: bytes) -> str | None:
        if (kept := self._judgements.kept(key)) is not None:
            return kept.decode()
        with suppress(OSError, ValidationError):
            return task.form.model_validate_json(_answer_file(key).read_bytes()).model_dump_json()
        return None


def excerpt(text: str, most_bytes: int) -> str:
    """Shorten a text to its start and its end, where writers say where they stand."""
    # Masked first, since half of a phone number would not be recognised.
    encoded = " ".join(without_details(text).split()).encode()
    if len(encoded) > most_bytes:
        third = most_bytes // 3
        encoded = encoded[: 2 * third] + " […] ".encode() + encoded[-third:]
    return encoded.decode(errors="ignore")


def as_plain_line(text: str) -> str:
    """Make what the model wrote one line of printable text."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _prompt(request: dict[str, Any]) -> str:
    # Servers take <|im_end|> and the like for the end of a message, wherever it stands.
    return json.dumps(_masked(request), ensure_ascii=False).replace("<", r"\u003c")


def _masked(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _masked(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(_masked, value))
    return without_details(value) if isinstance(value, str) else value


def _read(task: Task[Reply], answer: str | None) -> Reply | None:
    return task.form.model_validate_json(answer) if answer else None


def _answer_file(key: bytes) -> Path:
    return answers_folder() / key[:1].hex() / f"{key.hex()}.json"
