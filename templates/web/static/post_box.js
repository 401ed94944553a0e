// A conversation's box. What is typed in it waits, in this tab, while its writer looks elsewhere.

import { fieldOf } from "./parts.js";
import { showNewest } from "./post_log.js";
import { owner } from "./session.js";

const FIELDS = ["talk", "talk-phase", "talk-readers"];

const box = fieldOf(document, "talk");
const log = document.getElementById("log");
// The next person in this tab is shown none of it.
const key = `${owner} ${log?.dataset.url}`;

function keepText() {
	if (!box?.value) return sessionStorage.removeItem(key);
	sessionStorage.setItem(key, JSON.stringify(FIELDS.map((id) => fieldOf(document, id)?.value)));
}

function restoreText() {
	/** @type {string[]} */
	const kept = JSON.parse(sessionStorage.getItem(key) ?? "[]");

	kept.forEach((value, index) => {
		const field = fieldOf(document, FIELDS[index] ?? "");
		if (field) field.value = value;
	});
}

if (box && log) {
	const send = box.parentElement?.querySelector("button");

	if (!box.value) restoreText();
	box.addEventListener("input", keepText);
	box.addEventListener("keydown", (event) => {
		if (event instanceof KeyboardEvent && event.key === "Enter" && (event.ctrlKey || event.metaKey))
			send?.click();
	});
	// The box keeps the focus, and so a phone keeps its keyboard.
	send?.addEventListener("mousedown", (event) => event.preventDefault());
	document.addEventListener("posted", (event) => {
		keepText();
		if (!(/** @type {CustomEvent<boolean>} */ (event).detail)) return;
		showNewest();
		if ("isFiltered" in log.dataset) location.assign(log.dataset.url ?? "");
	});
}
