"""The room code, and a token for each seat and screen. They are saved with the game, the tokens only as hashes."""

import secrets
from dataclasses import asdict, dataclass, field
from hashlib import sha256

VERSION = 1
CODE_DIGITS = 5  # digits, because letters are misheard
MOST_SCREENS = 8


def _new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


@dataclass
class Keys:
    code: str = field(default_factory=_new_code)
    bind: str | None = None
    port: int | None = None
    screen_only: bool = False  # nobody has asked for phones, so the network is left alone
    seats: dict[str, str] = field(default_factory=dict)  # in the order in which the players came
    screens: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._replaced: set[str] = set()

    @classmethod
    def from_note(cls, note: object) -> "Keys":
        """A note that cannot be read gives a new room, which everybody joins afresh."""
        match note:
            case {
                "version": 1,
                "code": str(code),
                "bind": str() | None as bind,
                "port": int(port),
                "screen_only": bool(screen_only),
                "seats": dict(seats),
                "screens": list(screens),
            } if port in range(65536):
                return cls(code, bind, port, screen_only, dict(seats), list(screens))
        return cls()

    def to_note(self) -> dict[str, object]:
        return {"version": VERSION, **asdict(self)}

    def is_code(self, typed: str) -> bool:
        return secrets.compare_digest(_digest("".join(typed.replace("-", " ").split())), _digest(self.code))

    def issue(self, seat: str | None) -> str:
        """A seat's new token replaces its old one. None is a room screen."""
        token = secrets.token_urlsafe(24)
        if seat is None:
            self.screens = [*self.screens[1 - MOST_SCREENS :], _digest(token)]
        else:
            self._replaced.add(self.seats.get(seat, ""))
            self.seats[seat] = _digest(token)
        return token

    def seat_of(self, token: str) -> str | None:
        digest = _digest(token)
        return next((seat for seat, known in self.seats.items() if known == digest), None)

    def was_replaced(self, token: str) -> bool:
        return _digest(token) in self._replaced

    def is_screen(self, token: str) -> bool:
        return _digest(token) in self.screens
