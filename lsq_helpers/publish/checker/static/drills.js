// Practice, review and progress, whose contents come from Python.

function onProgress(action) {
  let { record } = work.read();
  addEventListener("work", () => {
    const before = record;
    record = work.read().record;
    if (record !== before) action();
  });
}

function connectDrill(form) {
  const [asked, boxes, help] = [".asked", ".boxes", ".help"].map((s) => form.querySelector(s));
  const ask = (more) => python.ask("drill", { form: Number(form.dataset.form), ...more });
  let shown;

  function fold(className, title, html) {
    const contents = element("div", { innerHTML: html });
    return element("details", { className }, element("summary", {}, title), contents);
  }

  async function typeset() {
    await MathJax.startup.promise;
    const formulas = [...form.querySelectorAll(".math:not(:has(mjx-container))")];
    if (formulas.length) await MathJax.typesetPromise(formulas);
  }

  // Asking for the solution ends a run of first tries, as it does in the notebook.
  function solutionFold() {
    const solution = fold("solution", CHECKER.words.solution, "");
    const fill = async () => {
      solution.lastChild.innerHTML = (await ask({ boxes: [], giving_up: true })).solution;
      typeset();
    };
    solution.firstChild.addEventListener("click", fill, { once: true });
    return solution;
  }

  function show({ question, labels = [], hints = [], solved }) {
    if (!question || (question === shown && !solved)) return;
    shown = question;
    const wasFocused = boxes.contains(document.activeElement);
    const box = () => element("input", { type: "text", autocapitalize: "off", spellcheck: false });
    asked.innerHTML = question;
    boxes.replaceChildren(...labels.map((label) => element("label", {}, label, " ", box())));
    help.replaceChildren(...hints.map((hint) => fold("hint", ...hint)));
    if (labels.length) help.append(solutionFold());
    if (solved) help.prepend(fold("solved", CHECKER.words.lastSolution, solved));
    form.querySelector(".actions").hidden = !labels.length;
    if (wasFocused) boxesIn(form)[0].focus();
    typeset();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return; // A second press would answer the next question.
    form.ariaBusy = true;
    show(await submit(form, "drill", { boxes: boxesIn(form).map((box) => box.value) }));
    form.ariaBusy = null;
  });
  const fail = ({ message }) => (asked.textContent = message);
  const refresh = () => ask({ boxes: [] }).then(show, fail);
  whenNear(form, refresh);
  // A review with nothing to ask may have something once another answer is right.
  onProgress(() => shown && !boxesIn(form).length && refresh());
}

function connectProgress(cell) {
  let wasNear = false;
  async function refresh() {
    wasNear = true;
    cell.firstElementChild.textContent = await python.ask("progress").then(
      (reply) => reply.printed,
      (error) => error.message,
    );
  }
  whenNear(cell, refresh);
  onProgress(() => wasNear && refresh());
}

document.querySelectorAll("form.drill").forEach(connectDrill);
document.querySelectorAll(".cell.progress").forEach(connectProgress);
