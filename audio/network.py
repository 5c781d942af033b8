"""Opens a network in the ONNX format."""

from functools import cache
from pathlib import Path
from typing import Any

from audio.errors import DamagedModel


@cache
def shipped_network(file: Path) -> Any:
    """One of this package's own, which every listener and thread may share."""
    return open_network(file)


def open_network(file: Path, threads: int = 1) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.log_severity_level = 4
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise DamagedModel(f"{file} is missing or damaged. Install partyhost again.") from error
