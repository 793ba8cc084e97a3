"""E-mail: what its sender wrote, without a signature or the messages that it quotes."""

import email
import email.policy
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import oxmsg
import webencodings
from mailparser_reply.constants import MAIL_LANGUAGES
from mailparser_reply.parser import EmailMessage

from argsift.documents.web_pages import page_text

FORWARD = re.compile(r"\s*(?:fwd?|wg|tr):", re.IGNORECASE)
FORWARD_LINE = re.compile(r"^\W*(?:begin )?forwarded message\W*$", re.IGNORECASE | re.MULTILINE)
LONG_LINE = re.compile(r"^[> ]*+(?=.{250})(?!.*mail)", re.MULTILINE)  # and no disclaimer
WORD_JOINER = "\u2060"
LONGEST_SIGN_OFF = 5  # words, as in "Sent from my mobile phone"


class Mail(NamedTuple):
    date: str
    sender: str
    subject: str
    body: str
    attachments: list[tuple[str, bytes]]  # by name


def read_mail(path: Path) -> Mail:
    if path.suffix.lower() == ".eml":
        return _from_mime(path.read_bytes())
    message = oxmsg.Message.load(str(path))
    body = message.body or page_text(message.html_body or "")[0]
    files = [
        (one.file_name or "", one.file_bytes or b"")
        for one in message.attachments
        if not (one.mime_type or "").startswith("image/")
    ]
    date, sender = str(message.sent_date or ""), message.sender or ""
    return Mail(date, sender, message.subject, _own_words(body, message.subject), files)


def read_mailbox(path: Path) -> Iterator[Mail]:
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            yield _from_mime(re.sub(rb"(?m)^>From ", b"From ", box.get_bytes(key)))


def _from_mime(content: bytes) -> Mail:
    message = email.message_from_bytes(content, policy=email.policy.default)
    date, sender, subject = (str(message.get(name, "")) for name in ("date", "from", "subject"))
    texts: list[str] = []
    files: list[tuple[str, Any]] = []
    if (main := message.get_body(("plain", "html"))) is not None:
        # A message's label means what it does in a browser, and not in Python.
        label = webencodings.lookup(main.get_content_charset("utf-8")) or webencodings.UTF8
        body = webencodings.decode(main.get_payload(decode=True), label)[0]
        body = page_text(body)[0] if main.get_content_subtype() == "html" else body
        texts.append(_own_words(body, subject))
    for part in message.walk():
        is_file = part.get_filename() or part.get_content_type() == "message/rfc822"
        if is_file and part.get_content_maintype() != "image":
            files.append((part.get_filename("a message"), part.get_payload(decode=True) or b""))
    return Mail(date, sender, subject, "".join(texts), files)


def _own_words(body: str, subject: str) -> str:
    is_forward = bool(FORWARD.match(subject))
    if is_forward:  # Its sender passes on someone's response.
        body = re.sub(r"(?m)^> ?", "", FORWARD_LINE.sub("", body)).lstrip()
    # The library's patterns take minutes over many empty lines, or a long one that starts "On".
    body = re.sub(r"\n\s*\n", "\n\n", LONG_LINE.sub(rf"\g<0>{WORD_JOINER}", body))
    thread = EmailMessage(body, languages=list(MAIL_LANGUAGES), keep_hyphen_lists=True).read()
    texts = []
    for reply in thread.replies[: 1 + (is_forward and not thread.replies[0].headers)]:
        text = re.sub(r"(?m)^>.*\n?", "", reply.full_body)
        for disclaimer in reply.disclaimers:
            text = text.replace(disclaimer.lstrip(".!?"), "")
        texts.append(text[: _start_of_signature(text, thread)].strip())
    return "\n\n".join(filter(None, texts)).replace(WORD_JOINER, "")


def _start_of_signature(text: str, thread: EmailMessage) -> int:
    """The library would also take "Thank you, but I object" for one, and drop the rest."""
    start = 0
    while found := thread.SIGNATURE_REGEX.search(text, start):
        first_line = found[0].lstrip().partition("\n")[0]
        if len(first_line.split()) <= LONGEST_SIGN_OFF and not re.search(r", *[a-z]", first_line):
            return found.start()
        start = text.index(first_line, found.start()) + len(first_line)
    return len(text)
