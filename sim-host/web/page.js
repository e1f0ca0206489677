// What every page needs. Names reach the document only through `element`, and so only as text.

export const TICKS_PER_SECOND = 10;

/** What `Page::render` was given. */
export function pageData() {
  return JSON.parse(document.getElementById("page-data").textContent);
}

export const byId = (id) => document.getElementById(id);

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** A new element. Children that are strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A table with these headings, and rows of strings or elements. */
export function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return element("table", {}, element("thead", {}, row("th", headings)), body);
}

/** A word in a coloured pill. The tone is "good", "bad", "warn" or nothing. */
export const badge = (text, tone = "") => element("span", { className: `badge ${tone}` }, text);

/** A tick as minutes and seconds. */
export function clockText(tick) {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
