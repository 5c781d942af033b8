"""The game master: joins the engine, the prompts and the audio."""

import audio  # noqa: F401  (turns off telemetry before any model runtime loads)
