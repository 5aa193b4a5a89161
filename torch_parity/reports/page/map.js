// The parity map: a square per API, by family.

const API_STATES = {
  failing: "fails",
  known: "has known divergences",
  match: "matches",
  skip: "no result compared",
};

function apiTile([api, state]) {
  const text = `${api}: ${API_STATES[state]}`;
  const describe = () => (byId("caption").textContent = text);
  return element("button", {
    type: "button",
    className: `tile ${state}`,
    title: text,
    ariaLabel: text,
    tabIndex: -1,
    onclick: () => showCases({ api }),
    onfocus: describe,
    onmouseenter: describe,
  });
}

// A family is one tab stop, so that the keyboard gets past a thousand squares.
function moveWithArrows(event) {
  const tiles = [...event.currentTarget.children];
  const here = tiles.indexOf(event.target);
  const width = tiles.filter((tile) => tile.offsetTop === tiles[0].offsetTop).length;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width };
  const ends = { Home: 0, End: tiles.length - 1 };
  const next = tiles[ends[event.key] ?? here + steps[event.key]];
  if (!next) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

function familyView([family, apis]) {
  const tiles = element(
    "div",
    { className: "tiles", role: "toolbar", ariaLabel: family, onkeydown: moveWithArrows },
    apis.map(apiTile),
  );
  tiles.firstChild.tabIndex = 0;
  const matching = apis.filter(([, state]) => state === "match").length;
  const share = span("muted", `${number(matching)} of ${number(apis.length)} match`);
  return block("family", element("h3", {}, family, " ", share), tiles);
}

function showMap() {
  const apis = Object.entries(data.apis);
  const byState = groupBy(apis, ([, state]) => state);
  for (const [state, text] of Object.entries(API_STATES)) {
    const size = number(byState.get(state)?.length ?? 0);
    byId("legend").append(span("", span(`tile ${state}`), `${text} (${size})`));
  }
  const byFamily = [...groupBy(apis, ([api]) => familyOf(api))];
  byId("families").append(...byFamily.sort(([a], [b]) => a.localeCompare(b)).map(familyView));
}
