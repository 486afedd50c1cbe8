// The formation editor. The program holds the formation, and blends it as the players would.

import {
  $,
  clamp,
  html,
  setChildren,
  setPressed,
  setText,
  svg,
  whenChanged,
  words,
} from "./dom.js";
import { inTurn } from "./link.js";
import { HALF_LENGTH, HALF_WIDTH, Pitch, ball, figure, place } from "./pitch.js";
import { TEAM_SIZE, distance } from "./tape.js";

const SNAP = 1.8; // metres within which the ball jumps onto a sample

const onPitch = ([x, y]) =>
  [clamp(x, -HALF_LENGTH, HALF_LENGTH), clamp(y, -HALF_WIDTH, HALF_WIDTH)].map(
    (metres) => Math.round(10 * metres) / 10,
  );

export class FormationView {
  #phase = "attack";
  #ballAt = [0, 0];
  #samples = [];
  #held = null; // the figure being dragged
  #ball = ball(svg("circle", { class: "grip", r: 1.5 }));
  #figures = Array.from({ length: TEAM_SIZE }, (_, index) => figure("left", index + 1));

  constructor(link) {
    this.link = link;
    this.pitch = new Pitch($("formation-pitch"));
    this.mesh = this.pitch.layer("samples");
    this.pitch.layer("pieces").append(this.#ball, ...this.#figures);
    this.pitch.action.onpointerdown = (event) => this.#grab(event);
    $("undo").onclick = () => link.tell("undo");
    $("redo").onclick = () => link.tell("redo");
    $("remove-sample").onclick = () => link.tell("remove_sample", this.#where);
    $("save").onclick = () => this.#save();
    $("download").onclick = () => this.#download();
  }

  get #where() {
    return { phase: this.#phase, ball: this.#ballAt };
  }

  get shortcuts() {
    return [
      [
        "Ctrl+Z",
        "Undo; with Shift, redo",
        { "ctrl+z": (event) => this.link.tell(event.shiftKey ? "redo" : "undo") },
      ],
      ["Ctrl+S", "Save", { "ctrl+s": () => this.#save() }],
      ["Delete", "Remove the sample under the ball", { delete: () => $("remove-sample").click() }],
    ];
  }

  update = whenChanged((state) => {
    this.state = state;
    setText($("formation-name"), state.name);
    setText(
      $("save-state"),
      state.unsaved
        ? `Unsaved changes, for ${state.out}`
        : state.saved
          ? `Saved as ${state.out}`
          : `Saves as ${state.out}`,
    );
    $("undo").disabled = !state.can_undo;
    $("redo").disabled = !state.can_redo;
    this.#drawRoles();
    this.#choosePhase(this.#phase);
  });

  #drawRoles() {
    const { roles, role_names: names } = this.state;
    setChildren(
      $("shirts"),
      roles.map((role, index) => {
        this.#figures[index].classList.toggle("goalie", role === "goalie");
        const onchange = ({ target }) =>
          this.link
            .tell("give_role", { number: index + 1, role: target.value })
            .then(() => this.#drawRoles());
        return [
          html("span", { class: "badge left" }, String(index + 1)),
          html(
            "select",
            { "aria-label": `Role of ${index + 1}`, onchange },
            names.map((name) =>
              html("option", { value: name, selected: name === role }, words(name)),
            ),
          ),
        ];
      }),
    );
  }

  #choosePhase(phase) {
    const { phases, mirrored } = this.state;
    this.#phase = phase;
    setChildren(
      $("phases"),
      Object.entries(phases).map(([name, lender]) => {
        const button = html(
          "button",
          { class: lender && "borrowed", onclick: () => this.#choosePhase(name) },
          words(name),
        );
        setPressed(button, name === phase);
        return button;
      }),
    );
    const borrowed = phases[phase]
      ? `This phase follows “${words(phases[phase])}” until you change it. `
      : "";
    setText(
      $("formation-notes"),
      borrowed + (mirrored ? "The wings are mirrored, so a change on one is made on both." : ""),
    );
    this.#refresh();
  }

  #refresh = inTurn(async () => {
    const where = this.#where;
    const shape = await this.link.tell("shape", where);
    if (!shape) return;
    const isHere = (sample) => distance(sample, where.ball) < 0.001;
    const onSample = shape.samples.some(isHere);
    this.#samples = shape.samples;
    place(this.#ball, this.#ballAt);
    this.#figures.forEach(
      (node, index) => node !== this.#held && place(node, shape.players[index]),
    );
    setChildren(
      this.mesh,
      svg("path", {
        class: "mesh",
        d: shape.triangles
          .map((corners) => `M${corners.map((c) => shape.samples[c]).join("L")}z`)
          .join(""),
      }),
      shape.samples.map((at) =>
        svg("circle", {
          class: isHere(at) ? "sample here" : "sample",
          cx: at[0],
          cy: at[1],
          r: isHere(at) ? 1.1 : 0.45,
        }),
      ),
    );
    setText(
      $("sample-state"),
      `Ball at ${where.ball.join(", ")}: ${onSample ? "a sample" : "blended from the samples around it"}`,
    );
    $("remove-sample").disabled = !onSample;
  });

  /** A press anywhere but on a player takes the ball there. */
  #grab(press) {
    const { action } = this.pitch;
    if (press.button !== 0 || !this.pitch.covers(this.pitch.pointOf(press))) return;
    this.#held = press.target.closest(".figure");
    let dropAt = null;
    action.setPointerCapture(press.pointerId);
    action.onpointermove = (event) => {
      if (this.#held) place(this.#held, (dropAt = onPitch(this.pitch.pointOf(event))));
      else this.#moveBall(event);
    };
    action.onlostpointercapture = async () => {
      const number = Number(this.#held?.dataset.shirt);
      action.onpointermove = this.#held = null;
      if (dropAt) await this.link.tell("move_player", { ...this.#where, number, to: dropAt });
      this.#refresh();
    };
    if (!this.#held) this.#moveBall(press);
  }

  #moveBall(event) {
    const point = onPitch(this.pitch.pointOf(event));
    const [nearest] = this.#samples.toSorted((a, b) => distance(a, point) - distance(b, point));
    this.#ballAt = nearest && distance(nearest, point) < SNAP ? nearest : point;
    place(this.#ball, this.#ballAt);
    this.#refresh();
  }

  async #save() {
    const exists = (await this.link.tell("save")) === false;
    if (exists && confirm(`Replace ${this.state.out}? Comments in it are not kept.`))
      this.link.tell("save", { replace: true });
  }

  async #download() {
    const text = await this.link.tell("yaml");
    if (!text) return;
    const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
    html("a", { href, download: "formation.yaml" }).click();
    URL.revokeObjectURL(href);
  }
}
