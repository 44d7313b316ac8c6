// An exercise's form: keeping what is entered, asking Python, and showing what it says.

const answersHere = () => work.read().answers[PAGE] ?? {};
const boxesIn = (form) => [...form.querySelectorAll(".boxes input")];

// Python has escaped the verdict. Whatever else comes from the reader is set as text.
async function submit(form, action, details) {
  const verdict = form.querySelector(".verdict");
  const printed = form.querySelector(".printed");
  verdict.textContent = CHECKER.words.checking;
  delete form.dataset.status;
  work.change((state) => (state.last = { page: PAGE, id: form.id }));
  let reply = { status: "error" };
  try {
    reply = await python.ask(action, { form: Number(form.dataset.form), ...details });
    verdict.innerHTML = reply.verdict ?? "";
  } catch (error) {
    verdict.textContent = error.message;
  }
  if (!work.isStored()) verdict.append(element("p", {}, CHECKER.words.notStored));
  printed.textContent = reply.printed ?? "";
  printed.hidden = !reply.printed;
  form.dataset.status = reply.status ?? "not tried";
  return reply;
}

function connectExercise(form) {
  const area = form.querySelector("textarea");
  const radios = [...form.querySelectorAll("[type=radio]")];
  const boxes = boxesIn(form);
  const folds = document.querySelectorAll(`details[data-answers="${CSS.escape(form.id)}"]`);
  let status;

  function entered() {
    if (area && !area.parentElement.hidden) return area.value;
    return [...boxes, ...radios.filter((radio) => radio.checked)].map((input) => input.value);
  }

  function show(answer) {
    const isCode = area && (typeof answer === "string" || !boxes.length);
    const texts = Array.isArray(answer) ? answer : [];
    for (const radio of radios) radio.checked = radio.value === texts[0];
    for (const [n, box] of boxes.entries()) box.value = texts[n] ?? "";
    for (const part of form.querySelectorAll(".boxes, .as-code")) part.hidden = isCode;
    for (const part of form.querySelectorAll(".editor, .afresh")) part.hidden = !isCode;
    if (isCode) setCode(area, typeof answer === "string" ? answer : area.defaultValue);
  }

  function keep() {
    work.change((state) => {
      state.answers[PAGE] = { ...state.answers[PAGE], [form.id]: entered() };
    });
  }

  // Our version of a function stays folded until the reader's own is right.
  function showStatus() {
    const now = work.read().statuses[form.dataset.key];
    if (now === status) return;
    status = now;
    form.classList.toggle("passed", now === "correct");
    form.querySelector(".done").hidden = now !== "correct";
    for (const fold of folds) {
      fold.open ||= now === "correct" || (now === "wrong" && !("solves" in fold.dataset));
    }
  }

  form.addEventListener("input", keep);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(form, "check", { answers: { ...answersHere(), [form.id]: entered() } });
  });
  form.querySelector(".as-code")?.addEventListener("click", async () => {
    const typed = boxes.map((box) => box.value || "...").join(", ");
    show(area.defaultValue.replace(/= [^#\n]*\.\.\.[)\]]?/, () => `= ${typed}`));
    keep();
    area.focus();
    await addEditor(area);
    area.editor.focus();
  });
  form.querySelector(".afresh")?.addEventListener("click", () => {
    if (area.value !== area.defaultValue && !confirm(CHECKER.words.afresh)) return;
    show();
    keep();
    boxes[0]?.focus();
  });
  let prepared;
  whenNear(form, () => {
    if (area) addEditor(area).catch(() => {}); // The text area still works.
    prepared ??= python.ask("prepare", { form: Number(form.dataset.form) }).catch(() => {});
  });
  addEventListener("work", showStatus);
  // Another tab, or a file that was loaded, may have changed the answer.
  for (const event of ["storage", "loaded"]) {
    addEventListener(event, () => show(answersHere()[form.id]));
  }
  show(answersHere()[form.id]);
  showStatus();
}

document.querySelectorAll("form.exercise").forEach(connectExercise);
