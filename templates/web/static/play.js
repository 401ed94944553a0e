// Sends a game's form without leaving the page.

import { clearFiles } from "./files.js";
import { moveNoticesTo, reveal, revealBoardOverAnswer } from "./notices.js";
import { fieldOf, fieldsOf, pageIn, showNotice, stateOf, update } from "./parts.js";
import { post } from "./session.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const FIELDS_THAT_ANSWERS_SET = [
	"typed", "talk", "public-key", "typed-phase", "talk-phase", "talk-readers", "request-id", "last-request-id",
];
const DOUBLE_TAP_MS = 700;
const DOUBLE_TAP_PX = 40;

const form = document.forms.namedItem("play");

/** How many times the form has been sent. A copy of the page from before the latest is stale. */
export let sendings = 0;

export function isBusy() {
	return form?.hasAttribute("aria-busy") ?? false;
}

/**
 * The fields with the files that go with this button. The others stay chosen.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
function fileInputsFor(form, button) {
	return Array.from(form.querySelectorAll("input")).filter((input) => input.files?.length && goesWith(input, button));
}

/**
 * @param {HTMLElement} field
 * @param {HTMLButtonElement} button
 */
function goesWith(field, button) {
	return button.name === "send" && button.value.startsWith(field.dataset.sentWith ?? "");
}

/**
 * @param {URLSearchParams} fields
 * @param {HTMLInputElement[]} inputs
 */
function withFiles(fields, inputs) {
	const body = new FormData();

	fields.forEach((value, name) => body.append(name, value));
	for (const input of inputs) for (const file of input.files ?? []) body.append(input.name, file);
	return body;
}

/** The page as it is now, with the clicks made so far. They are secret, so they go in a POST. */
export function fetchPage() {
	if (!form || !fieldOf(document, "clicks")?.value) return fetch(stateOf(document).pageUrl ?? "");
	return post(form.dataset.draftUrl ?? "", fieldsOf(form));
}

/** A post's receipt gives way to the next post. A refusal may not have been read yet. */
export function dropReceipt() {
	document.querySelector("#post-answers .accepted")?.remove();
}

/**
 * @param {Document} fresh
 * @param {URLSearchParams} sent
 */
function showAnswer(fresh, sent) {
	for (const id of FIELDS_THAT_ANSWERS_SET) {
		const field = fieldOf(document, id);
		const before = sent.get(field?.name ?? "") ?? "";
		// What was typed while the form was on its way stays.
		if (field?.value.startsWith(before))
			field.value = (fieldOf(fresh, id)?.value ?? before) + field.value.slice(before.length);
	}
	fieldOf(document, "guess")?.setAttribute("value", fieldOf(fresh, "guess")?.value ?? "");

	// The answer to orders outlasts any posts, unless it is a question, which a post ends.
	const id = fresh.querySelector("#answers #answer") ? "answers" : "post-answers";
	const answer = fresh.querySelector(`#${id} #answer`);

	document.querySelector(answer ? "#answer" : "#answer:has([value=yes])")?.remove();
	document.getElementById(id)?.replaceChildren(...(answer ? [answer] : []));
	answer?.querySelector("[data-opens]")?.setAttribute("open", "");
	return answer;
}

/**
 * Text whose answer never came may have arrived. It keeps its id until it is answered, through a
 * reload too, and so counts once however often it is sent.
 * @param {HTMLButtonElement} button
 */
function keepRequestId(button) {
	const key = `request ${location.pathname} ${fieldOf(document, "to")?.value} ${button.value}`;
	const field = fieldOf(document, "request-id");

	if (field && /^(talk|typed)/.test(button.value)) {
		field.value = sessionStorage.getItem(key) ?? field.value;
		sessionStorage.setItem(key, field.value);
	}
	return () => sessionStorage.removeItem(key);
}

/**
 * @param {Document} fresh
 * @param {HTMLButtonElement} button
 * @param {URLSearchParams} sent
 */
function showOutcome(fresh, button, sent) {
	const answer = showAnswer(fresh, sent);

	if (button.value === "menus" && answer?.matches(".accepted"))
		for (const menu of document.querySelectorAll(".menu")) menu.removeAttribute("data-is-changed");
	if (!button.value.startsWith("talk")) showNotice("new-phase", false);
	update(fresh);
	if (button.value === "draft") revealBoardOverAnswer();
	reveal(answer);
}

/**
 * Returns false if the answer has to be shown as a page of its own.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function send(form, button) {
	const isClick = button.name !== "send";
	const dropRequestId = keepRequestId(button);
	const body = fieldsOf(form);
	const inputs = fileInputsFor(form, button);
	const hadFocus = document.activeElement === button;
	const longBox = form.querySelector("textarea[data-sent-with]");
	const isLong = longBox instanceof HTMLElement && goesWith(longBox, button);

	body.set(button.name, button.value);
	if (longBox && !isLong) body.delete(longBox.getAttribute("name") ?? "");

	const url = isClick ? form.dataset.draftUrl : stateOf(document).pageUrl;
	const response = await post(url ?? "", inputs.length || isLong ? withFiles(body, inputs) : body);
	const fresh = await pageIn(response);

	clearTrouble();
	if (!stateOf(fresh).stamp) {
		const isShown = showTrouble(fresh);

		if (isShown) moveNoticesTo(button);
		reveal(document.querySelector(":is(#offline, #trouble):not([hidden])"));
		return isShown;
	}
	dropRequestId();
	if (response.ok) inputs.forEach(clearFiles);
	moveNoticesTo(button);
	if (isClick) {
		document.getElementById("answers")?.replaceChildren();
		showNotice("new-phase", false);
		update(fresh);
	} else {
		showOutcome(fresh, button, body);
	}
	if (hadFocus && !button.isConnected)
		document.getElementById(isClick ? "prompt" : "answer")?.focus({ preventScroll: true });
	if (button.value.startsWith("talk")) document.dispatchEvent(new CustomEvent("posted", { detail: response.ok }));
	return true;
}

let sendsPlainly = false;

form?.addEventListener("submit", async (event) => {
	const button = event.submitter;

	if (sendsPlainly || !(button instanceof HTMLButtonElement)) return;
	event.preventDefault();
	if (isBusy()) return;
	form.setAttribute("aria-busy", "true");
	sendings++;
	try {
		sendsPlainly = !(await send(form, button));
	} catch {
		moveNoticesTo(button);
		showNotice("offline", true);
		reveal(document.getElementById("offline"));
	}
	form.removeAttribute("aria-busy");
	// The browser then shows what is wrong, with what was typed. A form sent twice counts once.
	if (sendsPlainly) form.requestSubmit(button);
	sendsPlainly = false;
});

form?.addEventListener("input", ({ target }) => {
	if (target instanceof Element) target.closest(".menu")?.setAttribute("data-is-changed", "");
});

/** @type {MouseEvent | null} */
let lastSend = null;
let isTouch = false;

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));

// The answer can come between the two taps of a double tap, and put something else under the second.
document.addEventListener("click", (event) => {
	if (lastSend && (isTouch || event.detail > 1) && event.timeStamp - lastSend.timeStamp < DOUBLE_TAP_MS &&
		Math.hypot(event.x - lastSend.x, event.y - lastSend.y) < DOUBLE_TAP_PX) {
		event.preventDefault();
		event.stopPropagation();
	} else if (event.target instanceof Element && event.target.matches("[name=send]")) {
		lastSend = event;
	}
}, true);
