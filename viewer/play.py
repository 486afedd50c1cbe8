"""The tree paper's loop: people play trials, keep some, and watch what trees learn from them."""

from dataclasses import asdict
from typing import Annotated, Any

from msgspec import Meta

from ..agents.insight import Json
from ..agents.paper.orders import POINTED
from ..agents.paper.vocabulary import ATTRIBUTES, Main
from ..learning.named_trees import named
from ..learning.rules import format_rules
from ..matches.seated import Trees
from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec
from ..soccer.pitch import TEAM_SIZE
from ..training.drills.teaching import Method
from ..training.drills.trial_book import Entry, Lesson, TrialBook
from .bouts import Word
from .live import LiveShow
from .requests import slow
from .venues import Venue

Metres = Annotated[float, Meta(ge=-100, le=100)]


class PlayShow(LiveShow):
    """A tab holds at most one role. Points come and go in the server's frame."""

    kind = "play"

    def __init__(self, venue: Venue, seed: int, book: TrialBook) -> None:
        self.book, self._seed = book, seed + len(book.entries)
        self._holders: dict[str, int] = {}
        self._trials = {name: _summary(name, entry) for name, entry in book.entries.items()}
        self._lesson: Lesson | None = None
        self._learned: Json | None = None
        super().__init__(venue, self._seed)

    def begin(self, seed: int, trees: Trees) -> None:
        super().begin(seed, trees)
        self._imitated, self._result = list(trees), ""
        for role in self._holders:
            self._tell(Word(role, "wait"))

    def state(self) -> dict[str, Any]:
        entries = self.book.entries
        play = {
            "roles": [self._describe_role(role) for role in self.venue.roles],
            "bout": self.venue.noun,
            "imitating": bool(self._imitated),
            "result": self._result,
            "folder": str(self.book.folder),
            "trials": [one | {"kept": entries[name].kept} for name, one in self._trials.items()],
            "learned": self._learned,
        }
        return super().state() | {"play": play}

    def _describe_role(self, role: str) -> Json:
        verb, point = self.bout.order(role)
        aimed = point is not None and verb in (*POINTED, Main.SHOOT)
        place = self._frame_of(role) * (point or 0j)
        order = {
            "verb": Main(verb).name.lower(),
            "point": [float(place.real), float(place.imag)] if aimed else None,
        }
        return {
            "name": role,
            "player": self.venue.roles[role],
            "tab": self._holders.get(role),
            "by_trees": role in self._imitated,
            "order": order if role in self._holders and not self._imitated else None,
        }

    def _frame_of(self, role: str) -> int:
        return 1 if self.venue.roles[role] < TEAM_SIZE else -1

    def _tell(self, word: Word) -> None:
        if not self._imitated:
            self.bout.tell(word)
            self.diary.note(len(self.tape) - 1, word)
            self._save()

    def _save(self, abandoned: bool = False) -> None:
        for data in self.bout.harvest(abandoned):
            (episode,) = data.episodes
            ending = episode.notes.get("ending")
            self._result = f"{episode.outcome} ({ending})" if ending else episode.outcome
            if not self._imitated:
                name = self.book.add(data, self.venue.worth_keeping(episode.outcome))
                self._trials[name] = _summary(name, self.book.entries[name])

    def play_cycle(self) -> None:
        super().play_cycle()
        self._save(abandoned=not self.live)

    def fail(self, message: str) -> None:
        super().fail(message)
        self._save(abandoned=True)

    def enter(self, tab: int) -> None:
        """Nothing starts until somebody says so."""

    def leave(self, tab: int) -> None:
        for role in [role for role, holder in self._holders.items() if holder == tab]:
            del self._holders[role]
            self._tell(Word(role, None))

    def close(self) -> None:
        try:
            self._save(abandoned=True)
        finally:
            super().close()

    def on_take(self, tab: int, role: str | None) -> None:
        """None gives up the tab's role."""
        if role is not None and role not in self.venue.roles:
            raise RegistaError(f"there is no role {role!r}")
        if role is not None and self._holders.get(role, tab) != tab:
            raise RegistaError(f"somebody in another tab is playing {role}")
        self.leave(tab)
        if role is not None:
            self._holders[role] = tab
            self._tell(Word(role, "wait"))

    def on_order(self, tab: int, verb: str, point: tuple[Metres, Metres] | None = None) -> None:
        role = next((role for role, holder in self._holders.items() if holder == tab), None)
        if role is None:
            raise RegistaError("take a role first")
        if self._imitated or not self.live:
            raise RegistaError("start a new trial first (N)")
        self._tell(Word(role, verb, Vec(*point) * self._frame_of(role) if point else None))
        self.paused &= self.started

    def on_new(self, _tab: int) -> None:
        self._next({})

    def on_imitate(self, _tab: int) -> None:
        if not self._lesson:
            raise RegistaError("learn some trees first")
        self._next(self._lesson.trees)
        self.paused = False

    def _next(self, trees: Trees) -> None:
        self._save(abandoned=True)
        self._seed += 1
        self.begin(self._seed, trees)

    def on_keep(self, _tab: int, name: str, kept: bool) -> None:
        self.book.keep(name, kept)

    @slow
    def on_learn(self, _tab: int, hierarchy: bool = True) -> None:
        lesson = self.book.learn(list(self.venue.roles), Method(hierarchy))
        report = self.venue.judge(lesson.trees)
        roles = [
            {
                "name": role,
                "rows": len(rows := lesson.data.of_role(role)),
                "sources": rows.sources(),
                "nodes": trees.size,
            }
            for role, trees in lesson.trees.items()
        ]
        about = {"path": str(lesson.path), "trials": len(lesson.data.episodes), "roles": roles}
        self._lesson, self._learned = lesson, about | {"report": report and asdict(report)}

    def on_rules(self, _tab: int, role: str) -> str:
        if not self._lesson or role not in self._lesson.trees:
            raise RegistaError(f"no trees have been learned for {role}")
        return format_rules(named(self._lesson.trees[role], ATTRIBUTES))


def _summary(name: str, entry: Entry) -> Json:
    data = entry.data
    people = {r for e in data.episodes for r in data.roles if e.source_of(r) == "person"}
    outcomes = ", ".join(dict.fromkeys(episode.outcome for episode in data.episodes))
    return {"name": name, "outcome": outcomes, "rows": len(data), "people": sorted(people)}
