// Which frame is shown. At the end of a live tape it follows, and the controls steer the match.

import { clamp, toast } from "./dom.js";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const FRAMES_A_SECOND = 10;

export class Playhead {
  position = 0;
  following = false;
  #running = false;
  #ownSpeed = 1;
  #state = null;

  constructor(tape, link, onMove) {
    Object.assign(this, { tape, link, onMove });
  }

  get last() {
    return Math.max(this.tape.length - 1, 0);
  }
  get frame() {
    return Math.ceil(this.position);
  }
  get clock() {
    return this.#state.clock;
  }
  get speed() {
    return this.clock?.speed ?? this.#ownSpeed;
  }
  get playing() {
    return this.following ? this.#state.live && !this.clock?.paused : this.#running;
  }
  get moving() {
    return (this.following || this.#running) && this.position < this.last;
  }

  update(state, anotherTape) {
    this.#state = state;
    if (!anotherTape) return;
    this.position = 0;
    this.following = state.kind !== "log";
    this.#running = !this.following;
  }

  advance(seconds) {
    if (!this.following && !this.#running) return;
    const earliest = this.following ? this.last - 1 : 0;
    this.position = clamp(
      this.position + seconds * FRAMES_A_SECOND * this.speed,
      earliest,
      this.last,
    );
    if (this.following && !this.playing) this.position = this.last;
    if (!this.following && this.tape.length && this.position === this.last) this.#reachEnd();
  }

  #reachEnd() {
    if (!this.#state.live) this.#running = false;
    else if (this.#state.kind !== "log") this.goLive();
  }

  goLive() {
    this.following = this.#state.kind !== "log";
    this.position = this.last;
    if (this.#running && this.clock?.paused) this.link.tell("pause", { paused: false });
    this.#running = false;
    this.onMove();
  }

  toggle() {
    if (this.following && this.clock && this.#state.live) {
      return this.link.tell("pause", { paused: !this.clock.paused });
    }
    const run = !this.playing;
    this.seek(run && !this.#state.live && this.frame === this.last ? 0 : this.frame);
    this.#running = run;
  }

  seek(frame) {
    if (this.following) {
      this.#running = this.playing;
      if (this.playing && this.clock?.can_pause) this.link.tell("pause", { paused: true });
    }
    this.following = false;
    this.position = clamp(frame, 0, this.last);
    this.onMove();
  }

  step(frames) {
    const beyond = frames > 0 && this.frame === this.last && this.#state.live && this.clock;
    if (!beyond) this.seek(this.frame + frames);
    this.#running = false;
    if (!beyond) return;
    this.following = true;
    this.link.tell("step");
  }

  setSpeed(speed) {
    if (!this.clock) this.#ownSpeed = speed;
    else if (speed < this.clock.slowest) toast("the server would not wait that long");
    else this.link.tell("speed", { speed });
    this.onMove();
  }

  changeSpeed(steps) {
    this.setSpeed(SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)]);
  }
}
