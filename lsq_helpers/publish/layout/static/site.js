// Behaviour of the site's pages.

// On a phone, a formula shrinks a little before it resorts to scrolling.
function fitFormulas() {
  const formulas = [...document.querySelectorAll("article .math.display")];
  formulas.forEach((formula) => (formula.style.fontSize = ""));
  const room = formulas.map((formula) => formula.clientWidth / formula.scrollWidth);
  formulas.forEach((formula, n) => {
    if (room[n] < 1) formula.style.fontSize = `${Math.max(room[n] * 0.98, 0.72)}em`;
  });
}

// Whatever has to scroll sideways must be within reach of the keyboard.
function markScrollers() {
  for (const formula of document.querySelectorAll("article .math:not(.display)")) {
    const line = formula.closest("p, li, td, th, section");
    formula.classList.toggle("wide", formula.firstElementChild?.offsetWidth > line.clientWidth);
  }
  for (const box of document.querySelectorAll("article :is(pre, .table, .display, .wide)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

// Sphinx calls the sidebar's captions headings, and gives them no level.
document.querySelectorAll(".caption[role=heading]").forEach((caption) => (caption.ariaLevel = 2));

// A handout holds the whole lesson. Hints and solutions print only if the reader opened them.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details.answer:not([open])");
  folded.forEach((answer) => (answer.open = true));
  document.querySelectorAll("img[loading]").forEach((image) => (image.loading = "eager"));
  addEventListener("afterprint", () => folded.forEach((answer) => (answer.open = false)), {
    once: true,
  });
});

typesetMathematics().then(() => {
  const refit = () => (fitFormulas(), markScrollers());
  refit();
  addEventListener("resize", refit);
  addEventListener("toggle", () => requestAnimationFrame(refit), { capture: true });
  // Typesetting has moved the heading that the address names.
  document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
  document.documentElement.dataset.ready = "";
});
