// The link page: what the radio carried, how close the clones kept, and whether the nodes agreed.
import { TICKS_PER_SECOND, clockText, element, table } from "../page.js";
import { legend, lineChart, shape } from "./chart.js";
import { eventText } from "./events.js";
import { card, figures, jumpButton, noteElement, numberText, sum } from "./results.js";

const STANDINGS = {
  a: { name: "agrees", colour: "#3f9e68" },
  h: { name: "wrong, later healed", colour: "#e9a820" },
  d: { name: "differs", colour: "#c0302b" },
  o: { name: "no other to compare", colour: "#8fb3d6" },
  n: { name: "no digest", colour: "#dde2e6" },
};
const FAULTS = {
  faulty: ({ value }) => `was found faulty at seal ${value}`,
  healed: ({ value }) => `was right again at seal ${value}`,
  disputed: ({ value }) => `differed from a peer at seal ${value}, with no majority`,
  "no-checkpoint": ({ value }) => `could not keep its checkpoint at seal ${value}`,
  "store-cut-short": () => "found its store cut short, and counted it as lost",
  void: ({ value }) => `lost its shot or order of ${clockText(value)}`,
  stranger: ({ detail }) => `heard a stranger: ${detail}`,
  overflow: ({ value }) => `lost ${value} events`,
};

const quantity = (value, digits, unit) => (Number.isFinite(value) ? `${numberText(value, digits)} ${unit}` : "–");
const runSeconds = (data) => Math.max(1, data.last_tick) / TICKS_PER_SECOND;

function agreementFigure({ ticks, nodes }) {
  const count = (letters) => ticks.filter((_, seal) => nodes.some(([, row]) => letters.includes(row[seal]))).length;
  if (count("d")) return ["Different", `at ${count("d")} of ${ticks.length} seals`, "bad"];
  if (!count("a")) return ["Not compared", "no two recordings share a seal"];
  const healed = count("h") ? `, ${count("h")} after healing` : "";
  return ["Identical", `${nodes.length} nodes at ${count("a")} seals after the start${healed}`, "good"];
}

function linkFigures(data, senders) {
  const { link, scene: { setting: { radio } } } = data;
  const [seconds, hasFrames] = [runSeconds(data), sum(link.sent_bytes) > 0];
  const [dis, cdis] = link.update_bytes.map((bytes) => (sum(link.updates) * bytes * 8) / seconds);
  const worst = (key) => Math.max(...link.nodes.map((node) => node[key]?.p95 ?? -Infinity));
  const airtime = (100 * sum(link.nodes.map((node) => node.airtime_s))) / seconds;
  return figures([
    agreementFigure(data.agreement),
    [quantity(hasFrames ? (sum(link.sent_bytes) * 8) / seconds : NaN, 0, "bit/s"), `sent by ${senders}`],
    [quantity(dis, 0, "bit/s"), `as DIS, estimated; ${numberText(cdis)} as C\u2011DIS`],
    [quantity(hasFrames ? airtime : NaN, 1, "%"), radio ? `of the airtime at ${numberText(radio.rate_bit_s)} bit/s` : "no radio"],
    [quantity(worst("settled_m"), 2, "m"), "clone error: worst node's 95th percentile"],
    [quantity(worst("lag_s"), 1, "s"), "settle lag: worst node's 95th percentile"],
  ]);
}

function chartCards({ link, last_tick: lastTick }, senders) {
  const periodTicks = link.period_ticks;
  const period_s = (index) => Math.max(1, Math.min(periodTicks, lastTick - index * periodTicks)) / TICKS_PER_SECOND;
  const rate = (counts, bytes) => counts.map((count, index) => (count ? (count * bytes * 8) / period_s(index) : null));
  const chart = (title, series, isLogarithmic) => card(title, "third", series.some((it) => it.values.some((value) => value !== null))
    ? lineChart(series, { periodTicks, lastTick, isLogarithmic })
    : noteElement("These recordings do not hold it."));
  return [
    chart("Bits a second", [
      { name: "DIS", colour: "#c0302b", values: rate(link.updates, link.update_bytes[0]) },
      { name: "C-DIS", colour: "#e9a820", values: rate(link.updates, link.update_bytes[1]) },
      { name: "DIS, live only", colour: "#8d98a3", values: rate(link.live_updates, link.update_bytes[0]) },
      { name: senders, colour: "#1663b0", values: rate(link.sent_bytes, 1) },
    ], true),
    chart("Worst clone error, m", [
      { name: "as shown to other crews", colour: "#e9a820", values: link.worst_presented_m },
      { name: "settled", colour: "#1663b0", values: link.worst_settled_m },
    ]),
    chart("Worst settle lag, s", [{ name: "from a tick to its settling", colour: "#1663b0", values: link.worst_lag_s }]),
  ];
}

function agreementCard({ ticks, nodes }) {
  // Where there is room, each seal is a tile of its own. Otherwise like seals are joined.
  const stretches = ticks.length <= 200 ? /./g : /(.)\1*/g;
  const tile = ({ 0: letters, index }) => {
    const { name, colour } = STANDINGS[letters[0]];
    return shape("rect", { x: index, width: letters.length - 0.15, height: 1, fill: colour }, shape("title", {}, `${clockText(ticks[index])}: ${name}`));
  };
  const strip = (row) => shape("svg", { viewBox: `0 0 ${ticks.length} 1`, preserveAspectRatio: "none" }, ...[...row.matchAll(stretches)].map(tile));
  const ends = element("div", {}, ...[ticks[0], ticks.at(-1)].map((tick) => element("span", {}, clockText(tick ?? 0))));
  const grid = element("section", { className: "seals" }, ...nodes.flatMap(([name, row]) => [element("b", {}, name), strip(row)]), element("span"), ends);
  return card("Agreement at every seal", "", grid, legend(Object.values(STANDINGS)));
}

function nodesCard(data) {
  const seconds = runSeconds(data);
  const spread = (it, digits) => (it ? `${numberText(it.p95, digits)} / ${numberText(it.max, digits)}` : "–");
  const sent = ({ frames, bytes, airtime_s }) =>
    (frames ? [frames, numberText((bytes * 8) / seconds, 1), quantity((100 * airtime_s) / seconds, 1, "%")] : ["–", "–", "–"]);
  const rows = data.link.nodes.map((node) => [
    element("b", {}, node.name), ...sent(node), spread(node.settled_m, 2), spread(node.presented_m, 2), spread(node.lag_s, 1),
  ]);
  const headings = ["Node", "Frames", "bit/s", "Airtime", "Its clone, m", "Others shown, m", "Settle lag, s"];
  return card("Nodes", "half", table(headings, rows), noteElement("Pairs are the 95th percentile and the worst. Errors are from each vehicle's own sensors."));
}

function faultsCard(data, truth, jump) {
  const noticed = data.link.nodes.flatMap(({ name, notices }) =>
    notices.filter((it) => Object.hasOwn(FAULTS, it.kind)).map((it) => [it.tick, `${name} ${FAULTS[it.kind](it)}`]));
  const settled = truth.events.filter((it) => ["void", "gap", "silent", "return"].includes(it.kind));
  const all = [...noticed, ...settled.map((it) => [it.tick, eventText(it, data.scene.roster)])].sort((a, b) => a[0] - b[0]);
  const rows = all.map(([tick, text]) => [jumpButton(tick, jump), text]);
  return card("Faults", "half prose", rows.length ? table(["At", "What happened"], rows) : noteElement("None was recorded."));
}

export function linkPage(data, truth, jump) {
  const { nodes } = data.link;
  const senders = nodes.length === 1 ? `${nodes[0].name} alone` : `these ${nodes.length} nodes`;
  return [linkFigures(data, senders), ...chartCards(data, senders), agreementCard(data.agreement), nodesCard(data), faultsCard(data, truth, jump)];
}
