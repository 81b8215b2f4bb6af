// Gives the left, top, right and bottom of a picture of some parts of the page, and hides what it would cut through.
(parts) => {
  const margin = 16; // Less than the gap between two panels.
  const edge = (side) => (element) => element.getBoundingClientRect()[side];
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(edge);
  const limit = Math.min(Math.max(...parts.map(bottom)) + 2 * margin, innerHeight - margin);
  const whole = [...parts, ...document.querySelectorAll("main :is(.panel, tbody tr)")].filter((block) => bottom(block) <= limit);
  const last = whole.reduce((a, b) => (bottom(b) > bottom(a) ? b : a));
  const end = bottom(last);
  for (const block of document.querySelectorAll("main :is(.panel, h2)")) {
    if (bottom(block) > end + 1 && !block.contains(last)) block.style.visibility = "hidden";
  }
  return [
    Math.min(...parts.map(left)) - margin,
    Math.min(...parts.map(top)) - margin,
    Math.max(...parts.map(right)) + margin,
    end + (last.matches("tr") ? 1 : margin),
  ].map(Math.round);
}
