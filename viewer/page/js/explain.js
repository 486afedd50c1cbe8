// The selected player: asks the program what it had in mind, and shows the answer.

import { describeMind } from "./decision.js";
import { $, html, sentence, setChildren, setPressed } from "./dom.js";
import { inTurn } from "./link.js";
import { drawMind } from "./overlay.js";
import { teamNames } from "./scene.js";
import { TEAM_SIZE, shirtOf, sideOf } from "./tape.js";

const LAYERS = ["Beliefs", "View", "Options", "Values"];
const HINT = "Select a player to see what it believed, and why it acted as it did.";

export class Explainer {
  selected = null;
  #shown = new Set(LAYERS);
  #body = html("div", { id: "decision" });
  #frame = 0;
  #asked = "";

  constructor(layer, tape, link) {
    Object.assign(this, { layer, tape, link });
    this.select(null);
  }

  /** Selecting a player again lets it go. */
  select(player) {
    this.selected = player === this.selected ? null : player;
    this.#asked = "";
    this.#say("Playing the match again up to here…");
    setChildren(
      $("explain"),
      this.selected === null ? html("p", { class: "quiet" }, HINT) : this.#panel(player),
    );
  }

  #panel(player) {
    const toggle = (name) =>
      html(
        "button",
        {
          "aria-pressed": String(this.#shown.has(name)),
          onclick: ({ target }) => {
            if (!this.#shown.delete(name)) this.#shown.add(name);
            setPressed(target, this.#shown.has(name));
            this.#ask();
          },
        },
        name,
      );
    return [
      html(
        "h2",
        { class: sideOf(player) },
        html("span", { class: "badge" }, String(shirtOf(player))),
        teamNames(this.tape)[Math.floor(player / TEAM_SIZE)],
        html(
          "button",
          { "aria-label": "Deselect", title: "Deselect (Esc)", onclick: () => this.onClose() },
          "×",
        ),
      ),
      html("div", { class: "layers" }, LAYERS.map(toggle)),
      this.#body,
    ];
  }

  /** `circumstances` is whatever else could change the answer. */
  follow(frame, circumstances) {
    const question = JSON.stringify([this.tape.about.serial, frame, circumstances]);
    if (this.selected === null || question === this.#asked) return;
    [this.#frame, this.#asked] = [frame, question];
    this.#ask();
  }

  #ask = inTurn(async () => {
    const [player, frame, { serial }] = [this.selected, this.#frame, this.tape.about];
    if (player === null) return;
    const mind = await this.link.ask("explain", { frame, player }).catch((error) => error);
    if (player !== this.selected || serial !== this.tape.about.serial) return;
    if (mind instanceof Error) return this.#say(`${sentence(mind.message)}.`);
    const truth = this.tape.frame(frame);
    drawMind(this.layer, mind, truth, player, this.#shown);
    setChildren(
      this.#body,
      describeMind(mind, truth, player, (index) => this.#point(index)),
    );
    this.#body.dataset.cycle = truth.time;
  });

  #say(text) {
    setChildren(this.layer);
    setChildren(this.#body, html("p", { class: "quiet" }, text));
  }

  #point(index) {
    for (const option of this.layer.querySelectorAll(".option")) {
      option.classList.toggle("pointed", option.dataset.option === String(index));
    }
  }
}
