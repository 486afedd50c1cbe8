// A player's mind, drawn over the truth.

import { setChildren, svg } from "./dom.js";
import { HALF_LENGTH, HALF_WIDTH, arrow, line, markings } from "./pitch.js";
import { FLAGS, TEAM_SIZE, distance, sideOf } from "./tape.js";

const CONE = 32; // metres drawn; sight itself has no limit
const GAP = 0.2; // between cells
export const HEAT = ["#0d1b2e", "#16435c", "#1f8a8a", "#8fe3b8"];

function heatColour(share) {
  const at = Math.min(share * (HEAT.length - 1), HEAT.length - 1.001);
  return `color-mix(in srgb, ${HEAT[Math.floor(at) + 1]} ${(100 * (at % 1)).toFixed(1)}%, ${HEAT[Math.floor(at)]})`;
}

export function valueRange(values) {
  const known = values.flat().filter((value) => value !== null);
  return [Math.min(...known), Math.max(...known)];
}

function heatMap({ values, cell }, sign) {
  const [low, high] = valueRange(values);
  const [width, height] = [(2 * HALF_LENGTH) / values.length, (2 * HALF_WIDTH) / values[0].length];
  const box = (column, row) => ({
    x: column * width - HALF_LENGTH + GAP / 2,
    y: row * height - HALF_WIDTH + GAP / 2,
    width: width - GAP,
    height: height - GAP,
    rx: 0.5,
  });
  const cells = values.map((rows, column) =>
    rows.map(
      (value, row) =>
        value !== null &&
        svg("rect", {
          class: "cell",
          ...box(column, row),
          style: { fill: heatColour((value - low) / (high - low || 1)) },
        }),
    ),
  );
  return svg(
    "g",
    { transform: `scale(${sign})` },
    cells,
    markings(),
    svg("rect", { class: "chosen-cell", ...box(...cell) }),
  );
}

function cone(at, face, angle) {
  const edge = (degrees) => [
    CONE * Math.cos((degrees * Math.PI) / 180),
    CONE * Math.sin((degrees * Math.PI) / 180),
  ];
  const d = `M0 0L${edge(-angle / 2)}A${CONE} ${CONE} 0 ${Number(angle > 180)} 1 ${edge(angle / 2)}z`;
  return svg("path", { class: "cone", d, transform: `translate(${at}) rotate(${face})` });
}

/** A dashed ring where something is thought to be, tied to where it is. It fades with age. */
function ghost({ believed, truth, radius, side = "", label = "", age = 0 }) {
  const [x, y] = believed;
  const apart = truth && distance(believed, truth) > 2;
  return svg(
    "g",
    { class: `ghost ${side}`, opacity: Math.max(1 - age / 40, 0.45) },
    truth && line(believed, truth),
    svg("circle", { cx: x, cy: y, r: radius }),
    apart && svg("text", { x, y: y + 0.4 }, label),
  );
}

function ghosts(mind, frame, player, seen) {
  const ours = player < TEAM_SIZE ? 0 : TEAM_SIZE;
  const team = (known, first) =>
    known.map(({ number, position, age }) => {
      const { at, flags } = frame.players[first + number - 1];
      const truth = flags & FLAGS.present ? at : null;
      return ghost({
        believed: seen(position),
        truth,
        radius: 1.5,
        side: sideOf(first),
        label: String(number),
        age,
      });
    });
  const [offside] = seen([mind.beliefs.offside_line, 0]);
  return [
    line([offside, -HALF_WIDTH], [offside, HALF_WIDTH], { class: "offside" }),
    team([{ number: mind.player, position: mind.position, age: 0 }, ...mind.beliefs.mates], ours),
    team(mind.beliefs.opponents, TEAM_SIZE - ours),
    !mind.beliefs.ball_lost &&
      ghost({ believed: seen(mind.ball), truth: frame.ball, radius: 0.95 }),
  ];
}

function options(mind, seen) {
  const from = seen(mind.position);
  const places = mind.positioning?.values;
  const weighed = mind.options.map(({ target }, index) => {
    const [cx, cy] = seen(target);
    return svg(
      "g",
      { class: "option", "data-option": index },
      !places && line(from, [cx, cy]),
      svg("circle", { cx, cy, r: 0.28 }),
    );
  });
  return [weighed, distance(mind.position, mind.target) > 1.5 && arrow(from, seen(mind.target))];
}

/** `shown` is the set of the layers' names. */
export function drawMind(layer, mind, frame, player, shown) {
  const sign = mind.beliefs.frame;
  const seen = (point) => point.map((metres) => sign * metres);
  const face = mind.beliefs.face + (sign < 0 ? 180 : 0);
  setChildren(
    layer,
    shown.has("Values") && mind.positioning?.values && heatMap(mind.positioning, sign),
    shown.has("View") && cone(seen(mind.position), face, mind.beliefs.view_angle),
    shown.has("Beliefs") && ghosts(mind, frame, player, seen),
    shown.has("Options") && options(mind, seen),
  );
}
