// Returns axe's serious faults in both themes, and the paints known to be legible.
async (known) => {
  // axe's time goes by the number of elements, so some are simpler while it runs.
  const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
  const originals = [];
  function emptied(element) {
    const copy = element.cloneNode();
    element.replaceWith(copy);
    originals.push([copy, element]);
    return copy;
  }

  // A formula's glyphs are empty elements, and only their extent matters. Its MathML is
  // unseen. It matters as text that names a control or scrolls, but not in plain prose.
  const isInProse = (glyphs) =>
    glyphs.closest("span.math") &&
    !glyphs.closest("a, button, summary, label, table, .text_html");
  const formulas = all("mjx-math")
    .filter((glyphs) => !glyphs.textContent && !glyphs.querySelector("a"))
    .map((glyphs) => [glyphs, glyphs.getBoundingClientRect()]);
  for (const [glyphs, { width, height }] of formulas) {
    const blank = emptied(isInProse(glyphs) ? glyphs.parentNode : glyphs);
    const box = { display: "inline-block", width: `${width}px`, height: `${height}px` };
    Object.assign(blank.style, box);
  }
  for (const math of all("mjx-assistive-mml > math")) {
    const text = document.createElementNS(math.namespaceURI, "mtext");
    text.append(math.textContent);
    emptied(math).append(text);
  }

  // In a listing, the token with most letters stands for all with the same markup.
  const letters = (token) => token.textContent.replace(/\W/g, "").length;
  for (const listing of all("pre")) {
    const parts = [...listing.cloneNode(true).childNodes];
    const tokens = parts.filter((e) => e.localName === "span" && !e.children.length);
    const copy = emptied(listing);
    copy.append(...parts);
    for (const alike of Map.groupBy(tokens, (e) => e.cloneNode().outerHTML).values()) {
      alike.sort((a, b) => letters(b) - letters(a));
      for (const token of alike.slice(1)) token.replaceWith(token.textContent);
    }
    copy.normalize();
  }

  // Contrast is most of axe's work. Text is not measured if some has passed that is
  // painted alike, on the same layers.
  const INK = ["color", "fontSize", "fontWeight", "textShadow"];
  const CLEAR = {
    backgroundColor: "rgba(0, 0, 0, 0)",
    backgroundImage: "none",
    opacity: "1",
    filter: "none",
    mixBlendMode: "normal",
    position: "static",
  };
  const legible = new Set(known);
  const layers = new Map();
  function layersOf(element) {
    if (!element) return document.documentElement.dataset.theme;
    if (!layers.has(element)) {
      const style = getComputedStyle(element);
      const own = Object.keys(CLEAR).filter((name) => style[name] !== CLEAR[name]);
      const layer = own.map((name) => ` ${name}:${style[name]}`).join("");
      layers.set(element, layersOf(element.parentElement) + (layer && `${layer};`));
    }
    return layers.get(element);
  }
  const hasText = (element) =>
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  const isMeasurable = axe.utils.getRule("color-contrast").matches;
  const measure = axe._audit.checks["color-contrast"].evaluate;
  function hasContrast(element, options, node, ...rest) {
    const style = getComputedStyle(element);
    const paint = `${layersOf(element)} ${INK.map((name) => style[name])}`;
    if (legible.has(paint) || !isMeasurable(element, node)) return true;
    const result = measure.call(this, element, options, node, ...rest);
    if (result === true) legible.add(paint);
    return result;
  }

  // A link may stand out by its style or by its colour, and the first is quick to see.
  const byStyle = axe._audit.checks["link-in-text-block-style"].evaluate;
  const byColour = axe._audit.checks["link-in-text-block"].evaluate;
  function standsOut(...link) {
    return byStyle.apply(this, link) || byColour.apply(this, link);
  }

  axe.configure({
    rules: [{ id: "color-contrast", matches: hasText }],
    checks: [
      { id: "color-contrast", evaluate: hasContrast },
      { id: "link-in-text-block", evaluate: standsOut },
    ],
  });
  const minor = axe._audit.rules
    .filter(({ impact }) => ["minor", "moderate"].includes(impact))
    .map(({ id }) => [id, { enabled: false }]);
  const options = {
    light: { rules: Object.fromEntries(minor) },
    dark: { runOnly: ["color-contrast"] },
  };
  const faults = [];
  for (const theme of ["light", "dark"]) {
    document.documentElement.dataset.theme = theme;
    layers.clear();
    const brief = { resultTypes: ["violations"], selectors: false };
    const found = await axe.run("article", { ...options[theme], ...brief });
    for (const { id, impact, nodes } of found.violations)
      if (["serious", "critical"].includes(impact))
        faults.push([theme, id, nodes[0].html.slice(0, 200)]);
  }
  for (const [copy, element] of originals.reverse()) copy.replaceWith(element);
  return [faults, [...legible]];
}
