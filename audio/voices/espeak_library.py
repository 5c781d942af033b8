"""The few options of the espeak-ng program that we use, for Windows and macOS, whose wheel holds only the library.

It runs as a process of its own, since the library is not safe in threads and can crash on odd text.
"""

import ctypes
import os
import struct
import sys

SYNCHRONOUS, UTF8, IPA, RATE, PITCH, BY_CHARACTER = 2, 1, 2, 1, 3, 1


def run(library_path: str, options: list[str], text: bytes) -> bytes:
    def value(option: str, default: str) -> str:
        return options[options.index(option) + 1] if option in options else default

    if sys.platform == "win32":  # where pip puts the C++ runtime
        os.add_dll_directory(sys.prefix)
    library = ctypes.CDLL(library_path)
    os.chdir(os.path.dirname(library_path))  # it cannot open a long path, nor one with an accent on Windows
    rate = library.espeak_Initialize(SYNCHRONOUS, 0, b".", 0)
    voice = value("-v", "en").encode()
    # As the program does, it tries a voice's name and then a language. The second field of espeak_VOICE is that.
    by_language = (ctypes.c_char_p * 6)(None, voice)
    if library.espeak_SetVoiceByName(voice) and library.espeak_SetVoiceByProperties(by_language):
        sys.exit("The specified espeak-ng voice does not exist.")
    if "--ipa" in options:
        return _phonemes(library, text)
    library.espeak_SetParameter(RATE, int(value("-s", "175")), 0)
    library.espeak_SetParameter(PITCH, int(value("-p", "50")), 0)
    header = struct.pack("<24xI16x", rate)  # of a WAV header, only the rate is read
    return header + _samples(library, text)


def _phonemes(library: ctypes.CDLL, text: bytes) -> bytes:
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    rest, clauses = ctypes.c_char_p(text), []
    while rest.value:
        clauses.append(library.espeak_TextToPhonemes(ctypes.byref(rest), UTF8, IPA) or b"")
    return b"\n".join(clauses)


def _samples(library: ctypes.CDLL, text: bytes) -> bytes:
    blocks = []

    def collect(samples: int, count: int, _events: int) -> int:
        blocks.append(ctypes.string_at(samples, 2 * count) if samples else b"")
        return 0

    callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(collect)
    library.espeak_SetSynthCallback(callback)
    library.espeak_Synth(text, ctypes.c_size_t(len(text) + 1), 0, BY_CHARACTER, 0, UTF8, None, None)
    return b"".join(blocks)


if __name__ == "__main__":
    sys.stdout.buffer.write(run(sys.argv[1], sys.argv[2:], sys.stdin.buffer.read()))
