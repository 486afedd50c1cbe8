// Joins the program to the two views, and gives the keyboard to the one that is showing.

import { $, html, openSheet, sentence, setPressed, setText } from "./dom.js";
import { FormationView } from "./formation.js";
import { Link } from "./link.js";
import { MatchView } from "./match.js";

const link = new Link({
  onState,
  onFrames: (buffer) => views.match.addFrames(buffer),
  onClose: () => showNotice("the program has stopped. What is loaded can still be replayed."),
});
const views = { match: new MatchView(link), formation: new FormationView(link) };
let current = null;

function show(name) {
  current = views[name];
  for (const other of Object.keys(views)) {
    $(other).hidden = other !== name;
    setPressed($(`show-${other}`), other === name);
  }
}

function showNotice(text) {
  setText($("notice"), sentence(text));
  $("notice").hidden = !text;
}

function onState(state) {
  const hasMatch = state.kind !== "none";
  document.title = hasMatch ? `${state.title} · Regista` : "Formation · Regista";
  setText($("title"), state.title);
  setText($("show-match"), state.play ? "Play" : "Watch");
  $("show-match").hidden = !hasMatch;
  showNotice(state.notice);
  views.match.update(state);
  views.formation.update(state.formation);
  if (!current) show(hasMatch ? "match" : "formation");
}

function showKeys() {
  const rows = current.shortcuts.map(([keys, meaning]) => [
    html("kbd", {}, keys),
    html("span", {}, meaning),
  ]);
  openSheet("Keys", html("div", { class: "keys" }, rows));
}

function onKey(event) {
  if (!current || event.altKey || $("sheet").open || event.target.matches("select")) return;
  if (event.key === " " && event.target.matches("button, [type=checkbox]")) return;
  const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
  const action =
    key === "?" ? showKeys : current.shortcuts.map(([, , actions]) => actions[key]).find(Boolean);
  if (!action) return;
  event.preventDefault();
  action(event);
}

addEventListener("keydown", onKey);
// A control that was clicked lets go of the focus, so that Space still plays and pauses.
addEventListener("click", (event) => event.detail && event.target.closest("button, input")?.blur());
$("show-match").onclick = () => show("match");
$("show-formation").onclick = () => show("formation");
$("show-keys").onclick = showKeys;
$("close-sheet").onclick = () => $("sheet").close();
