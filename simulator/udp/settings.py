"""The server's own settings, beside the rules of the game."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields

from ...protocol.options import Option, read_options
from ...soccer.errors import RegistaError
from ...soccer.params import Rules, default_rules
from ..settings import apply_setting, parse_value

SEED_KEY = "player::random_seed"


@dataclass
class Settings:
    """Under rcssserver's names, and with its defaults."""

    port: int = 6000
    coach_port: int = 6001  # the trainer's
    olcoach_port: int = 6002
    max_monitors: int = -1
    clang_advice_win: int = 1
    clang_define_win: int = 1
    clang_del_win: int = 1
    clang_info_win: int = 1
    clang_meta_win: int = 1
    clang_rule_win: int = 1
    clang_win_size: int = 300
    clang_mess_delay: int = 50
    clang_mess_per_cycle: int = 1
    freeform_send_period: int = 20
    freeform_wait_period: int = 600
    game_logging: bool = True
    game_log_version: int = 6
    game_log_dir: str = "./"
    game_log_compression: int = 0
    game_log_fixed: bool = False
    game_log_fixed_name: str = "rcssserver"
    text_logging: bool = True
    text_log_dir: str = "./"
    text_log_compression: int = 0
    text_log_fixed: bool = False
    text_log_fixed_name: str = "rcssserver"

    def announced(self) -> dict[str, object]:
        """Those that `server_param` lists."""
        return {name: value for name, value in asdict(self).items() if name != "max_monitors"}


_KINDS = {f"server::{field.name}": type(field.default) for field in fields(Settings)}
_PORTS = range(2**16)
_RANGES = {
    "server::port": _PORTS,
    "server::coach_port": _PORTS,
    "server::olcoach_port": _PORTS,
    "server::game_log_version": range(4, 7),
    "server::game_log_compression": range(10),
    "server::text_log_compression": range(10),
    "server::freeform_wait_period": range(1, 2**31),
}
# What the server does not do, with the one value at which each setting asks for nothing.
_NOT_DONE: dict[str, object] = {
    "server::fixed_teamname_l": "",
    "server::fixed_teamname_r": "",
    "server::team_l_start": "",
    "server::team_r_start": "",
    "server::coach_msg_file": "",
    "server::landmark_file": "~/.rcssserver-landmark.xml",
    "server::old_coach_hear": False,
    "server::send_comms": False,
    "server::record_messages": False,
    "server::log_times": False,
    "server::profile": False,
    "server::game_log_dated": True,
    "server::text_log_dated": True,
    "server::log_date_format": "%Y%m%d%H%M%S-",
    "server::synch_see_offset": 0,
    "CSVSaver::save": False,
}


@dataclass
class Setup:
    rules: Rules
    settings: Settings
    seed: int | None = None


def read_setup(arguments: Iterable[str]) -> Setup:
    """From rcssserver's command line. A mistake is named, with its file and line."""
    setup = Setup(default_rules(), Settings())
    for option in read_options(arguments):
        try:
            _apply(setup, option)
        except RegistaError as error:
            raise RegistaError(f"{option.place}{error}") from None
    return setup


def _apply(setup: Setup, option: Option) -> None:
    key, text = option.key, option.value
    if key == SEED_KEY:
        seed = parse_value(key, text, int)
        setup.seed = seed if seed >= 0 else None
    elif key in _NOT_DONE:
        if _value(option, type(_NOT_DONE[key])) != _NOT_DONE[key]:
            raise RegistaError(f"{key}={text} is not simulated")
    elif key in _KINDS:
        value = _value(option, _KINDS[key])
        if (allowed := _RANGES.get(key)) and value not in allowed:
            raise RegistaError(f"{key}={text}: expected {allowed[0]} to {allowed[-1]}")
        setattr(setup.settings, key.partition("::")[2], value)
    else:
        apply_setting(setup.rules, key, text)


def _value(option: Option, kind: type) -> object:
    return option.value if kind is str else parse_value(option.key, option.value, kind)
