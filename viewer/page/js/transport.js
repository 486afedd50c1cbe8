// The buttons and the timeline under the pitch.

import { $, html, setChildren, setPressed, whenChanged } from "./dom.js";
import { SPEEDS } from "./playhead.js";

const BUILD_UP = 50; // frames that are shown before a goal

export class Transport {
  constructor(tape, playhead) {
    Object.assign(this, { tape, playhead });
    $("toggle").onclick = () => playhead.toggle();
    $("back").onclick = () => playhead.step(-1);
    $("forward").onclick = () => playhead.step(1);
    $("live").onclick = () => playhead.goLive();
    $("seek").oninput = () => playhead.seek($("seek").valueAsNumber);
    $("speed").onchange = () => {
      playhead.setSpeed(Number($("speed").value));
      $("speed").blur(); // or the arrow keys would stay with it
    };
    setChildren(
      $("speed"),
      SPEEDS.map((speed) => html("option", { value: speed }, `${speed}×`)),
    );
  }

  goToGoal(direction) {
    const starts = this.tape.goals.map(({ frame }) => Math.max(frame - BUILD_UP, 0));
    const now = this.playhead.frame;
    const start =
      direction > 0 ? starts.find((s) => s > now) : starts.findLast((s) => s < now - 10);
    if (start !== undefined) this.playhead.seek(start);
  }

  draw(state) {
    const { playhead, tape } = this;
    const end = Math.max(playhead.last, state.live ? tape.about.cycles : 0, 1);
    Object.assign($("seek"), { max: end, value: playhead.frame });
    $("seek").style.setProperty("--played", `${(100 * playhead.frame) / end}%`);
    $("seek").style.setProperty("--ready", `${(100 * playhead.last) / end}%`);
    $("toggle").setAttribute("aria-label", playhead.playing ? "Pause" : "Play");
    $("live").hidden = !state.live || state.kind === "log";
    setPressed($("live"), playhead.following);
    if (Number($("speed").value) !== playhead.speed) $("speed").value = playhead.speed;
    this.#markGoals(
      tape.goals.map((goal) => ({ ...goal, left: ((100 * goal.frame) / end).toFixed(1) })),
    );
  }

  #markGoals = whenChanged((goals) => {
    const marks = goals.map(({ frame, side, left }) => {
      const { goals: score, time } = this.tape.frame(frame);
      const title = `Goal: ${score.join("–")} in cycle ${time}`;
      const onclick = () => this.playhead.seek(frame - BUILD_UP);
      return html("button", {
        class: side,
        title,
        "aria-label": title,
        onclick,
        style: { left: `${left}%` },
      });
    });
    setChildren($("goals"), marks);
  });
}
