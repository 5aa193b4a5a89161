// The list of all cases, and its filters. They are kept in the address, so a view can be shared.

const form = byId("filters");
const FILTERS = ["q", "api", "status", "family", "aspect"];
const urgency = (row) => (row.now ? OUTCOMES.indexOf(row.now.outcome) : OUTCOMES.length);
const rowsByUrgency = [...rows].sort((a, b) => urgency(a) - urgency(b));

function searchText(detail) {
  detail.text ??= [
    detail.call,
    detail.reason,
    ...(detail.findings ?? []).flatMap((f) => [f.label, f.python, f.cpp, f.message]),
    ...(detail.known ?? []).flatMap((id) => [id, causes.get(id)?.title]),
  ]
    .join("\n")
    .toLowerCase();
  return detail.text;
}

function matchingRows({ q = "", api, status, family, aspect, varies }) {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const mentions = (row, word) =>
    row.id.toLowerCase().includes(word) || (row.now && searchText(row.now).includes(word));
  return rowsByUrgency.filter(
    (row) =>
      (!api || row.api === api) &&
      (!status || row.now?.outcome === status || row.now?.status === status) &&
      (!family || familyOf(row.api) === family) &&
      (!aspect || row.now?.findings?.some((finding) => finding.aspect === aspect)) &&
      (!varies || row.runs.some((detail) => detail?.status !== row.now?.status)) &&
      words.every((word) => mentions(row, word)),
  );
}

const chosenFilters = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));

function listCases() {
  const filters = chosenFilters();
  const found = matchingRows(filters);
  const scope = filters.api ? `, in ${filters.api}` : "";
  byId("found").textContent = `${number(found.length)} of ${count(rows.length, "case")}${scope}`;
  byId("rows").replaceChildren(caseList(found));
}

function setFilters(filters) {
  for (const name of FILTERS) form.elements[name].value = filters[name] ?? "";
  form.elements.varies.checked = Boolean(filters.varies);
  listCases();
}

function rememberFilters() {
  history.replaceState(null, "", `#cases?${new URLSearchParams(chosenFilters())}`);
}

function showCases(filters) {
  setFilters(filters);
  rememberFilters();
  byId("cases").scrollIntoView();
  byId("rows").querySelector("summary")?.focus({ preventScroll: true });
}

function followAddress() {
  const query = location.hash.match(/^#cases\?(.+)/)?.[1];
  if (query) showCases(Object.fromEntries(new URLSearchParams(query)));
}

function showSearch() {
  const addOptions = (select, names) => select.append(...names.map((name) => new Option(name)));
  const statuses = rowsByUrgency.flatMap(({ now }) => (now ? [now.outcome, now.status] : []));
  addOptions(form.elements.status, [...new Set(statuses)]);
  addOptions(form.elements.family, [...new Set(rows.map((row) => familyOf(row.api)))].sort());

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    // The API chosen on the map has no control of its own, so a new search or family clears it.
    if (["q", "family"].includes(event.target.name)) form.elements.api.value = "";
    listCases();
    rememberFilters();
  });
  byId("clear").addEventListener("click", () => showCases({}));
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === form.elements.q) return;
    event.preventDefault();
    byId("cases").scrollIntoView();
    form.elements.q.select();
  });
  listCases();
}
