// A browser does not send the section that an address names, so the language switch is told of it here.
"use strict";

document.querySelector("form[action='/language']").addEventListener("submit", (event) => {
  event.target.elements.next.value = location.pathname + location.hash;
});
