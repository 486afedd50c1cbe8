// The one connection to the program: it sends states and frames, and answers requests.

import { toast } from "./dom.js";

export class Link {
  tab = null;
  #waiting = new Map();
  #lastId = 0;
  #socket = new WebSocket(`ws://${location.host}/socket`);

  constructor({ onState, onFrames, onClose }) {
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onclose = onClose;
    this.#socket.onmessage = ({ data }) => {
      if (typeof data !== "string") return onFrames(data);
      const message = JSON.parse(data);
      if (message.state) onState(message.state);
      else if (message.tab) this.tab = message.tab;
      else this.#settle(message);
    };
    // A page that the browser keeps for its Back button must not keep a player.
    addEventListener("pagehide", () => this.#socket.close());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /** Rejects with the program's message. */
  ask(request, parameters = {}) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new Error("the program has stopped");
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.#socket.send(JSON.stringify({ id: this.#lastId, do: request, arguments: parameters }));
    });
  }

  /** As `ask`, but a refusal is shown to the person and gives undefined. */
  tell(request, parameters) {
    return this.ask(request, parameters).catch((error) => toast(error.message));
  }

  #settle({ id, result, error }) {
    const { resolve, reject } = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) reject(new Error(error));
    else resolve(result);
  }
}

/** Runs one job at a time. Calls that come meanwhile merge into one more run. */
export function inTurn(job) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await job();
      }
    } finally {
      running = false;
    }
  };
}
