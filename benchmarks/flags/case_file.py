"""Reads somebody else's labelled compliments."""

import json
from pathlib import Path

from host.errors import UserError
from training.flags.cases import ORDINARY, TRICKY, UNSORTED, Case

KIND_LABELS = {"kind", "sincere", "genuine", "ok", "fine", "false", "0"}
THORNY_LABELS = {"backhanded", "flag", "flagged", "true", "1"}


def read_json_cases(path: Path) -> list[Case]:
    """JSON lines of `text`, `label` and perhaps `kind` and `topic`. A kind one is tricky unless marked ordinary."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise UserError(f"Cannot read {path}: {error}") from error
    cases = [_case(line, f"{path}, line {number}") for number, line in enumerate(lines, 1) if line.strip()]
    if not cases:
        raise UserError(f"{path} holds no cases.")
    return cases


def _case(line: str, place: str) -> Case:
    try:
        row = json.loads(line)
        text, label, kind = str(row["text"]), str(row["label"]).lower(), str(row.get("kind") or "").lower()
        topic = str(row.get("topic") or "")
    except (ValueError, LookupError, TypeError) as error:
        raise UserError(f"{place}: expected a JSON object with text and label.") from error
    if label in KIND_LABELS:
        return Case(ORDINARY if kind in (ORDINARY, "plain") else TRICKY, "", topic, "", text)
    if label in THORNY_LABELS:
        return Case(UNSORTED, kind, topic, "", text)
    raise UserError(f'{place}: the label "{label}" should be "kind" or "backhanded".')
