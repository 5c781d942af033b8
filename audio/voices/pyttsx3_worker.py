"""The process in which pyttsx3 runs. Each line of input is a request in JSON, and each line of output means "done"."""

import json
import os
import sys
import threading

LONGEST_WAIT_SECONDS = 10


def serve(words_a_minute: int) -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # pyttsx3 prints

    import pyttsx3

    engine = pyttsx3.init()
    engine.setProperty("rate", words_a_minute)
    written = threading.Event()
    engine.connect("finished-utterance", lambda **_: written.set())
    for line in sys.stdin:
        written.clear()
        request = json.loads(line)
        # Left idle by the last line, it would on macOS start at once, end its loop early and cut this line short.
        engine.proxy.setBusy(True)
        engine.save_to_file(request["text"], request["file"])
        engine.runAndWait()
        if engine.driver_name == "espeak":  # it writes the file on a thread that can outlast the loop
            written.wait(LONGEST_WAIT_SECONDS)
        print("done", file=replies)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
