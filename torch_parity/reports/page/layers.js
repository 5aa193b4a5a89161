// A port's layers, each run alone on the input that the Python layer got.

const VERDICT_COLOURS = { match: "match", wrong: "failing", known: "known" };

function layersView(layers) {
  const wrong = layers.find((layer) => layer.verdict === "wrong");
  const heading = (text) => element("th", { scope: "col" }, text);
  const headings = ["Layer", "Type", "Forward", "Backward", "Verdict"].map(heading);
  const table = element(
    "table",
    { className: "layers" },
    element("tr", {}, headings),
    layers.map(layerRow),
  );
  return [
    wrong &&
      element(
        "p",
        { className: "first-wrong" },
        element("strong", {}, "First wrong: "),
        element("code", {}, wrong.name),
        `: ${wrong.detail}`,
      ),
    block("scrolls", table),
    element("p", { className: "muted" }, "Each number is the largest error in tolerances, so 1 is the limit."),
  ];
}

function layerRow(layer) {
  const colour = VERDICT_COLOURS[layer.verdict] ?? "skip";
  return element(
    "tr",
    { className: colour },
    element("th", { scope: "row" }, element("code", {}, layer.name)),
    element("td", {}, layer.types),
    element("td", {}, layer.forward),
    element("td", {}, layer.backward),
    element("td", {}, span("badge", layer.verdict), " ", span("muted", layer.detail)),
  );
}
