"""One of the small networks that are shipped in this package. `training/` makes them."""

from pathlib import Path

import numpy as np

from audio.errors import AudioError
from audio.sound import Samples


class Network:
    def __init__(self, file: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise AudioError(f"{file} is missing or damaged. Install partyhost again.") from error

    def run(self, window: Samples) -> Samples:
        return np.asarray(self._session.run(None, {"window": window[None]})[0][0])
