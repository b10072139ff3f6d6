// Marking in the browser. marking_page.py supplies the data, and agreement.py reads
// the rows that are saved here.
//
// A slot is a place for one mark or one adjustment. Its entries are those that the
// grader has read (slot.graded), and those that this browser keeps.

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const TICK_KEYS = [..."1234567890qwerty"];
const RUBRIC_LINE = /^\s*(\d+(?:[.,]\d+)?)\s*(?:points?|marks?|pts?)\b/i;
const BLANK = { points: "", comment: "", ticks: [] };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// ---- What this browser keeps. Each entry is stored apart, so tabs cannot undo each other.

// If a page from disk turns to its storage at once, Chromium now and then gives it an empty
// one that is never written. An answer from the browser shows that the page is known to it.
await Promise.allSettled([navigator.locks?.query()]);

const PREFIX = `netlab ${data.classId} `;
const unkept = new Map(); // what the browser had no room or leave to store

function recall(name) {
  try {
    return unkept.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

function keep(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unkept.delete(name);
  } catch {
    unkept.set(name, value);
  }
}

function keptEntries() {
  const names = new Set(unkept.keys());
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX)) names.add(name.slice(PREFIX.length));
    }
  } catch {} // there is no storage, and `unkept` has them all
  return [...names].filter((name) => name.startsWith("slot ")).map(recall);
}

// ---- Marks

const slots = new Map();
for (const file of data.files) {
  for (const slot of [...file.answers.filter(Boolean), ...file.changes]) {
    const { key, change, question, outOf } = slot;
    const owner = change ? [file.file, file.student] : [];
    slot.name = `slot ${JSON.stringify([key, change, question, ...owner])}`;
    slot.row = { key, change, question, out_of: outOf, file: file.file, student: file.student };
    slot.account = file.account;
    slot.formerNames = [];
    slots.set(slot.name, slot);
  }
}

// The files that have taken the place of an adjustment's own, as adjustments.py finds them.
function successors({ account, row }) {
  const sameFile = data.files.filter((file) => file.file === row.file);
  const sameAccount = data.files.filter((file) => file.account === account);
  const sameStudent = data.files.filter((file) => file.student === row.student);
  const [first, second] = account ? [sameFile, sameAccount] : [sameStudent, sameFile];
  return first.length ? first : second;
}

// An adjustment that this browser keeps follows its student, as it will in the grader.
for (const entry of keptEntries()) {
  if (!entry.row.change || slots.has(entry.name)) continue;
  const isSame = (slot) => ["key", "change", "question"].every((part) => slot[part] === entry.row[part]);
  for (const file of successors(entry)) file.changes.find(isSame)?.formerNames.push(entry.name);
}

// A file may have been renamed since an entry was made, so look in every slot.
const read = new Set(
  [...slots.values()].flatMap((slot) => slot.graded).flatMap((entry) => [entry.id, ...entry.replaces]),
);
const isNew = (entry) => !read.has(entry.id);
const toNumber = (text) => Number(text.replace(",", "."));

// The entries of a slot that no other has replaced, with this browser's first.
function standing(slot) {
  const kept = [slot.name, ...slot.formerNames].map(recall).filter((entry) => entry && isNew(entry));
  const replaced = kept.flatMap((entry) => entry.replaces);
  return [...kept, ...slot.graded].filter((entry) => !replaced.includes(entry.id));
}

function shown(slot) {
  const entries = standing(slot);
  if (entries.length && isNew(entries[0])) return entries[0];
  const { points, ticks } = entries.find((entry) => entry.points) ?? BLANK;
  const comments = new Set(entries.map((entry) => entry.comment).filter(Boolean));
  return { points, ticks, comment: [...comments].join(slot.change ? " " : "\n") };
}

// Once an entry is in a file it never changes: a new one replaces it.
function edit(slot, changes) {
  const { points, comment, ticks } = { ...shown(slot), ...changes };
  const entries = standing(slot);
  const draft = entries.find((entry) => entry.unsaved && entry.name === slot.name);
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  const id = draft?.id ?? `v${high.toString(36)}${low.toString(36)}`;
  const replaces = new Set(entries.flatMap((entry) => [entry.id, ...entry.replaces]));
  replaces.delete(id);
  const { name, row, account } = slot;
  keep(name, { name, row, account, id, replaces: [...replaces], points, comment, ticks, unsaved: true });
  $("message").textContent = "";
  showProgress();
}

function problem({ change, out_of }, entry) {
  const points = entry.points.trim();
  const isNumber = /^(\d+[.,]?\d*|[.,]\d+)$/.test(points);
  if (points && !(isNumber && toNumber(points) <= out_of)) {
    return `The points must be a number from 0 to ${out_of}.`;
  }
  if (!change || Boolean(points) === Boolean(entry.comment.trim())) return "";
  if (points) return "Give a reason.";
  return `${change === "accept" ? "Tick the box" : "Give points"}, or empty the reason.`;
}

// Say what is wrong with a slot, or else who has marked it.
function describe(slot, where) {
  const entries = standing(slot);
  const others = entries.filter((entry) => !isNew(entry) && entry.points);
  const mine = entries.find(isNew);
  const differs = mine?.points && others.find((each) => toNumber(each.points) !== toNumber(mine.points));
  const who = (entry) => entry.marker || entry.source;
  const trouble = differs
    ? `${who(differs)} gave ${differs.points}. Type your points again to overrule that, or theirs to agree.`
    : problem(slot.row, shown(slot));
  const names = [...new Set(others.map(who))].join(" and ");
  where.textContent = trouble || (names && `From ${names}.`);
  where.className = trouble ? "problem" : "";
}

// ---- Saving

function csvCell(value) {
  const text = String(value ?? "").trim();
  // The apostrophe keeps a spreadsheet from running it as a formula.
  return `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}

function save() {
  const marker = $("marker").value.trim();
  if (!marker) {
    $("message").textContent = "Type your name, and press Enter.";
    $("marker").focus();
    return;
  }
  const isSound = (entry) => !problem(entry.row, entry);
  const wrong = [...slots.values()].find((slot) => standing(slot).some((entry) => isNew(entry) && !isSound(entry)));
  if (wrong) {
    showSlot(wrong);
    $("message").textContent = `Nothing was saved. ${problem(wrong.row, shown(wrong))}`;
    return;
  }
  // Those with no slot are for work that has changed or gone. The grader names them.
  const entries = keptEntries().filter(isNew);
  const fresh = entries.filter(isSound);
  // With what the grader has read from this marker, the newest file is the only one needed.
  const earlier = [...slots.values()].flatMap((slot) =>
    standing(slot)
      .filter((entry) => !isNew(entry) && entry.marker === marker)
      .map((entry) => ({ ...entry, row: slot.row })),
  );
  const lines = [...earlier, ...fresh].map((entry) => {
    const cells = { ...entry.row, ...entry, marker, assignment: data.assignment };
    cells.ticks = entry.ticks.join(" ");
    cells.replaces_ids = entry.replaces.join(" ");
    if (cells.change === "accept") cells.points = "";
    return data.columns.map((column) => csvCell(cells[column])).join(",");
  });
  const text = ["\ufeff" + data.columns.join(","), ...lines, ""].join("\r\n");
  const time = new Date().toLocaleString("sv").replace(" ", "-").replaceAll(":", "");
  const download = `marked-${marker.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40)}-${time}.csv`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download }).click();
  for (const entry of entries) keep(entry.name, { ...entry, unsaved: false });
  showProgress();
  $("message").textContent = `Put ${download} beside marks.csv, and grade again.`;
}

// ---- The lists that a marker goes through: one for each question, and two of files

const isSettled = (file) =>
  file.changes.some((slot) => ["accept", "score"].includes(slot.change) && shown(slot).points);
// Of one student's files, exactly one is to be accepted.
function verdict(file) {
  const hasRival = data.files.some((each) => file.rivals.includes(each.file) && isSettled(each));
  if (isSettled(file)) return hasRival ? "another is accepted too" : "settled";
  if (hasRival) return "passed over";
  return file.isHeld ? "held" : "";
}
const lists = data.questions.map((question, q) => ({
  q,
  name: question.name,
  files: data.files.filter((file) => file.answers[q]),
  isDone: (file) => shown(file.answers[q]).points && !problem(file.answers[q].row, shown(file.answers[q])),
}));
const heldFiles = {
  name: "Held files",
  files: data.files.filter((file) => file.isHeld),
  isDone: (file) => ["settled", "passed over"].includes(verdict(file)),
};
const everyFile = { name: "All files", files: data.files, isDone: (file) => !file.troubles.length };
lists.push(heldFiles, everyFile);
const offered = lists.filter((each) => each.files.length);

let list, file; // what is on the screen
let lastQuestion = offered[0];
const undo = [];
const mark = () => file.answers[list.q];
const isMarking = () => list.q !== undefined;

// ---- The screen

function fill(where, part) {
  where.replaceChildren(...($(part)?.cloneNode(true).childNodes ?? []));
}

function fillFolded(id, part) {
  fill($(id).lastElementChild, part);
  $(id).hidden = !$(id).lastElementChild.hasChildNodes();
}

function sharing() {
  if (!isMarking()) return [];
  const others = list.files.filter((each) => each !== file && each.answers[list.q].key === mark().key);
  return others.map((each) => `${each.student} has the same answer in ${each.file}. One mark counts for both.`);
}

function show(newList, newFile) {
  const isNewList = newList !== list;
  list = newList;
  file = list.files.includes(newFile) ? newFile : (list.files.find((each) => !list.isDone(each)) ?? list.files[0]);
  keep("place", { list: list.name, file: file.file });
  const f = data.files.indexOf(file);
  $("who").textContent = [file.student, file.student.startsWith(file.name) ? "" : `(${file.name})`].join(" ");
  Object.assign($("link"), { href: file.link, textContent: file.file, title: "The whole notebook" });
  $("key").textContent = isMarking() ? mark().key : "";
  $("notes").replaceChildren(...[...file.notes, ...sharing()].map((note) => element("li", {}, note)));
  fill($("answer"), `answer-${list.q}-${f}`);
  fillFolded("figures", `figures-${f}`);
  $("no-figure").hidden = !($("figures").hidden && data.questions[list.q]?.hasFigures);
  fillFolded("printed", `printed-${f}`);
  $("marking").hidden = $("answer").hidden = !isMarking();
  $("adjusting").hidden = isMarking();
  $("adjust-label").textContent = isMarking() ? "Adjust this file" : "Back to the answers";
  $("adjust").hidden = lastQuestion.q === undefined;
  $("message").textContent = "";
  if (isNewList) showList();
  showEntries();
  // The question is read once; after that, the answer belongs at the top.
  $("rubric").scrollTop = $("work").scrollTop = 0;
  if (!isNewList) $("work").scrollTop = $("who").offsetTop - $("work").offsetTop;
  if (isNewList || document.activeElement !== $("student")) $("work").focus({ preventScroll: true });
}

function showSlot(slot) {
  const owner = data.files.find((each) => each.file === slot.row.file);
  show(slot.change ? everyFile : lists[owner.answers.indexOf(slot)], owner);
}

function showList() {
  $("student").replaceChildren(...list.files.map(() => new Option()));
  fillFolded("question", `question-${list.q}`);
  fill($("rubric"), `rubric-${list.q}`);
  if (!isMarking()) return;
  lastQuestion = list;
  $("figures").open = data.questions[list.q].hasFigures;
  $("out-of").textContent = `out of ${data.questions[list.q].outOf}`;
  const isLine = (item) => RUBRIC_LINE.test(item.textContent);
  const lines = [...$("rubric").querySelectorAll("li")].filter(
    (item) => isLine(item) && ![...item.querySelectorAll("li")].some(isLine),
  );
  lines.forEach((item, i) => {
    const box = element("input", { type: "checkbox", value: item.textContent.match(RUBRIC_LINE)[1] });
    box.onchange = () => tick(boxes().filter((each) => each.checked));
    const key = TICK_KEYS[i] ? element("kbd", {}, TICK_KEYS[i]) : "";
    item.querySelector("p")?.replaceWith(...item.querySelector("p").childNodes);
    item.append(element("label", {}, key, " ", box, " ", ...item.childNodes));
  });
}

function showEntries() {
  if (isMarking()) {
    const entry = shown(mark());
    $("points").value = entry.points;
    $("comment").value = entry.comment;
    boxes().forEach((box, i) => (box.checked = entry.ticks.includes(String(i + 1))));
  } else {
    $("changes").replaceChildren(...file.changes.map(changeRow));
  }
  showProgress();
}

function changeRow(slot) {
  const names = { accept: "Accept the file", penalty: "Penalty", bonus: "Bonus", score: "Whole score" };
  const name = names[slot.change] ?? slot.question;
  const entry = shown(slot);
  const isBox = slot.change === "accept";
  const points = isBox
    ? element("input", { type: "checkbox", checked: Boolean(entry.points), ariaLabel: name })
    : element("input", { value: entry.points, size: 3, inputMode: "decimal", ariaLabel: `${name}: points` });
  const reason = element("input", { value: entry.comment, maxLength: 1000, ariaLabel: `${name}: reason` });
  const about = element("small", { ariaLive: "polite" });
  points.oninput = reason.oninput = () => {
    edit(slot, { points: isBox ? (points.checked ? "1" : "") : points.value.trim(), comment: reason.value });
    describe(slot, about);
  };
  describe(slot, about);
  const now = ["override", "score"].includes(slot.change) ? `${slot.now || "–"} / ${slot.outOf}` : "";
  const cells = [[now], [points], [reason, about]].map((children) => element("td", {}, ...children));
  return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
}

function showProgress() {
  offered.forEach((each, i) => {
    const total = each.files.length;
    const done = each === heldFiles ? "settled" : "marked";
    const count = each === everyFile ? total : `${each.files.filter(each.isDone).length} of ${total} ${done}`;
    Object.assign($("lists").children[i], { textContent: `${each.name}: ${count}`, ariaCurrent: String(each === list) });
  });
  list.files.forEach((each, i) => {
    const state = isMarking()
      ? shown(each.answers[list.q]).points || "to mark"
      : [verdict(each), ...each.troubles].filter(Boolean).join("; ");
    $("student").options[i].text = `${i + 1}. ${each.student}${state && ` (${state})`}`;
  });
  $("student").selectedIndex = list.files.indexOf(file);
  if (isMarking()) describe(mark(), $("about"));
  const kept = keptEntries();
  const fresh = kept.filter((entry) => isNew(entry) && slots.has(entry.name));
  const unsaved = kept.filter((entry) => entry.unsaved).length;
  let status = fresh.length ? `${fresh.length} saved, not yet graded` : "";
  if (unsaved) status = `${unsaved} not yet saved to a file`;
  if (unkept.size) status = "This browser is keeping nothing: save before you close the tab.";
  $("unsaved").textContent = status;
}

// ---- What a marker does

const boxes = () => [...$("rubric").querySelectorAll("input")];

function tick(ticked, points) {
  const sum = ticked.reduce((total, box) => total + toNumber(box.value), 0);
  points ??= ticked.length ? Math.min(Number(sum.toFixed(4)), mark().outOf) : "";
  const before = shown(mark());
  undo.push([mark(), { points: before.points, ticks: before.ticks }]);
  edit(mark(), { points: String(points), ticks: ticked.map((box) => String(boxes().indexOf(box) + 1)) });
  showEntries();
}

function takeBack() {
  if (!undo.length) return;
  const [slot, before] = undo.pop();
  edit(slot, before);
  if (slot === mark()) showEntries();
  else showSlot(slot);
}

function step(by) {
  const next = list.files[list.files.indexOf(file) + by];
  if (next) show(list, next);
  else $("message").textContent = `This is the ${by > 0 ? "last" : "first"} of the list.`;
}

// Leave the field even at the end of a list, or the next keys would be typed into it.
function goOn() {
  $("work").focus({ preventScroll: true });
  step(1);
}

function skip() {
  const at = list.files.indexOf(file) + 1;
  const next = [...list.files.slice(at), ...list.files.slice(0, at)].find((each) => !list.isDone(each));
  if (next) show(list, next);
  else $("message").textContent = "Nothing is left in this list.";
}

$("lists").append(...offered.map((each) => element("button", { onclick: () => show(each) })));
$("back").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("skip").onclick = skip;
$("adjust").onclick = () => show(isMarking() ? everyFile : lastQuestion, file);
$("save").onclick = save;
$("all").onclick = () => tick(boxes(), mark().outOf);
$("zero").onclick = () => tick([], 0);
$("points").oninput = () => edit(mark(), { points: $("points").value.trim() });
$("comment").oninput = () => edit(mark(), { comment: $("comment").value });
$("marker").oninput = () => keep("marker", $("marker").value);
// Someone who chooses with the mouse expects the keys to mark; with the keys, to go on choosing.
let isPointing = false;
$("student").onpointerdown = () => (isPointing = true);
$("student").onkeydown = () => (isPointing = false);
$("student").onchange = () => {
  show(list, list.files[$("student").selectedIndex]);
  if (isPointing) $("work").focus();
};

function shortcut(key) {
  const button = { b: "back", n: "next", u: "skip", f: "adjust", s: "save" }[key];
  if (button) return () => $(button).click();
  if (key === "l") return () => show(offered[(offered.indexOf(list) + 1) % offered.length]);
  if (!isMarking()) return key === "p" && (() => $("changes").querySelector("input").focus());
  const box = boxes()[TICK_KEYS.indexOf(key)];
  if (box) return () => (box.click(), box.scrollIntoView({ block: "center" }));
  return {
    a: () => $("all").click(),
    z: () => $("zero").click(),
    p: () => ($("points").focus(), $("points").select()),
    c: () => $("comment").focus(),
    j: () => $("rubric").scrollBy(0, 150),
    k: () => $("rubric").scrollBy(0, -150),
  }[key];
}

function action(event) {
  const key = event.key?.toLowerCase();
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (event.altKey || event.isComposing) return null;
  if (event.ctrlKey || event.metaKey) {
    return { s: save, enter: goOn, z: !isTyping && takeBack }[key];
  }
  if (key === "escape") return () => $("work").focus();
  if (key === "enter" && event.target === $("points")) return goOn;
  if (key === "enter" && event.target === $("marker")) return () => ($("work").focus(), unsavedEntries() && save());
  return !isTyping && shortcut(key);
}

const unsavedEntries = () => keptEntries().some((entry) => entry.unsaved);

addEventListener("keydown", (event) => {
  const act = action(event);
  if (!act) return;
  event.preventDefault();
  act();
});
addEventListener("storage", (event) => event.key?.startsWith(`${PREFIX}slot `) && showEntries());
addEventListener("beforeunload", (event) => unkept.size && unsavedEntries() && event.preventDefault());

$("marker").value = recall("marker") ?? "";
const place = recall("place");
show(
  offered.find((each) => each.name === place?.list) ?? offered[0],
  data.files.find((each) => each.file === place?.file),
);
