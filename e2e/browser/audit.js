// Resolves to the findings of axe-core's default rules, less those that are never serious.
(async () => {
  // Measuring contrast is most of an audit's time, and a table repeats the same few looks a
  // thousand times. So each look is measured once in a tab: a text's colour and size, and what lies under it.
  const measured = new Set(JSON.parse(sessionStorage.getItem("measured looks")));
  const layers = new Map([[null, ""]]);
  const layersOf = element => {
    if (!layers.has(element)) {
      const style = getComputedStyle(element);
      const own = [style.backgroundColor, style.backgroundImage, style.opacity, style.position].join(" ");
      const plain = own === "rgba(0, 0, 0, 0) none 1 static";
      layers.set(element, layersOf(element.parentElement) + (plain ? "" : own + ";"));
    }
    return layers.get(element);
  };
  const lookOf = element => {
    const style = getComputedStyle(element);
    return [element.tagName, element.getAttribute("class"), style.color, style.fontSize, style.fontWeight, layersOf(element)].join("|");
  };
  const contrast = axe._audit.rules.find(rule => rule.id === "color-contrast");
  const hasText = contrast.matches;
  contrast.matches = (element, node) => {
    const look = lookOf(element);
    return !measured.has(look) && hasText(element, node) && Boolean(measured.add(look));
  };

  const slight = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
  const result = await axe.run({
    resultTypes: ["violations"],
    preload: false,
    rules: Object.fromEntries(slight.map(rule => [rule.id, {enabled: false}])),
  });
  contrast.matches = hasText;
  sessionStorage.setItem("measured looks", JSON.stringify([...measured]));
  return result.violations.flatMap(v => v.nodes.map(node => v.id + " at " + node.target + ": " + node.failureSummary));
})()
