"""The coach picks the line-up, names the opponents' types, and substitutes."""

from ...formations.formation import Role
from ...protocol.coaching import ANNOUNCEMENT_LENGTH, GOALIE
from ...soccer.commands import KEEP, CoachOrders
from ...soccer.compiled import compiled
from ...soccer.copying import copy_record
from ...soccer.geometry import length
from ...soccer.modes import Mode, is_restart, side_index
from ...soccer.params import MAX_PLAYER_TYPES, Rules, ServerParams
from ...soccer.percepts import UNKNOWN_TYPE, CoachPercept
from ...soccer.pitch import OUR_GOAL, TEAM_SIZE
from ...soccer.records import Ints
from ..world.roll_call import FEWEST
from ..world.whistle import CLOCK_STOPPED
from .line_up import choose_line_up
from .mind import SAFE_CYCLES, CoachMind
from .scouting import dash_power, refresh, reopen, study, tire
from .substitutions import substitute

_SAFE_DISTANCE = 4.0  # between the ball and whoever could restart play
_PATIENCE = 5  # cycles of a stoppage in which a missing goalie may come back


@compiled
def _watch_opponents(memory: CoachMind, percept: CoachPercept, rules: Rules) -> None:
    first = side_index(-percept.side) * TEAM_SIZE
    for i in range(TEAM_SIZE):
        dossier = memory.dossiers[i]
        before, now = memory.before.players[first + i], percept.snapshot.players[first + i]
        if dossier.changes != percept.their_changes[i]:
            reopen(dossier, percept.their_changes[i])
            memory.announced[i] = UNKNOWN_TYPE  # as the players, who were told too, now think
        elif before.present and now.present:
            study(dossier, rules, before, now)


@compiled
def _watch_own_players(memory: CoachMind, percept: CoachPercept, rules: Rules) -> None:
    server, calls, first = rules.server, percept.calls, side_index(percept.side) * TEAM_SIZE
    interval = calls.mode == Mode.BEFORE_KICK_OFF
    for i in range(TEAM_SIZE):
        legs, kind = memory.legs[i], rules.types[percept.our_types[i]]
        before, now = memory.before.players[first + i], percept.snapshot.players[first + i]
        if not memory.kicked_off or (interval and calls.halves_played < server.nr_normal_halfs):
            refresh(legs, server)
        elif interval and calls.halves_played == server.nr_normal_halfs:
            legs.capacity = server.stamina_capacity
        elif before.present and now.present:
            tire(legs, server, kind, dash_power(server, kind, before, now))


@compiled
def _field_line_up(
    memory: CoachMind, percept: CoachPercept, rules: Rules, roles: Ints, orders: CoachOrders
) -> None:
    """Each player gets a type of his own as he arrives, so no order can clash with another."""
    if not memory.has_line_up:
        choose_line_up(rules, roles, percept.our_types, memory.uses, memory.line_up)
        memory.has_line_up = True
    for i in range(TEAM_SIZE):
        if percept.snapshot.players[side_index(percept.side) * TEAM_SIZE + i].present:
            orders.new_types[i], memory.line_up[i] = memory.line_up[i], KEEP


@compiled
def _note_kick_off(memory: CoachMind, percept: CoachPercept) -> None:
    """Only the types that start the match count as used."""
    memory.kicked_off = True
    for kind in range(MAX_PLAYER_TYPES):
        memory.uses[kind] = 0
    for kind in percept.our_types:
        memory.uses[kind] += 1


@compiled
def _play_stays_stopped(memory: CoachMind, percept: CoachPercept, server: ServerParams) -> bool:
    mode, snapshot = percept.calls.mode, percept.snapshot
    if memory.mode_age > SAFE_CYCLES:
        return False
    if not is_restart(mode):
        return mode in CLOCK_STOPPED
    for i in range(TEAM_SIZE):
        taker = snapshot.players[side_index(percept.calls.side) * TEAM_SIZE + i]
        if taker.present and length(taker.pos - snapshot.ball_pos) < _SAFE_DISTANCE:
            return False
    return not 0 <= server.drop_ball_time <= 2 * SAFE_CYCLES


@compiled
def _announce(memory: CoachMind, server: ServerParams, orders: CoachOrders) -> None:
    if memory.announcements == server.say_coach_cnt_max:
        return
    if server.say_coach_msg_size < ANNOUNCEMENT_LENGTH:
        return
    for i in range(TEAM_SIZE):
        orders.announce |= memory.announced[i] != memory.dossiers[i].verdict
        orders.opponent_types[i] = memory.announced[i] = memory.dossiers[i].verdict
    memory.announcements += orders.announce


@compiled
def _appoint_goalie(percept: CoachPercept, roles: Ints, orders: CoachOrders) -> None:
    """If the team has none: the back nearest to goal, who has been standing in for him."""
    chosen, least = TEAM_SIZE, 1e9
    for i in range(TEAM_SIZE):
        player = percept.snapshot.players[side_index(percept.side) * TEAM_SIZE + i]
        if player.present and player.goalie:
            return
        cost = length(player.pos - OUR_GOAL * percept.side) + 1e3 * (roles[i] > Role.SIDE_BACK)
        if player.present and cost < least:
            chosen, least = i, cost
    if chosen < TEAM_SIZE and _present(percept) >= FEWEST:
        orders.new_types[chosen] = GOALIE


@compiled
def _present(percept: CoachPercept) -> int:
    count = 0
    for i in range(TEAM_SIZE):
        count += percept.snapshot.players[side_index(percept.side) * TEAM_SIZE + i].present
    return count


@compiled
def coach_think(
    memory: CoachMind, percept: CoachPercept, rules: Rules, roles: Ints, orders: CoachOrders
) -> bool:
    """Call it on each cycle's snapshot. It rewrites `orders`, and says whether there are any."""
    orders.announce = False
    for i in range(TEAM_SIZE):
        orders.new_types[i] = KEEP
    calls = percept.calls
    memory.mode_age = memory.mode_age + 1 if calls.mode_changes == memory.mode_changes else 0
    memory.mode_changes = calls.mode_changes
    _watch_opponents(memory, percept, rules)
    _watch_own_players(memory, percept, rules)
    if percept.snapshot.time == 0:
        if calls.mode == Mode.BEFORE_KICK_OFF:
            _field_line_up(memory, percept, rules, roles, orders)
    elif not memory.kicked_off:
        _note_kick_off(memory, percept)
    elif _play_stays_stopped(memory, percept, rules.server):
        _announce(memory, rules.server, orders)
        if memory.substitutions < rules.player.subs_max:
            substitute(memory, percept, rules, roles, orders)
    in_play = calls.mode in (Mode.PLAY_ON, Mode.PENALTY_READY, Mode.PENALTY_TAKEN)
    if memory.kicked_off and not in_play and (memory.mode_age + 1) % _PATIENCE == 0:
        _appoint_goalie(percept, roles, orders)
    copy_record(memory.before, percept.snapshot)
    percept.snapshot.fresh = False
    return orders.announce or max(orders.new_types) != KEEP or min(orders.new_types) != KEEP
