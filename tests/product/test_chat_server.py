"""The client against a stand-in server. The faults are worded as the named servers word them."""

import socket
import threading
import traceback

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift import InputError
from argsift.llm.asking import excerpt
from argsift.llm.tasks import READ_POSITION, Position
from argsift.models import chat_server
from argsift.models.chat_server import ChatServer
from tests.chat_server import Raw, StandInServer, completion, refusal

FOR = {"position": "for"}
JSON = '{"position": "for"}'
KEY = "sk-a-made-up-key"


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("ARGSIFT_LLM_KEY", raising=False)


def ask(client, data="A comment of six plain words."):
    reply = client.ask(READ_POSITION.instructions, data, Position)
    return reply and reply.position


def in_turn(*replies):
    """The last one is repeated."""
    waiting = list(replies)
    return StandInServer(lambda _: waiting.pop(0) if waiting[1:] else waiting[0])


@pytest.mark.parametrize(
    "content",
    [
        f'<think>Is it {{"position": "against"}}? No.</think>\n{JSON}',
        f'It could be {{"position": "against"}}.</think>{JSON}',
        f"Here you are:\n```json\n{JSON}\n```",
        '{"reason": "it says {so}", "position": " For"}',
    ],
)
def test_the_reply_is_found_among_other_text(content):
    with in_turn(completion(content)) as server:
        assert (ask(ChatServer("m", server.url)), len(server.requests)) == ("for", 1)


@pytest.mark.parametrize(
    "fault",
    [
        refusal(429, "Rate limit reached"),
        refusal(503, "Loading model"),
        completion('{"position": "aga', "length"),
        completion('<think>So far {"position": "against"}', "length"),
        completion('{"position": "maybe"}'),
        completion(None),
    ],
)
def test_a_passing_fault_is_tried_again(fault):
    with in_turn(fault, FOR) as server:
        assert (ask(ChatServer("m", server.url)), len(server.requests)) == ("for", 2)


def test_a_reply_that_stays_unreadable_is_no_answer():
    with in_turn(completion("I would rather not.")) as server:
        assert ask(ChatServer("m", server.url)) is None
        assert [request["max_tokens"] for request in server.requests] == [1_000, 8_000]


@pytest.mark.parametrize(
    ("content", "position"),
    [('{"position": "' + "for " * 999, None), (JSON + "\n \t" * 999, "for")],
)
def test_a_reply_that_never_ends_gets_no_more_room(content, position):
    with in_turn(completion(content, "length")) as server:
        assert (ask(ChatServer("m", server.url)), len(server.requests)) == (position, 1)


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("chat_template_kwargs", "Unrecognized request argument supplied: chat_template_kwargs"),
        ("temperature", "Unsupported value: 'temperature' does not support 0 with this model."),
        ("max_tokens", "This model's maximum context length is 1024 tokens."),
        ("response_format", "json_schema is not supported"),
        ("response_format", "Bad request"),
    ],
)
def test_a_field_that_the_server_refuses_is_left_out_from_then_on(field, message):
    with StandInServer(lambda sent: refusal(400, message) if field in sent else FOR) as server:
        client = ChatServer("m", server.url)
        assert ask(client) == "for"
        server.requests.clear()
        assert (ask(client), len(server.requests)) == ("for", 1)


def test_a_text_that_a_content_filter_refuses_costs_only_its_own_answer():
    filtered = refusal(400, "The response was filtered due to the prompt")
    with in_turn(FOR, filtered, filtered, FOR) as server:
        client = ChatServer("m", server.url)
        assert [ask(client) for _ in range(3)] == ["for", None, "for"]
        assert server.requests[-1] == server.requests[0]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (refusal(401, f"Incorrect API key provided: {KEY}"), "refuses the key in ARGSIFT_LLM_KEY"),
        (refusal(404, "model 'm' not found"), "has no model 'm'"),
        (refusal(429, "You exceeded your current quota"), "quota is spent"),
        (refusal(500, "out of\nmemory \x1b[2J"), "status 500"),
        (refusal(400, "No models loaded"), "No models loaded"),
        (Raw(200, "<html>It works!</html>"), "usually ends in /v1"),
        (refusal(400, "request exceeds the available context size"), "too small"),  # llama.cpp
        (refusal(500, "Context size has been exceeded."), "too small"),  # llama.cpp
        (Raw(200, {"error": "greater than the context length"}), "too small"),  # LM Studio
        (completion(JSON, prompt_tokens=4), "OLLAMA_CONTEXT_LENGTH"),  # Ollama
    ],
)
def test_a_lasting_fault_gives_one_line_without_the_key(monkeypatch, fault, message):
    monkeypatch.setenv("ARGSIFT_LLM_KEY", KEY)
    with in_turn(fault) as server, pytest.raises(InputError, match=message) as raised:
        ask(ChatServer("m", server.url))
    assert server.keys == {f"Bearer {KEY}"}
    assert str(raised.value).isprintable()
    assert KEY not in "".join(traceback.format_exception(raised.value))


def test_a_server_that_is_down_or_silent_is_named(monkeypatch):
    monkeypatch.setattr(chat_server, "RETRIES", 0)
    with socket.socket() as unheard:  # bound, so that the port is this test's, but not listening
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="Cannot reach .* at 127.0.0.1"):
            ask(ChatServer("m", f"http://127.0.0.1:{unheard.getsockname()[1]}/v1"))

    monkeypatch.setattr(chat_server, "TIMEOUT", 0.05)
    over = threading.Event()
    with StandInServer(lambda _: over.wait()) as server:
        with pytest.raises(InputError, match="did not answer in time"):
            ask(ChatServer("m", server.url))
        over.set()


def test_nothing_goes_to_a_proxy_or_after_a_redirect_and_no_other_key_is_sent(monkeypatch):
    with in_turn(FOR) as other:
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        for name in ("HTTP_PROXY", "http_proxy"):
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        moved = Raw(307, "", (("Location", f"{other.url}/chat/completions"),))
        with in_turn(moved) as server, pytest.raises(InputError, match="status 307"):
            ask(ChatServer("m", server.url))
    assert (other.requests, server.keys) == ([], {"Bearer none"})


@given(st.text(max_size=40), st.text(max_size=40))
def test_no_reasoning_and_no_closing_remark_hides_the_reply(reasoning, remark):
    reply = chat_server.read_reply(f"<think>{reasoning}</think>{JSON}{remark}", Position)
    assert reply == Position(position="for")


@given(st.text(max_size=300), st.integers(30, 200))
def test_an_excerpt_keeps_to_its_bytes_in_any_script(text, most):
    assert len(excerpt(text, most).encode()) <= most + len(" […] ".encode())
