"""A language model behind a server that speaks OpenAI's chat protocol."""

import json
import os
import re
from contextlib import suppress
from typing import Any

import openai
from pydantic import ValidationError

from argsift.errors import InputError
from argsift.models.protocol import Reply
from argsift.models.server_address import host_of, is_on_this_machine

KEY_VARIABLE = "ARGSIFT_LLM_KEY"
RETRIES = 4  # by the client, which waits as long as a busy server asks
TIMEOUT = 300.0  # seconds; a laptop first has to load the model
REPLY_TOKENS = (1_000, 8_000)  # the second attempt leaves room for reasoning
ENDLESS_FROM = 1_500  # characters of JSON: a reply that is cut off after these repeats itself
# A server that does not know one of these says so, and is then asked without it.
OPTIONAL_FIELDS: dict[str, Any] = {
    "chat_template_kwargs": {"enable_thinking": False},  # llama.cpp and vLLM
    "reasoning_effort": "none",  # Ollama and hosted services
    "temperature": 0,
    "max_tokens": None,
    "response_format": None,
}
TOO_LONG = re.compile(r"context[ _](?:size|length|window)|maximum model length", re.IGNORECASE)
REMINDER = "\nYour last reply could not be read. Reply with the JSON object and nothing else."


class ChatServer:
    """A `LanguageModel`. A fault that would recur with every text raises `InputError`."""

    def __init__(self, name: str, url: str) -> None:
        self._name, self._url, self._host = name, url, host_of(url)
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} holds a character that no key has. Copy it again.")
        self._refused: set[str] = set()
        self._has_replied = False
        self._client = openai.OpenAI(
            base_url=url,
            api_key=self._key or "none",  # or else the client would send OPENAI_API_KEY
            max_retries=RETRIES,
            timeout=openai.Timeout(TIMEOUT, connect=10),
            # Text goes to the host that was announced: not where a redirect points, and not
            # through a proxy to reach this machine.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, trust_env=not is_on_this_machine(url)
            ),
        )

    def ask(self, instructions: str, data: str, form: type[Reply]) -> Reply | None:
        for reminder, tokens in zip(("", REMINDER), REPLY_TOKENS, strict=True):
            content = self._complete(instructions + reminder, data, form, tokens)
            if reply := read_reply(content, form):
                return reply
            if content.startswith("{") and len(content) >= ENDLESS_FROM:
                break  # With more room, a laptop would write on until the timeout.
        return None

    def _complete(self, instructions: str, data: str, form: type[Reply], tokens: int) -> str:
        schema = {"name": form.__name__, "strict": True, "schema": form.model_json_schema()}
        wanted = OPTIONAL_FIELDS | {
            "max_tokens": tokens,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        messages: Any = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": data},
        ]
        while True:
            fields = {name: value for name, value in wanted.items() if name not in self._refused}
            try:
                response = self._client.chat.completions.with_raw_response.create(
                    model=self._name, messages=messages, extra_body=fields
                )
                return self._content(response.text, data)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if blamed := self._fields_to_blame(error.response.text, list(fields)):
                    self._refused.update(blamed)
                elif self._has_replied and not TOO_LONG.search(error.response.text):
                    return ""  # It refuses this text only, as a content filter does.
                else:
                    raise self._explained(error) from None
            except openai.APIError as error:
                # Not chained, since a server's message may repeat the key.
                raise self._explained(error) from None

    def _fields_to_blame(self, message: str, sent: list[str]) -> list[str]:
        if TOO_LONG.search(message):
            # vLLM counts the room for the reply too.
            return [name for name in sent if name == "max_tokens"]
        message = message.replace("json_schema", "response_format")
        named = [name for name in sent if name in message]
        return named or ([] if self._has_replied else sent[:1])

    def _content(self, body: str, data: str) -> str:
        try:
            completion = json.loads(body)
            choice = completion["choices"][0]
            content, tokens_read = choice["message"].get("content"), _prompt_tokens(completion)
        except (ValueError, LookupError, TypeError, AttributeError):
            # LM Studio reports errors under the status 200.
            if TOO_LONG.search(body):
                raise self._too_small() from None
            raise InputError(
                f"{self._url} does not answer as a chat server does. The address usually ends "
                f"in /v1. ({self._excerpt(body)})"
            ) from None
        # Ollama drops the start of a long prompt without a word. Each word is a token at least.
        if 0 < tokens_read < len(data.split()):
            raise self._too_small()
        self._has_replied = True
        if not isinstance(content, str):
            return ""
        # Reasoning that was cut off may hold a reply that the model went on to reject.
        is_cut_off = choice.get("finish_reason") == "length"
        return "" if is_cut_off and not content.lstrip().startswith("{") else content.lstrip()

    def _explained(self, error: openai.APIError) -> InputError:
        host = self._host
        if isinstance(error, openai.APITimeoutError):
            return InputError(
                f"{host} did not answer in time, {RETRIES + 1} times. Check that it is running, "
                "or choose a smaller model. The answers so far are kept."
            )
        if not isinstance(error, openai.APIStatusError):
            return InputError(
                f"Cannot reach the language model's server at {host}. Start it, or correct "
                f"--llm-url. ({self._excerpt(str(error.__cause__ or error))})"
            )
        if TOO_LONG.search(error.response.text):
            return self._too_small()
        wrong_key = f"refuses the key in {KEY_VARIABLE}." if self._key else None
        problems = {
            **dict.fromkeys((401, 403), wrong_key or f"needs a key. Put it in {KEY_VARIABLE}."),
            404: f"has no model {self._name!r}, or --llm-url is wrong: it usually ends in /v1.",
            429: "is busy, or the quota is spent. Run this again later: its answers are kept.",
        }
        problem = problems.get(error.status_code, f"failed with the status {error.status_code}.")
        return InputError(f"The server at {host} {problem} ({self._excerpt(error.response.text)})")

    def _too_small(self) -> InputError:
        return InputError(
            f"The context of {self._name} at {self._host} is too small: it needs 4,096 tokens. "
            "Raise OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp, --max-model-len "
            "for vLLM, or the context length in LM Studio."
        )

    def _excerpt(self, message: str) -> str:
        hidden = message.replace(self._key, "[key]") if self._key else message
        return "".join(filter(str.isprintable, " ".join(hidden.split())))[:200]


def read_reply(content: str, form: type[Reply]) -> Reply | None:
    """Find the last object of this form, after any reasoning, preamble or Markdown fence."""
    answer = content.rpartition("</think>")[2].partition("<think>")[0]
    for start in reversed([found.start() for found in re.finditer("{", answer)]):
        with suppress(json.JSONDecodeError, ValidationError, RecursionError):
            _, end = json.JSONDecoder().raw_decode(answer, start)
            return form.model_validate_json(answer[start:end])
    return None


def _prompt_tokens(completion: dict[str, Any]) -> int:
    return int((completion.get("usage") or {}).get("prompt_tokens") or 0)
