// The totals, what changed, what fails, the runs side by side and the known causes.

const total = (tally) => OUTCOMES.reduce((sum, outcome) => sum + tally[outcome], 0);

function showTally() {
  const { tally } = data.runs.at(-1);
  const button = (outcome) =>
    element(
      "button",
      { type: "button", disabled: !tally[outcome], onclick: () => showCases({ status: outcome }) },
      span(`swatch ${outcome}`),
      `${number(tally[outcome])} ${outcome}`,
    );
  byId("tally").append(tallyBar(tally, total(tally)), block("legend", OUTCOMES.map(button)));
}

function groupItem(group) {
  const subject = element("code", {}, group.subject);
  if (!group.rows.length) return block("problem", subject, element("pre", {}, group.cause));
  const size = span("muted size", count(group.rows.length, "case"));
  const summary = [subject, span("muted grow", group.cause), size];
  return disclosure("group", summary, () => caseList(group.rows.map((index) => rows[index])));
}

function showSections(parent, sections, open) {
  const tones = { now_known: "known", grew: "known", fixed: "match" };
  for (const section of sections) {
    const tone = section.regresses ? "failing" : (tones[section.kind] ?? "skip");
    const summary = [span(`swatch ${tone}`), element("strong", {}, section.title)];
    const content = () => pagedList(section.groups, groupItem, 15);
    parent.append(disclosure("kind", summary, content, open && section.regresses));
  }
}

function showChangesAndFailures() {
  const changes = byId("changes");
  if (changes) showSections(changes, data.changes, true);
  if (changes && !data.changes.length) changes.append(element("p", {}, "Nothing changed."));
  const regressed = data.changes.some((section) => section.regresses);
  if (data.failures.length) showSections(byId("failures"), data.failures, !regressed);
  else byId("failures").remove();
}

function showRuns() {
  if (data.runs.length === 1) return byId("runs").remove();
  const figures = (run) => [...OUTCOMES.map((name) => run.tally[name]), run.problems, run.covered];
  const scale = Math.max(...data.runs.map((run) => total(run.tally)));
  const line = (run, index) => {
    const before = figures(data.runs[index - 1] ?? run);
    const cell = (value, column) => {
      const step = value - before[column];
      const trend = step ? `${step > 0 ? "+" : "−"}${number(Math.abs(step))}` : "";
      return element("td", {}, number(value), element("small", {}, trend));
    };
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, `${index + 1}. ${run.name}`, element("small", {}, run.started)),
      element("td", {}, span(`badge ${run.gate === "passed" ? "match" : "failing"}`, run.gate)),
      element("td", { className: "trend" }, tallyBar(run.tally, scale)),
      figures(run).map(cell),
    );
  };
  const names = ["run", "as run", "", ...OUTCOMES, "problems", "APIs covered"];
  const head = element("tr", {}, names.map((name) => element("th", { scope: "col" }, name)));
  byId("runs").append(block("scrolls", element("table", {}, head, data.runs.map(line))));
}

function showCauses() {
  const uses = rows.flatMap((row) => (row.now?.known ?? []).map((id) => ({ id, row })));
  const used = [...groupBy(uses, (use) => use.id)].sort((a, b) => b[1].length - a[1].length);
  if (!used.length) return byId("causes").remove();
  const item = ([id, members]) => {
    const size = span("muted size", count(members.length, "case"));
    const summary = [element("code", {}, id), span("muted grow", causes.get(id)?.title), size];
    const content = () => [causeView(id), pagedList(members, (use) => caseItem(use.row), 20)];
    return disclosure("group", summary, content);
  };
  byId("causes").append(pagedList(used, item, 25));
}
