// Checks the new-game form as it is filled in, and presses its buttons without leaving the page.
// The server does all the thinking, so the form works without this.

import { fieldsOf, pageIn, showNotice, update } from "./parts.js";
import { isSignedOut, post } from "./session.js";

const PAUSE_MS = 350;
const PICKED = "select, [type=radio]";
const OF_THIS_PAGE = ["csrf", "request_id", "game"];

const form = /** @type {HTMLFormElement} */ (document.forms.namedItem("new-game"));

/**
 * @param {string} name
 * @param {string} value
 */
function setField(name, value) {
	const field = form.elements.namedItem(name);
	if (field && "value" in field && field.value !== value) field.value = value;
}

/** A reload, or a way back to this page, finds the form as it was. A new visit starts afresh. */
function remember() {
	const fields = Array.from(fieldsOf(form)).filter(([name]) => !OF_THIS_PAGE.includes(name));
	history.replaceState({ owner: form.dataset.owner, fields }, "", form.dataset.pageUrl);
}

/**
 * Takes over what the server rewrote, unless the field was changed again meanwhile.
 * @param {HTMLFormElement} fresh
 * @param {URLSearchParams} sent
 */
function takeFields(fresh, sent) {
	const now = fieldsOf(form);

	fieldsOf(fresh).forEach((value, name) => {
		if (!OF_THIS_PAGE.includes(name) && now.get(name) === sent.get(name)) setField(name, value);
	});
}

/**
 * Win rates stand for as long as the set-up is the same.
 * @param {Document} fresh
 */
function keepRates(fresh) {
	const rates = fresh.getElementById("rates");
	if (rates?.dataset.setup === document.getElementById("rates")?.dataset.setup) rates?.remove();
}

/** @param {string} edit the value of the button that was pressed */
async function send(edit) {
	const body = fieldsOf(form);

	body.set("edit", edit);

	const response = await post(form.action, body);
	const fresh = await pageIn(response);
	const freshForm = fresh.forms.namedItem("new-game");

	showNotice("offline", !freshForm && !isSignedOut());
	if (!freshForm) return;

	const focused = document.activeElement;

	if (edit !== "check") takeFields(freshForm, body);
	if (edit !== "rates") keepRates(fresh);
	update(fresh);
	if (focused && !focused.isConnected)
		(document.getElementById(focused.id) ?? form.querySelector("[name=source]:checked"))?.focus();
	remember();
}

/** Each request starts from the form as the one before left it, so quick clicks all count. */
let queue = Promise.resolve();
let waiting = 0;

/** @param {string} edit */
function enqueue(edit) {
	form.toggleAttribute("data-pending", ++waiting > 0);
	queue = queue.then(async () => {
		showNotice("playing", edit === "rates");
		await send(edit).catch(() => showNotice("offline", true));
		showNotice("playing", false);
		form.toggleAttribute("data-pending", --waiting > 0);
	});
}

let pause = 0;

function check() {
	clearTimeout(pause);
	remember();
	enqueue("check");
}

form.addEventListener("input", ({ target }) => {
	if (!(target instanceof Element) || target.matches(PICKED)) return;
	clearTimeout(pause);
	pause = setTimeout(check, PAUSE_MS);
});

form.addEventListener("change", ({ target }) => {
	if (target instanceof Element && target.matches(PICKED) && !target.matches("[data-has-button]")) check();
});

form.addEventListener("submit", (event) => {
	const button = event.submitter;

	if (button instanceof HTMLButtonElement && button.name === "edit") {
		event.preventDefault();
		clearTimeout(pause);
		enqueue(button.value);
	} else if (waiting) {
		// The game must have the clicks that are still on their way.
		event.preventDefault();
		queue.then(() => form.requestSubmit(button));
	} else {
		remember();
	}
});

addEventListener("pagehide", remember);

if (history.state?.owner === form.dataset.owner) {
	for (const [name, value] of history.state.fields) setField(name, value);
	enqueue("check");
} else {
	remember();
}
