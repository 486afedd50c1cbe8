// A person's role: the mouse and the keys that command it, and the order shown on the pitch.

import { $, html, setChildren, setPressed, words } from "./dom.js";
import { arrow } from "./pitch.js";

export const TOOLS = { dash: "1", dribble: "2", kick: "3" };
export const KEYED = { shoot: "s", wait: "w", auto: "a", keep: "k" };
const TIPS = {
  dash: "Click a point to run there",
  dribble: "Click a point to take the ball there; or Shift-click",
  kick: "Click a point to kick toward it; or right-click",
  shoot: "Shoot at the side that is clearest of the goalie",
  wait: "Stand and watch the ball",
  auto: "Fetch the ball and dribble toward goal",
  keep: "Shield the ball",
};

export class Orders {
  role = null; // this tab's
  #tool = "dash";
  #buttons = {};

  constructor(pitch, link, playhead) {
    Object.assign(this, { pitch, link, playhead, layer: pitch.layer("orders") });
    const button = (verb, key, onclick) =>
      (this.#buttons[verb] = html(
        "button",
        { title: TIPS[verb], onclick },
        words(verb),
        html("kbd", {}, key.toUpperCase()),
      ));
    const group = (label, buttons) =>
      html("div", { class: "bar" }, html("span", { class: "quiet" }, label), buttons);
    setChildren(
      $("orders"),
      group(
        "Click to",
        Object.entries(TOOLS).map(([verb, key]) => button(verb, key, () => this.chooseTool(verb))),
      ),
      group(
        "or",
        Object.entries(KEYED).map(([verb, key]) => button(verb, key, () => this.give(verb))),
      ),
    );
    // On the press, not the release, which would cost a cycle.
    pitch.container.onpointerdown = (event) => this.#click(event);
    pitch.container.oncontextmenu = (event) => this.role && event.preventDefault();
  }

  update(play) {
    this.role = (!play.imitating && play.roles.find(({ tab }) => tab === this.link.tab)) || null;
    $("orders").hidden = false;
    this.pitch.container.classList.toggle("ordering", Boolean(this.role));
    for (const [verb, button] of Object.entries(this.#buttons)) {
      button.disabled = !this.role;
      setPressed(
        button,
        Boolean(this.role) && verb === (verb in TOOLS ? this.#tool : this.role.order?.verb),
      );
    }
  }

  chooseTool(verb) {
    this.#tool = verb;
    for (const tool of Object.keys(TOOLS)) setPressed(this.#buttons[tool], tool === verb);
  }

  give(verb, point = null) {
    this.link.tell("order", { verb, point });
    if (!this.playhead.following) this.playhead.goLive();
  }

  #click(event) {
    const point = this.pitch.pointOf(event);
    if (!this.role || !this.pitch.covers(point)) return;
    event.preventDefault();
    this.give(
      event.button === 2 ? "kick" : event.button === 1 || event.shiftKey ? "dribble" : this.#tool,
      point,
    );
  }

  draw(frame, roles) {
    const aimed = this.playhead.following ? roles.filter(({ order }) => order?.point) : [];
    setChildren(
      this.layer,
      aimed.map(({ player, order }) => arrow(frame.players[player].at, order.point)),
    );
  }
}
