// The page's data, and the parts that every section is built from.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const families = new Map(Object.entries(data.families));
const causes = new Map(Object.entries(data.causes));
const rows = data.rows.map(([id, api, indices]) => {
  const runs = indices.map((index) => (index === null ? null : data.details[index]));
  return { id, api, runs, now: runs.at(-1) };
});

const OUTCOMES = ["failing", "known", "match", "refused", "skip"];
const familyOf = (api) => families.get(api) ?? "other";
const number = (value) => value.toLocaleString("en-US");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

// Strings become text nodes, so nothing from a results file is ever read as markup.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const span = (className, ...children) => element("span", { className }, ...children);
const block = (className, ...children) => element("div", { className }, ...children);

// Its content is built when it is first opened, which keeps a large report quick.
function disclosure(className, summary, content, open = false) {
  const node = element("details", { className, open }, element("summary", {}, summary));
  const fill = () => node.append(block("content", content()));
  if (open) fill();
  else node.addEventListener("toggle", fill, { once: true });
  return node;
}

function pagedList(items, render, pageSize) {
  const list = block("list");
  const more = element("button", { className: "more", type: "button" });
  const showNextPage = () => {
    const shown = list.children.length;
    const page = items.slice(shown, shown + pageSize).map((item) => render(item));
    list.append(...page);
    const left = items.length - list.children.length;
    more.textContent = `Show more (${number(left)} left)`;
    more.hidden = left === 0;
    return page[0];
  };
  more.addEventListener("click", () => showNextPage().querySelector("summary")?.focus());
  showNextPage();
  return block("paged", list, more);
}

function tallyBar(tally, scale) {
  const bar = block("bar");
  for (const outcome of OUTCOMES.filter((name) => tally[name])) {
    const part = element("span", { className: outcome, title: `${tally[outcome]} ${outcome}` });
    part.style.width = `${(100 * tally[outcome]) / scale}%`;
    bar.append(part);
  }
  return bar;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
