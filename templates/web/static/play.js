// Sends a game's form without leaving the page, and makes the picture's spots press its buttons.

import { fieldOf, pageIn, showNotice, stateOf, update } from "./parts.js";

const form = document.forms.namedItem("play");

/** How many times the form has been sent. A copy of the page from before the latest is stale. */
export let sendings = 0;

export function isBusy() {
	return form?.hasAttribute("aria-busy") ?? false;
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
	const fields = new URLSearchParams();
	new FormData(form).forEach((value, name) => fields.append(name, String(value)));
	return fields;
}

/** The page as it is now, with the clicks made so far. They are secret, so they go in a POST. */
export function fetchPage() {
	if (!form || !fieldOf(document, "clicks")?.value) return fetch(stateOf(document).pageUrl ?? "");
	return fetch(form.dataset.draftUrl ?? "", { method: "POST", body: fieldsOf(form) });
}

/** A receipt gives way to whatever comes next. A refusal may not have been read yet. */
export function dropReceipt() {
	document.querySelector("#answers .accepted")?.remove();
}

/**
 * @param {Document} fresh
 * @param {URLSearchParams} sent
 */
function showAnswer(fresh, sent) {
	for (const id of ["typed", "talk", "public-key", "typed-phase", "talk-phase", "request-id"]) {
		const field = fieldOf(document, id);
		// What was typed while the form was on its way stays.
		if (field && field.value === sent.get(field.name))
			field.value = fieldOf(fresh, id)?.value ?? field.value;
	}
	document.getElementById("answers")?.replaceChildren(...fresh.querySelectorAll("#answer"));
}

/**
 * Returns false if the answer is no game's page, such as a request to sign in.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function send(form, button) {
	const isClick = button.name !== "send";
	const body = fieldsOf(form);
	const hadFocus = document.activeElement === button;

	body.set(button.name, button.value);

	const url = isClick ? form.dataset.draftUrl : stateOf(document).pageUrl;
	const fresh = await pageIn(await fetch(url ?? "", { method: "POST", body }));

	if (!stateOf(fresh).stamp) return false;
	if (isClick) document.getElementById("answers")?.replaceChildren();
	else showAnswer(fresh, body);

	const scrolled = scrollY;

	showNotice("new-phase", !update(fresh) && isClick);
	// The browser would hold some text below the board still, and so move the board.
	if (isClick) scrollTo(scrollX, scrolled);
	if (hadFocus && !button.isConnected)
		document.getElementById(isClick ? "prompt" : "answer")?.focus({ preventScroll: true });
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
		showNotice("offline", false);
	} catch {
		showNotice("offline", true);
	}
	form.removeAttribute("aria-busy");
	// The browser then shows what is wrong, with what was typed. A form sent twice counts once.
	if (sendsPlainly) form.requestSubmit(button);
	sendsPlainly = false;
});

document.addEventListener("click", ({ target }) => {
	if (!(target instanceof Element)) return;
	if (target.matches(".dismiss")) target.closest(".notice")?.remove();

	const spot = target.getAttribute("data-spot");

	for (const button of spot ? document.getElementsByName("click") : [])
		if (button.getAttribute("value") === spot) return button.click();
});
