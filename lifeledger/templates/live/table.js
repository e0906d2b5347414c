// The GM's controls. Every button is a table command, and goes the same way as a typed one.

import { $, once, post, root } from "./live.js";

const MAC = /Mac|iP/.test(navigator.platform);
const box = $("#command");
const all = (selector) => [...document.querySelectorAll(selector)];
const made = (tag, fields) => Object.assign(document.createElement(tag), fields);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// Gives the answer, or null if the GM gave the command up.
function ask({ text, choices, default: usual, numbers }) {
  const dialog = $("#question");
  const { number, text: long } = $("form", dialog).elements;
  const field = numbers ? number : choices.length ? null : long;
  $("#asked").textContent = text;
  for (const each of [number, long]) Object.assign(each, { value: "", hidden: each !== field });
  [number.min, number.max] = numbers ?? ["", ""];
  number.placeholder = usual ? `A number, or Enter for “${usual}”` : "A number";
  const buttons = choices.map((choice) =>
    made("button", { value: `=${choice}`, textContent: capital(choice), formNoValidate: true }),
  );
  if (field) buttons.unshift(made("button", { value: "typed", textContent: "Enter" }));
  const chief = field ? buttons[0] : buttons[choices.indexOf(usual)];
  chief?.classList.add("chief");
  if (!choices.includes("cancel")) {
    buttons.push(made("button", { value: "", textContent: "Cancel", formNoValidate: true }));
  }
  $(".buttons", dialog).replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  (field ?? chief ?? buttons.at(-1)).focus();
  return new Promise((give) => {
    dialog.onclose = () => {
      const pressed = dialog.returnValue;
      give(pressed === "typed" ? field.value : pressed ? pressed.slice(1) : null);
    };
  });
}

let queue = Promise.resolve();

// Commands go one at a time, in the order given, however fast they come.
function perform(asked, what = JSON.stringify(asked)) {
  const converse = async (key) => {
    for (const answers = []; ; ) {
      const reply = await post("do", { ...asked, once: key, answers });
      if (!reply.question) return reply;
      const answer = await ask(reply.question);
      if (answer === null) return { refused: "Nothing was recorded." };
      answers.push([reply.question.text, answer]);
    }
  };
  return once(what, (key) => (queue = queue.then(() => converse(key))));
}

// What stands in backticks is something to type.
function paragraph(line) {
  const whole = made("p");
  const parts = line.split(/`([^`]+)`/);
  whole.append(...parts.map((text, at) => (at % 2 ? made("code", { textContent: text }) : text)));
  return whole;
}

function tell({ refused, said = [] }) {
  const reply = $("#reply");
  reply.className = refused ? "refusal" : "";
  const lines = (refused ? [capital(refused)] : said).flatMap((text) => text.split("\n"));
  reply.replaceChildren(...lines.map(paragraph));
  $("#feed").scrollTop = 0;
}

async function run(command, what) {
  const reply = await perform({ command }, what);
  if (reply?.go) location.assign(new URL(reply.go, root));
  else if (reply) tell(reply);
  return reply;
}

// The buttons

const cards = () => all("[name=chosen]");
const chosen = () => cards().filter((each) => each.checked).map((each) => each.value);
const quoted = (name) => (/^[\p{L}\d]+$/u.test(name) || /["“”]/.test(name) ? name : `"${name}"`);

function open(dialog) {
  if (!chosen().length) {
    return tell({ refused: `First choose who: click a name, or press ${modifier}+↓.` });
  }
  $("form", dialog).reset();
  $(".whom", dialog).textContent = chosen().join(", ");
  $(".refusal", dialog).textContent = "";
  dialog.showModal();
}

async function record(form, pressed) {
  const clauses = [...form.querySelectorAll("[data-word]")]
    .filter((field) => field.value.trim())
    .map(({ dataset: { word }, value }) => (word ? `${word} ${quoted(value)}` : value));
  const verb = form.elements.verb?.value ?? form.dataset.verb;
  const words = [verb, ...chosen().map(quoted), pressed?.value, ...clauses];
  const reply = await perform({ command: words.filter(Boolean).join(" ") });
  if (!reply) return;
  if (reply.refused) {
    $(".refusal", form).textContent = capital(reply.refused);
    return;
  }
  form.parentNode.close();
  for (const card of cards()) card.checked = false;
  tell(reply);
  box.focus();
}

function step(by) {
  const everyone = cards();
  const at = everyone.findLastIndex((card) => card.checked);
  const next = everyone.at(at < 0 ? Math.min(0, by) : (at + by) % everyone.length);
  for (const card of everyone) card.checked = card === next;
  next?.closest("label").scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", async ({ target, pointerType }) => {
  const button = target.closest("button");
  const { command, opens, closes, corrections, then, revokes, title } = button?.dataset ?? {};
  if (command) run(command);
  if (command && pointerType === "mouse") box.focus(); // Else the next Enter would press it again.
  if (opens) open($(`#${opens}`));
  if (closes !== undefined) button.closest("dialog").close();
  if (corrections) {
    const reply = await perform({ corrections: JSON.parse(corrections) });
    if (reply?.refused) $("#refusal").textContent = reply.refused;
    else if (reply) location.assign(then);
  }
  if (revokes) {
    const text = `Revoke the link for ${title}? It stops at once, and a new one takes its place.`;
    if ((await ask({ text, choices: ["revoke"] })) === null) return;
    $("#refusal").textContent = (await post("revoke", { seat: revokes })).refused ?? "";
  }
});

// The command box

const typed = JSON.parse(sessionStorage.typed ?? "[]");
const modifier = MAC ? "Control+Option" : "Alt";
let offered = { before: "", options: [] };
let [picked, recalled, unsent, entered] = [-1, 0, "", 0];
let looking = Promise.resolve();

function offer(found, pick = -1) {
  [offered, picked] = [found, pick];
  const items = found.options.map((option, at) =>
    made("li", { id: `option-${at}`, role: "option", ariaSelected: at === pick, textContent: option }),
  );
  $("#options").replaceChildren(...items);
  box.ariaExpanded = items.length > 0;
  box.setAttribute("aria-activedescendant", items[pick]?.id ?? "");
  items[pick]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function write(text) {
  box.value = sessionStorage.unsent = text;
  offer({ before: "", options: [] });
}

function look() {
  const text = (sessionStorage.unsent = box.value);
  if (!text.trim() || text.length > 300) return offer({ before: "", options: [] });
  looking = fetch(new URL(`complete?${new URLSearchParams({ typed: text })}`, root))
    .then((answer) => answer.json())
    .then((found) => box.value === text && offer({ ...found, text }))
    .catch(() => {}); // With no server there is nothing to offer, and typing goes on.
}

function take(at) {
  const [found, pick] = [offered, at % offered.options.length];
  write(found.before + found.options[pick] + (found.options.length === 1 ? " " : ""));
  if (found.options.length > 1) offer({ ...found, text: box.value }, pick);
}

async function onBoxKey(event) {
  if (event.altKey || event.isComposing) return;
  if (event.key === "Tab" && !event.shiftKey && box.value) {
    event.preventDefault();
    await looking;
    if (offered.text === box.value && offered.options.length) take(picked + 1);
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    event.preventDefault();
    if (!recalled) unsent = box.value;
    recalled = Math.max(0, Math.min(typed.length, recalled + (event.key === "ArrowUp" ? 1 : -1)));
    write(recalled ? typed.at(-recalled) : unsent);
  } else if (event.key === "Escape") {
    write(box.value);
    tell({});
  }
}

async function submit() {
  const command = box.value;
  if (!command.trim()) return;
  if (command !== typed.at(-1)) typed.push(command);
  sessionStorage.typed = JSON.stringify(typed.slice(-100));
  recalled = 0;
  write("");
  // The box empties as it sends, so the same words again are meant again, unless they were lost.
  const reply = await run(command, `${++entered} ${command}`);
  if (reply?.unsure) entered--;
  if (reply?.refused && !box.value) write(command);
}

// A bare letter always goes to the box, so that typing in the wrong place records nothing.
function onKey(event) {
  if ($("dialog[open]") || event.metaKey) return;
  if (event.altKey && event.ctrlKey === MAC) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    const button = all("[data-key-letter]").find((b) => b.dataset.keyLetter === letter.toUpperCase());
    if (by || button) event.preventDefault();
    if (by) step(by);
    else if (!event.repeat) button?.click();
  } else if (/^\S$/.test(event.key) && !event.ctrlKey) {
    box.focus();
  }
}

if (box) {
  box.value = sessionStorage.unsent ?? "";
  box.addEventListener("input", look);
  box.addEventListener("keydown", onBoxKey);
  document.addEventListener("keydown", onKey);
  document.documentElement.classList.toggle("mac", MAC);
  $("#options").addEventListener("pointerdown", (event) => {
    const pick = [...event.currentTarget.children].indexOf(event.target);
    event.preventDefault();
    if (pick < 0 || offered.text !== box.value) return;
    write(`${offered.before}${offered.options[pick]} `);
    look();
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.closest("#question")) return;
    event.preventDefault();
    if (form.dataset.verb) record(form, event.submitter);
    else submit();
  });
}
