// One frame: on the pitch, on the scoreboard, and in the two rows of shirts.

import { $, html, percent, setChildren, setPressed, setText, svg, words } from "./dom.js";
import { ball, figure, place } from "./pitch.js";
import { FLAGS, PLAYERS, TEAM_SIZE, shirtOf, sideOf } from "./tape.js";

const TRAIL = 12; // frames
const TIRED = 0.35; // of full stamina

export class Scene {
  #ball = ball();
  #trail = svg("polyline", { class: "trail" });
  #figures = [];
  #chips = [];

  constructor(pitch, tape, onSelect) {
    this.tape = tape;
    for (let player = 0; player < PLAYERS; player++) {
      const onclick = () => onSelect(player);
      this.#figures.push(Object.assign(figure(sideOf(player), shirtOf(player)), { onclick }));
      this.#chips.push(
        html(
          "button",
          { class: "chip", onclick },
          String(shirtOf(player)),
          html("i", { class: "meter" }),
        ),
      );
    }
    pitch.layer("pieces").append(this.#trail, ...this.#figures, this.#ball);
    setChildren(
      $("squads"),
      html("h2", {}, "Players", html("small", {}, "stamina and cards")),
      html("div", { class: "squad left" }, this.#chips.slice(0, TEAM_SIZE)),
      html("div", { class: "squad right" }, this.#chips.slice(TEAM_SIZE)),
    );
  }

  /** `marks` has the `selected` player, the person's own (`mine`), and `tags` by player. */
  draw(position, marks) {
    const frame = this.tape.between(position);
    place(this.#ball, frame.ball);
    this.#trail.setAttribute(
      "points",
      [frame.ball, ...this.tape.trail(Math.floor(position), TRAIL)].join(" "),
    );
    frame.players.forEach((player, index) => {
      this.#drawFigure(index, player, marks);
      this.#drawChip(index, player, marks);
    });
    const foremost = this.#figures[marks.selected ?? marks.mine];
    if (foremost && foremost.nextSibling !== this.#ball) this.#ball.before(foremost);
    this.#drawScoreboard(frame);
    return frame;
  }

  #drawFigure(index, { at, body, flags }, { selected, mine, tags }) {
    const node = this.#figures[index];
    node.style.display = flags & FLAGS.present ? "" : "none";
    place(node, at);
    node.querySelector(".nose").setAttribute("transform", `rotate(${body})`);
    setText(node.querySelector(".tag"), tags[index] ?? "");
    const classes = {
      goalie: flags & FLAGS.goalie,
      kicking: flags & FLAGS.kick,
      down: flags & FLAGS.down,
      booked: flags & FLAGS.yellow,
      selected: index === selected,
      mine: index === mine,
    };
    for (const [name, on] of Object.entries(classes)) node.classList.toggle(name, Boolean(on));
  }

  #drawChip(index, { stamina, flags }, { selected }) {
    const chip = this.#chips[index];
    const share = stamina / this.tape.about.stamina_max;
    chip.disabled = !(flags & FLAGS.present);
    chip.title = `Stamina ${Math.round(stamina)}`;
    setPressed(chip, index === selected);
    chip.classList.toggle("yellow", Boolean(flags & FLAGS.yellow));
    chip.classList.toggle("red", Boolean(flags & FLAGS.red));
    chip.lastChild.style.setProperty("--share", percent(share));
    chip.lastChild.classList.toggle("low", share < TIRED);
  }

  #drawScoreboard({ time, mode, goals, penalties }) {
    const names = teamNames(this.tape);
    const seconds = Math.floor(time / 10);
    const shootOut =
      penalties.some(Boolean) || mode.startsWith("penalty_") ? ` (${penalties.join("–")})` : "";
    const [, call, end] = mode.match(/^(.*?)(?:_([lr]))?$/s);
    setText($("left-name"), names[0]);
    setText($("right-name"), names[1]);
    setText($("score"), goals.join(" – ") + shootOut);
    setText(
      $("clock"),
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} · cycle ${time}`,
    );
    setText($("mode"), words(call) + (end ? ` · ${names["lr".indexOf(end)]}` : ""));
  }
}

export const teamNames = (tape) =>
  tape.about.teams.map((name) => (name === "null" ? "No team" : name));
