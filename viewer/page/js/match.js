// The view of a match or a drill: puts the parts together, and redraws when something has moved.

import { $, sentence, setText } from "./dom.js";
import { Explainer } from "./explain.js";
import { KEYED, Orders, TOOLS } from "./orders.js";
import { Pitch } from "./pitch.js";
import { Playhead } from "./playhead.js";
import { Scene, teamNames } from "./scene.js";
import { Tape } from "./tape.js";
import { Teacher } from "./teach.js";
import { Transport } from "./transport.js";

export class MatchView {
  tape = new Tape();
  #pending = false;
  #drawnAt = null; // while the picture is moving

  constructor(link) {
    this.link = link;
    this.pitch = new Pitch($("match-pitch"));
    this.playhead = new Playhead(this.tape, link, () => this.#redraw());
    this.transport = new Transport(this.tape, this.playhead);
    this.explainer = new Explainer(this.pitch.layer("mind"), this.tape, link);
    this.explainer.onClose = () => this.#select(null);
    this.orders = new Orders(this.pitch, link, this.playhead);
    this.scene = new Scene(this.pitch, this.tape, (player) => this.#select(player));
    this.teacher = new Teacher(link);
  }

  update(state) {
    this.state = state;
    const anotherTape = this.tape.describe(state.tape);
    this.playhead.update(state, anotherTape);
    if (anotherTape) this.pitch.setGoalWidth(state.tape.goal_width);
    if (state.play) [this.orders, this.teacher].forEach((part) => part.update(state.play));
    this.#redraw();
  }

  addFrames(buffer) {
    this.tape.add(buffer);
    this.#redraw();
  }

  /** Each is the keys as the help shows them, what they do, and an action for each key. */
  get shortcuts() {
    const { playhead, transport, orders, link } = this;
    const stride = (event) => (event.shiftKey ? 50 : 1);
    const watching = [
      ["Space", "Play or pause", { " ": () => playhead.toggle() }],
      [
        "← →",
        "Step a cycle; with Shift, 50",
        {
          arrowleft: (e) => playhead.step(-stride(e)),
          arrowright: (e) => playhead.step(stride(e)),
        },
      ],
      [
        "↑ ↓",
        "Faster or slower",
        { arrowup: () => playhead.changeSpeed(1), arrowdown: () => playhead.changeSpeed(-1) },
      ],
      [
        "Home End",
        "The start, or the latest cycle",
        { home: () => playhead.seek(0), end: () => playhead.goLive() },
      ],
      [
        "G",
        "The next goal; with Shift, the one before",
        { g: (e) => transport.goToGoal(e.shiftKey ? -1 : 1) },
      ],
      ["Esc", "Deselect the player", { escape: () => this.#select(null) }],
    ];
    const each = (verbs, action) =>
      Object.fromEntries(Object.entries(verbs).map(([verb, key]) => [key, () => action(verb)]));
    const playing = [
      [
        "1 2 3",
        "A click dashes, dribbles or kicks",
        each(TOOLS, (verb) => orders.chooseTool(verb)),
      ],
      ["Shift-click", "Dribble to the point", {}],
      ["Right-click", "Kick toward the point", {}],
      ["S W A K", "Shoot, wait, auto, keep", each(KEYED, (verb) => orders.give(verb))],
      ["N", "A new trial or match", { n: () => link.tell("new") }],
    ];
    return this.state.play ? [...playing, ...watching] : watching;
  }

  #select(player) {
    this.explainer.select(player);
    this.#redraw();
  }

  #redraw() {
    if (!this.#pending) requestAnimationFrame((now) => this.#draw(now));
    this.#pending = true;
  }

  #draw(now) {
    const { playhead, state } = this;
    playhead.advance(Math.min((now - (this.#drawnAt ?? now)) / 1000, 1));
    this.#pending = false;
    this.#drawnAt = playhead.moving ? now : null;
    if (playhead.moving) this.#redraw();
    this.transport.draw(state);
    if (!this.tape.length) return;
    const roles = state.play?.roles ?? [];
    const { selected } = this.explainer;
    const tags = Object.fromEntries(
      roles.filter(({ name }) => isNaN(name)).map(({ player, name }) => [player, name]),
    );
    // Beliefs belong to whole cycles, so the truth beside them does not glide.
    const frame = this.scene.draw(selected === null ? playhead.position : playhead.frame, {
      selected,
      mine: this.orders.role?.player,
      tags,
    });
    this.orders.draw(frame, roles);
    this.explainer.follow(playhead.frame, [roles, state.live]);
    const banner = this.#banner(frame);
    setText($("banner"), banner);
    $("banner").hidden = !banner;
  }

  #banner({ mode }) {
    const { play, clock, live } = this.state;
    if (play && this.playhead.frame === this.playhead.last) {
      if (!live && play.result && play.bout === "trial")
        return `${sentence(play.result)} · press N for a new trial`;
      if (live && !clock.started && clock.paused) {
        return this.orders.role
          ? "Give a command, or press Space, to start"
          : "Take a role, or press Space to let the program play";
      }
    }
    const scorer = ["goal_l", "goal_r"].indexOf(mode);
    return scorer >= 0
      ? `Goal for ${teamNames(this.tape)[scorer]}`
      : mode === "time_over"
        ? "Full time"
        : "";
  }
}
