"""Tries each part that a spoken game needs, and says how to fix what fails."""

import asyncio
import tempfile
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from audio.devices import portaudio
from audio.devices.device import Device
from audio.devices.sound_card import SoundCard
from audio.errors import AudioError
from audio.listening.listener import Listener
from audio.messages import Expecting
from audio.recognition.choose import open_recognizer
from audio.sound import LISTENING_RATE, Sound
from audio.voices.choose import DEFAULT_VOICE, open_voice
from audio.voices.voice import Voice
from host.errors import UserError
from host.flagging.endpoint import Endpoint
from host.packs import load_pack
from host.speech.microphone_check import MicrophoneCheck
from host.speech.opening import device_for, models_folder
from host.storage.folders import data_folder, settings_path
from host.storage.settings import Settings, load_settings
from host.understanding.words import printable
from prompts.wording import Wording


class Doctor:
    def __init__(self) -> None:
        self._words = Wording().line
        self._faults: list[str] = []
        self._voice: Voice | None = None

    def examine(self, llm: Endpoint | None = None, /, **overrides: str) -> bool:
        """Prints as it goes, and says the outcome aloud if it can. True if nothing needs fixing."""
        settings = replace(self._check_settings(), **overrides)  # type: ignore[arg-type]
        self._check_storage()
        good_news = self._check_language_model(llm, settings) if llm else []
        with ExitStack() as stack:
            listener = self._check_recogniser(settings, self._check_voice(settings, stack))
            microphone = stack.enter_context(closing(MicrophoneCheck()))
            device = self._check_devices(settings, microphone, stack)
            if isinstance(device, SoundCard) and device.why_no_microphone:
                self._report("microphone", False, "doctor.no_microphone", reason=device.why_no_microphone)
            elif device and listener:
                print(request := self._words("doctor.ask", answer=self._words("doctor.answer")), flush=True)
                fine, finding = microphone.run(device, listener, request, self._spoken(request))
                self._report("microphone", fine, finding.key, **finding.slots)
            print(
                verdict := self._words(
                    f"doctor.{'some_faults' if self._faults else 'all_fine'}", count=len(self._faults)
                )
            )
            for line in (verdict, *self._faults, *good_news):
                if device and (sound := self._spoken(line)):
                    device.play(sound)
        return not self._faults

    def _check_settings(self) -> Settings:
        try:
            settings = load_settings()
            load_pack(settings.packs)
        except UserError as error:
            self._fail("settings", error)
            return Settings()
        key = "doctor.settings_at" if settings_path().exists() else "doctor.no_settings"
        self._report("settings", True, key, path=settings_path())
        return settings

    def _check_storage(self) -> None:
        try:
            data_folder().mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=data_folder(), buffering=0) as probe:
                probe.write(bytes(4096))
        except OSError as error:
            self._report("storage", False, "doctor.cannot_save", path=data_folder(), cause=error.strerror)
        else:
            self._report("storage", True, "doctor.saves_at", path=data_folder())

    def _check_language_model(self, endpoint: Endpoint, settings: Settings) -> list[str]:
        """Returns the findings that are no faults, which whoever asked for this check wants to hear as well."""
        from host.speech.language_model_check import check_language_model  # slow to import

        print(self._words("doctor.trying_model"), flush=True)
        findings = asyncio.run(check_language_model(endpoint, settings.llm_wait))
        for fine, finding in findings:
            self._report("language_model", fine, finding.key, **finding.slots)
        return [self._words(finding.key, **finding.slots) for fine, finding in findings if fine]

    def _check_voice(self, settings: Settings, stack: ExitStack) -> Sound | None:
        troubles: list[str] = []
        try:
            voice = stack.enter_context(closing(open_voice(settings.voice, models_folder(settings), troubles.append)))
            sample = voice.speak(self._words("doctor.test_line"))
        except AudioError as error:
            self._fail("voice", " ".join([*troubles, str(error)]))
            return None
        self._voice = voice
        name = DEFAULT_VOICE if settings.voice == "auto" else settings.voice
        key = "doctor.voice_replaced" if troubles else "doctor.voice_works"
        self._report("voice", not troubles, key, voice=name, reason=" ".join(troubles))
        return sample

    def _check_recogniser(self, settings: Settings, sample: Sound | None) -> Listener | None:
        troubles: list[str] = []
        anything = Expecting((), settings.host_name, dictation=True)
        try:
            recogniser = open_recognizer(settings.recognizer, models_folder(settings), troubles.append)
            text = recogniser.hear(sample.at_rate(LISTENING_RATE).samples, anything).text if sample else None
            listener = Listener(recogniser, settings.shout)
        except AudioError as error:
            self._fail("recogniser", error)
            return None
        if troubles:
            self._fail("recogniser", " ".join(troubles))
        else:
            outcome = "works" if text is None else "understood" if text else "deaf"
            self._report("recogniser", text != "", f"doctor.recogniser_{outcome}", text=text)
        return listener

    def _check_devices(self, settings: Settings, microphone: MicrophoneCheck, stack: ExitStack) -> Device | None:
        try:
            if not settings.speaker:
                self._list_devices()
            device = device_for(settings)
            device.open(microphone)
        except AudioError as error:
            named = settings.speaker or settings.input_device or settings.output_device
            self._report("devices", False, "doctor.reason" if named else "doctor.no_devices", reason=error)
            return None
        self._report("devices", True, "doctor.devices_open")
        return stack.enter_context(closing(device))

    def _list_devices(self) -> None:
        for direction in ("input", "output"):
            if ports := [port for port in portaudio.ports(direction) if not port.repeated]:
                print(self._words(f"doctor.{direction}s"))
            for port in ports:
                key = "doctor.default_device" if port.default else "doctor.device"
                print(self._words(key, number=port.number, name=printable(port.name)))

    def _spoken(self, text: str) -> Sound | None:
        with suppress(AudioError):
            return self._voice.speak(text) if self._voice else None
        return None

    def _fail(self, part: str, reason: object) -> None:
        self._report(part, False, "doctor.reason", reason=reason)

    def _report(self, part: str, fine: bool, key: str, /, **slots: object) -> None:
        finding = printable(self._words(key, **slots))
        if not fine:
            self._faults.append(finding)
        verdict = "doctor.fine" if fine else "doctor.fault"
        print(self._words(verdict, part=self._words(f"doctor.{part}"), finding=finding), flush=True)
