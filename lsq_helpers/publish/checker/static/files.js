// Saving the reader's work to a file, loading it again, and a notebook with their answers.

function connectFiles(panel) {
  const FORMAT = "lsq-course work 1";
  const MOST_BYTES = 5e6;
  const picker = panel.querySelector("input");
  const say = (text) => (panel.querySelector("[role=status]").textContent = text);
  const isTable = (value) => value?.constructor === Object;
  const isAnswer = (answer) => [answer].flat().every((text) => typeof text === "string");

  function offer(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
  }

  async function workIn(file) {
    const saved = file.size < MOST_BYTES && (await new Response(file).json().catch(() => null));
    const isWork =
      saved?.format === FORMAT &&
      typeof saved.record === "string" &&
      isTable(saved.answers) &&
      Object.values(saved.answers).every((p) => isTable(p) && Object.values(p).every(isAnswer));
    return isWork ? saved : null;
  }

  // Progress adds up. An answer that is already here is replaced only if the reader agrees.
  function takeIn(state, saved) {
    const pages = CHECKER.lessons.map(({ name }) => name).filter((name) => saved.answers[name]);
    const differs = (page) =>
      Object.entries(state.answers[page] ?? {}).some(
        ([name, answer]) => String(saved.answers[page][name] ?? answer) !== String(answer),
      );
    const replace = pages.some(differs) && confirm(CHECKER.words.replace);
    for (const page of pages) {
      const [here, theirs] = [state.answers[page], saved.answers[page]];
      state.answers[page] = replace ? { ...here, ...theirs } : { ...theirs, ...here };
    }
    state.record = [...new Set(`${state.record}\n${saved.record}`.split("\n"))].join("\n");
    state.last ??= { page: String(saved.last?.page), id: String(saved.last?.id).toWellFormed() };
  }

  panel.querySelector(".save").addEventListener("click", () => {
    const { answers, record, last } = work.read();
    offer("least-squares-work.json", JSON.stringify({ format: FORMAT, answers, record, last }));
  });
  panel.querySelector(".load").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const saved = await workIn(picker.files[0]);
    picker.value = "";
    if (!saved) return say(CHECKER.words.notWork);
    work.change((state) => takeIn(state, saved));
    dispatchEvent(new Event("loaded"));
    await python.ask("count").catch(() => {}); // The next check would count it too.
    say(work.isStored() ? CHECKER.words.loaded : CHECKER.words.notStored);
  });
  panel.querySelector(".with-answers")?.addEventListener("click", ({ target }) => {
    python.ask("notebook", { answers: answersHere() }).then(
      (reply) => offer(target.dataset.file, reply.file),
      (error) => say(error.message),
    );
  });
  addEventListener("work", () => work.isStored() || say(CHECKER.words.notStored));
}

document.querySelectorAll(".your-work").forEach(connectFiles);
work.change(() => {}); // Finds out at once whether the browser will store.
