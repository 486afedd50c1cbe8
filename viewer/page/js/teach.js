// The three steps beside the pitch: take a role, keep trials, and learn from them.

import { $, count, html, openSheet, percent, setChildren, setText, whenChanged } from "./dom.js";

export class Teacher {
  #learning = false;

  constructor(link) {
    this.link = link;
    $("new-trial").onclick = () => link.tell("new");
    $("imitate").onclick = () => link.tell("imitate");
    $("learn").onclick = () => this.#learn();
  }

  update(play) {
    this.play = play;
    for (const card of document.querySelectorAll(".teach")) card.hidden = false;
    const kept = play.trials.filter((trial) => trial.kept).length;
    const seated = play.roles.some(({ tab }) => tab === this.link.tab);
    setText($("new-trial"), `New ${play.bout}`);
    setText(
      $("role-hint"),
      seated ? "Press your role again to hand it back." : "A second tab can take another role.",
    );
    setText($("kept-count"), play.trials.length ? `${kept} of ${play.trials.length}` : "");
    setText($("folder"), `Each is saved in ${play.folder} as it ends.`);
    setText($("learn"), this.#learning ? "Learning…" : "Learn");
    $("learn").disabled = this.#learning || !kept;
    $("imitate").disabled = !play.learned;
    this.#drawRoles(play.roles.map(({ name, tab, by_trees }) => ({ name, tab, by_trees })));
    this.#drawTrials(play.trials);
    this.#drawLearned(play.learned);
  }

  async #learn() {
    this.#learning = true;
    this.update(this.play);
    await this.link.tell("learn", { hierarchy: $("hierarchy").checked });
    this.#learning = false;
    this.update(this.play);
    $("learned").scrollIntoView({ block: "nearest" });
  }

  #drawRoles = whenChanged((roles) =>
    setChildren(
      $("roles"),
      roles.map(({ name, tab, by_trees }) => {
        const mine = tab === this.link.tab;
        const onclick = () => this.link.tell("take", { role: mine ? null : name });
        const who = by_trees ? "trees" : mine ? "you" : tab ? "other tab" : "program";
        return html(
          "button",
          {
            "aria-pressed": String(mine),
            disabled: Boolean(tab) && !mine,
            "data-role": name,
            onclick,
          },
          name,
          html("small", {}, who),
        );
      }),
    ),
  );

  #drawTrials = whenChanged((trials) =>
    setChildren(
      $("trials"),
      trials.toReversed().map(({ name, outcome, rows, people, kept }) => {
        const onchange = async ({ target }) => {
          if ((await this.link.tell("keep", { name, kept: target.checked })) === undefined)
            target.checked = kept;
        };
        return html(
          "li",
          {},
          html(
            "label",
            { title: name },
            html("input", { type: "checkbox", checked: kept, onchange }),
            name.replace(/^trial-0*(?=\d)|\.npz$/g, ""),
            html("span", { class: outcome === "success" ? "outcome success" : "outcome" }, outcome),
            html(
              "span",
              { class: "quiet" },
              `${people.join(", ") || "program"} · ${count(rows, "row")}`,
            ),
          ),
        );
      }),
    ),
  );

  #drawLearned = whenChanged((learned) =>
    setChildren(
      $("learned"),
      learned && [
        learned.roles.map(({ name, rows, nodes, sources }) =>
          html(
            "div",
            { class: "row" },
            html("b", {}, name),
            html(
              "span",
              { class: "quiet" },
              `${count(nodes, "node")} from ${count(rows, "row")} (${sources.join(", ")})`,
            ),
            html("button", { onclick: () => this.#showRules(name) }, "Rules"),
          ),
        ),
        learned.report && html("p", {}, describeReport(learned.report)),
        html("p", { class: "quiet" }, `Saved as ${learned.path}`),
      ],
    ),
  );

  async #showRules(role) {
    const rules = await this.link.tell("rules", { role });
    if (rules) openSheet(`The rules of ${role}`, html("pre", {}, rules));
  }
}

function describeReport({ trials, outcomes }) {
  const [name, { trials: times, interval }] =
    Object.entries(outcomes).find(([key]) => key === "success") ?? Object.entries(outcomes)[0];
  return `On their own: ${name} in ${times} of ${trials} fresh trials (95% interval ${interval.map(percent).join(" to ")}).`;
}
