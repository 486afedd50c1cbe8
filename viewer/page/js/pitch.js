// The grass, and the pieces that stand on it. Units are metres, with y down as on a monitor.

import { svg } from "./dom.js";

export const HALF_LENGTH = 52.5;
export const HALF_WIDTH = 34;
const FRAME = { x: -57.5, y: -38, width: 115, height: 76 };
const VIEW_BOX = Object.values(FRAME).join(" ");
const STRIPES = 14;
const NET = 2.4; // a goal's depth

export function markings() {
  const end = (transform) =>
    svg(
      "g",
      { transform },
      svg("path", { class: "lines", d: "M52.5-20.16H36v40.32h16.5M52.5-9.16H47v18.32h5.5" }),
      svg("path", { class: "lines", d: "M36-7.31a9.15 9.15 0 0 0 0 14.62" }),
      svg("path", { class: "lines", d: "M51.5-34a1 1 0 0 0 1 1M51.5 34a1 1 0 0 1 1-1" }),
      svg("circle", { class: "spot", cx: 41.5, r: 0.25 }),
    );
  return [
    svg("path", { class: "lines", d: "M-52.5-34h105v68h-105zM0-34v68" }),
    svg("circle", { class: "lines", r: 9.15 }),
    svg("circle", { class: "spot", r: 0.3 }),
    end(null),
    end("scale(-1 1)"),
  ];
}

function grass() {
  const size = { y: -HALF_WIDTH, width: (2 * HALF_LENGTH) / STRIPES, height: 2 * HALF_WIDTH };
  const stripe = (_, i) =>
    svg("rect", { class: "stripe light", x: (2 * i + 1) * size.width - HALF_LENGTH, ...size });
  return [
    svg("rect", { class: "surround", ...FRAME, rx: 1.6 }),
    svg("rect", { class: "stripe", ...size, x: -HALF_LENGTH, width: 2 * HALF_LENGTH }),
    Array.from({ length: STRIPES / 2 }, stripe),
    markings(),
    [HALF_LENGTH, -HALF_LENGTH - NET].map((x) => svg("rect", { class: "net", x, width: NET })),
  ];
}

export class Pitch {
  constructor(container) {
    this.container = container;
    this.action = svg("svg", { class: "action", viewBox: VIEW_BOX });
    container.append(
      svg("svg", { viewBox: VIEW_BOX, "aria-hidden": "true" }, grass()),
      this.action,
    );
    this.setGoalWidth(14.02);
  }

  setGoalWidth(width) {
    for (const net of this.container.querySelectorAll(".net")) {
      net.setAttribute("y", -width / 2);
      net.setAttribute("height", width);
    }
  }

  /** Later layers lie on top. Nothing in one shows beyond the grass. */
  layer(name) {
    return this.action.appendChild(svg("svg", { class: name, ...FRAME, viewBox: VIEW_BOX }));
  }

  pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.action.getScreenCTM().inverse(),
    );
    return [x, y];
  }

  covers([x, y]) {
    return Math.abs(x) <= -FRAME.x && Math.abs(y) <= -FRAME.y;
  }
}

export const place = (node, [x, y]) => node.setAttribute("transform", `translate(${x} ${y})`);

export const figure = (side, number) =>
  svg(
    "g",
    { class: `figure ${side}`, "data-shirt": number },
    svg(
      "g",
      { class: "sized" },
      svg("circle", { class: "halo", r: 1.95 }),
      svg("path", { class: "nose", d: "M1.8 0L.9-.7v1.4z" }),
      svg("circle", { class: "shirt", r: 1.2 }),
      svg("text", { class: "number", y: 0.48 }, String(number)),
      svg("rect", { class: "booking", x: 0.7, y: -1.9, width: 0.8, height: 1.1 }),
      svg("text", { class: "tag", y: -2.5 }),
    ),
  );

export const ball = (...extras) =>
  svg("g", { class: "ball" }, svg("g", { class: "sized" }, extras, svg("circle", { r: 0.62 })));

export const line = ([x1, y1], [x2, y2], attributes) =>
  svg("line", { x1, y1, x2, y2, ...attributes });

export function arrow(from, to) {
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  const head = svg("path", {
    d: "M0 0l-1.3-.6v1.2z",
    transform: `translate(${to}) rotate(${degrees})`,
  });
  return svg("g", { class: "arrow" }, line(from, to), head);
}
