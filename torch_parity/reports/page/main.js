showTally();
showChangesAndFailures();
showRuns();
showMap();
showSearch();
showCauses();
followAddress();

for (const heading of document.querySelectorAll("section > h2")) {
  const link = element("a", { href: `#${heading.parentNode.id}` }, heading.textContent);
  document.querySelector("nav").append(link);
}

byId("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
});
