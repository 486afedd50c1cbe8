// A player's mind, in words and figures.

import { count, html, percent, words } from "./dom.js";
import { HEAT, valueRange } from "./overlay.js";
import { distance } from "./tape.js";

const MOST_OPTIONS = 6;
const DRIVERS = {
  brain: "its own choice",
  script: "the drill's script",
  person: "a person's order",
  trees: "trees learned from trials",
};

const point = ([x, y]) => `${Math.round(x)}, ${Math.round(y)}`;
const quiet = (text) => html("p", { class: "quiet" }, text);

function beliefs(mind, frame, player) {
  const { frame: sign, ball_lost: lost, mates, opponents } = mind.beliefs;
  const error = (believed, truth) =>
    `${distance(
      believed.map((metres) => sign * metres),
      truth,
    ).toFixed(2)} m`;
  const seen = mind.ball_age ? `, unseen for ${count(mind.ball_age, "cycle")}` : "";
  return quiet(
    `Its own place is out by ${error(mind.position, frame.players[player].at)}` +
      (lost
        ? ", and it has lost the ball. "
        : `, and the ball by ${error(mind.ball, frame.ball)}${seen}. `) +
      `It knows where to find ${count(mates.length + opponents.length, "other player")} (dashed rings).`,
  );
}

/** Places beyond the offside line, for one, all land on the same spots. */
const alike = (a, b) => a.reason === b.reason && distance(a.target, b.target) < 0.02;

function options(mind, onPoint) {
  const taken = mind.options.findIndex((option) => alike(option, mind));
  const ranked = mind.options
    .map((option, index) => ({ ...option, index }))
    .filter((option) => mind.options.findIndex((other) => alike(option, other)) === option.index)
    .sort((a, b) => b.value - a.value);
  const listed = ranked.filter(({ index }, rank) => rank < MOST_OPTIONS || index === taken);
  const risky = ranked.some(({ chance }) => chance < 1);
  const row = ({ index, reason, player, target, chance, value }) =>
    html(
      "tr",
      {
        class: index === taken && "taken",
        onpointerenter: () => onPoint(index),
        onpointerleave: () => onPoint(null),
      },
      [
        words(reason) + (player ? ` (${player})` : ""),
        point(target),
        risky && percent(chance),
        value.toFixed(3),
      ].map((text) => text && html("td", {}, text)),
    );
  return [
    html(
      "h3",
      {},
      listed.length < ranked.length ? `Best of ${ranked.length} options` : "Options weighed",
    ),
    html(
      "table",
      { id: "options" },
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          ["option", "target", risky && "chance", "value"].map(
            (text) => text && html("th", {}, text),
          ),
        ),
      ),
      html("tbody", {}, listed.map(row)),
    ),
  ];
}

function positioning({ weights, values }) {
  const most = Math.max(...Object.values(weights).map(Math.abs)) || 1;
  const [low, high] = values ? valueRange(values) : [];
  const scale = html("i", {
    class: "scale",
    style: { background: `linear-gradient(90deg, ${HEAT})` },
  });
  return [
    html("h3", {}, "AMMQL: where to stand"),
    values
      ? [
          Number.isFinite(low) &&
            html("div", { class: "row quiet" }, low.toFixed(3), scale, high.toFixed(3)),
          quiet("Each cell's value; the chosen one is outlined. The modules' weights:"),
        ]
      : quiet("It chooses only off the ball, in attack. The modules' weights:"),
    html(
      "div",
      { class: "weights" },
      Object.entries(weights).map(([name, weight]) => [
        html("span", {}, words(name)),
        html("i", { class: "meter", style: { "--share": percent(Math.abs(weight) / most) } }),
        html("span", {}, weight.toFixed(2)),
      ]),
    ),
  ];
}

const treePath = ({ tree, question, tests, verdict }, index) =>
  html(
    "details",
    { class: "path", open: index < 2 },
    html("summary", {}, `${words(tree)} tree`, question && `: ${question}`),
    html(
      "ol",
      {},
      tests.map((test) => html("li", {}, test)),
    ),
    html("b", {}, `→ ${verdict}`),
  );

/** Of many duels, the last are those that settled it. */
const trees = (steps) =>
  steps[0].question
    ? [html("h3", {}, "Path through the trees, last duel first"), steps.toReversed().map(treePath)]
    : [html("h3", {}, "Path through the trees"), steps.map(treePath)];

export const describeMind = (mind, frame, player, onPoint) => [
  html(
    "p",
    {},
    html("span", { class: "verdict" }, words(mind.reason)),
    html("span", { class: "quiet" }, ` · ${DRIVERS[mind.driver]}`),
  ),
  beliefs(mind, frame, player),
  mind.positioning?.values && positioning(mind.positioning),
  options(mind, onPoint),
  mind.trees.length > 0 && trees(mind.trees),
  mind.positioning && !mind.positioning.values && positioning(mind.positioning),
];
