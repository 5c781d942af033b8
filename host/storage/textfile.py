"""Reading text that a person saved, in whichever encoding their editor or spreadsheet chose."""

import re
import unicodedata
from pathlib import Path

import chardet

from host.errors import UserError

MAX_BYTES = 1_000_000

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = ("cp1252", "cp1250", "cp1251", "cp1253", "cp932", "cp949", "gb18030")
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet or word-processor document",
    b"\xd0\xcf\x11\xe0": "an Excel or Word document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF-": "a PDF",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\u202a-\u202e\u2066-\u2069]")


def read_text(path: Path) -> str:
    """The file's text, with plain line ends and spaces. Raises UserError."""
    return read_with_encoding(path)[0]


def read_with_encoding(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else error.strerror
        raise UserError(f"Cannot read {path}: {cause}.") from error
    if len(data) > MAX_BYTES:
        raise UserError(f"{path} is too big: the limit is 1 MB.")
    for signature, document in _DOCUMENTS.items():
        if data.startswith(signature):
            raise UserError(f"{path} is {document}. Save it as plain text or CSV.")
    encoding = encoding_of(data)
    try:
        text = tidied(data.decode(encoding))
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not text that can be read. Save it as plain text, in UTF-8.") from error
    text = re.sub("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text).rstrip("\x1a")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise mistake(path, line, "this is not plain text: it holds a control character.")
    return text, encoding


def encoding_of(data: bytes) -> str:
    # Excel's "CSV (Macintosh)" has bare CRs. In other files, Mac Roman would only misread curly apostrophes.
    legacy = (*_WINDOWS, "mac-roman") if b"\r" in data and b"\n" not in data else _WINDOWS
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_UNICODE + legacy, no_match_encoding=None)
    return (found["encoding"] or "utf-8").replace("ascii", "utf-8")  # more may follow in a stream


def tidied(text: str) -> str:
    """Without the traces of its editors, two of which may each have had a turn."""
    if not text.isascii():
        from ftfy import fix_encoding  # slow to import

        text = "".join(map(fix_encoding, text.splitlines(keepends=True)))
    return unicodedata.normalize("NFC", re.sub("[\u00a0\u202f]", " ", _INVISIBLE.sub("", text)))


def mistake(path: Path, line: int, problem: str) -> UserError:
    return UserError(f"{path}, line {line}: {problem}")
