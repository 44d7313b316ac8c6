// A code editor in place of a text area. The text area keeps the text, and works until then.

let editorLoaded;

async function addEditor(area) {
  editorLoaded ??= loadScript("codemirror.js");
  await editorLoaded;
  if (area.editor || area.parentElement.hidden) return;
  const wasFocused = document.activeElement === area;
  const check = () => area.form.requestSubmit();
  const editor = CodeMirror.fromTextArea(area, {
    mode: "python",
    theme: "course",
    indentUnit: 4,
    matchBrackets: true,
    lineWrapping: true,
    viewportMargin: Infinity,
    screenReaderLabel: area.ariaLabel,
    extraKeys: {
      Tab: "indentMore",
      "Shift-Tab": "indentLess",
      "Shift-Enter": check,
      "Ctrl-Enter": check,
      "Cmd-Enter": check,
    },
  });
  area.editor = editor;
  // Tab indents only once the reader is at work here, so that passing through changes nothing.
  let leaving = true;
  editor.on("blur", () => (leaving = true));
  editor.on("mousedown", () => (leaving = false));
  editor.on("keydown", (_editor, event) => {
    if (event.key === "Tab") event.codemirrorIgnore = leaving;
    else if (event.key !== "Shift") leaving = event.key === "Escape";
  });
  editor.on("change", (_editor, { origin }) => {
    editor.save();
    if (origin !== "setValue") area.dispatchEvent(new Event("input", { bubbles: true }));
  });
  if (wasFocused) editor.focus();
}

function setCode(area, code) {
  area.value = code;
  if (area.editor && area.editor.getValue() !== code) area.editor.setValue(code);
  area.editor?.refresh();
}
