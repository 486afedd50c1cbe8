// The frames so far, laid out as viewer/tape.py writes them.

export const TEAM_SIZE = 11;
export const PLAYERS = 2 * TEAM_SIZE;
export const sideOf = (player) => (player < TEAM_SIZE ? "left" : "right");
export const shirtOf = (player) => (player % TEAM_SIZE) + 1;
export const FLAGS = {
  present: 0x1,
  kick: 0x2,
  goalie: 0x8,
  down: 0x21000,
  yellow: 0x40000,
  red: 0x80000,
};

const HEAD = 8;
const COLUMNS = 6;
const WIDTH = HEAD + PLAYERS * COLUMNS;
const JUMP = 4; // metres in a cycle, beyond which something was put there

export class Tape {
  about = null;
  length = 0;
  goals = []; // each a frame and a side
  #numbers = new Float32Array(0);

  /** Whether this is another tape than before. */
  describe(about) {
    const another = about.serial !== this.about?.serial;
    this.about = about;
    if (another) Object.assign(this, { length: 0, goals: [] });
    return another;
  }

  add(buffer) {
    const added = new Float32Array(buffer);
    const first = this.length;
    this.length += added.length / WIDTH;
    if (this.length * WIDTH > this.#numbers.length) {
      const old = this.#numbers;
      this.#numbers = new Float32Array(2 * this.length * WIDTH);
      this.#numbers.set(old);
    }
    this.#numbers.set(added, first * WIDTH);
    for (let frame = Math.max(first, 1); frame < this.length; frame++) {
      ["left", "right"].forEach((side, end) => {
        const at = frame * WIDTH + 2 + end;
        if (this.#numbers[at] > this.#numbers[at - WIDTH]) this.goals.push({ frame, side });
      });
    }
  }

  frame(index) {
    const row = this.#numbers.subarray(index * WIDTH, (index + 1) * WIDTH);
    const players = Array.from({ length: PLAYERS }, (_, player) => {
      const [x, y, body, neck, stamina, flags] = row.subarray(HEAD + player * COLUMNS);
      return { at: [x, y], body, neck, stamina, flags };
    });
    const [time, mode] = row;
    const pair = (at) => [row[at], row[at + 1]];
    return {
      time,
      mode: this.about.modes[mode],
      goals: pair(2),
      penalties: pair(4),
      ball: pair(6),
      players,
    };
  }

  /** A position between two frames moves everything part of the way. */
  between(position) {
    const [from, to] = [this.frame(Math.floor(position)), this.frame(Math.ceil(position))];
    const part = position % 1;
    to.ball = blend(from.ball, to.ball, part);
    to.players.forEach(
      (player, index) => (player.at = blend(from.players[index].at, player.at, part)),
    );
    return to;
  }

  /** Where the ball has just been, latest first. */
  trail(index, frames) {
    const ball = (frame) => [this.#numbers[frame * WIDTH + 6], this.#numbers[frame * WIDTH + 7]];
    const points = [ball(index)];
    for (let frame = index - 1; frame >= Math.max(index - frames, 0); frame--) {
      if (distance(ball(frame), points.at(-1)) > JUMP) break;
      points.push(ball(frame));
    }
    return points;
  }
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

const blend = (from, to, part) =>
  distance(from, to) > JUMP ? from : from.map((value, axis) => value + part * (to[axis] - value));
