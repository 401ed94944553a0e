// The editor of a report. It saves a draft as it is typed, and keeps the preview in step.
//
// One request is on its way at a time, since each names the version that the last one left.

import { clearFiles } from "./files.js";
import { fieldOf, pageIn, showNotice } from "./parts.js";
import { post } from "./session.js";
import { clearTrouble, showTrouble } from "./trouble.js";
import { watchUnsaved } from "./unsaved.js";

const PAUSE_MS = 700;
const LONGEST_UNSAVED_MS = 5000;
const RETRY_MS = 4000;
const CONFLICT = 409;

/** @typedef {{ body: FormData, content: string, isAsked: boolean }} Sending */

const form = /** @type {HTMLFormElement} */ (document.getElementById("report-form"));
const box = fieldOf(document, "report");
const version = /** @type {HTMLInputElement} */ (fieldOf(document, "version"));
const chooser = /** @type {HTMLInputElement} */ (fieldOf(document, "report-files"));
const format = /** @type {RadioNodeList | null} */ (form.elements.namedItem("format"));
const isDraft = "isDraft" in form.dataset;

/** What the server has, as `content` gives it; null if it gave the form's text back. */
let stored = "unsaved" in form.dataset ? null : content();
/** @type {Sending | null} It may have been carried out, so it goes again before any other. */
let unanswered = null;
let queue = Promise.resolve();
let timer = 0;
let dueBy = Infinity;
let sendsPlainly = false;

const unsaved = watchUnsaved(form.action, () =>
	(isChanged() ? [box?.value ?? "", format?.value ?? "", version.value] : null));

function content() {
	return `${format?.value} ${box?.value}`;
}

function isChanged() {
	return content() !== stored || (isDraft && unanswered !== null);
}

function showState() {
	const state = document.getElementById("save-state");

	state?.replaceChildren(state.dataset[isChanged() ? "unsaved" : "saved"] ?? "");
	state?.classList.toggle("unsaved", isChanged());
}

/**
 * @param {Document} fresh
 * @param {string} id
 */
function replacePart(fresh, id) {
	const [part, twin] = [document, fresh].map((page) => page.getElementById(id));

	if (!part || !twin || part.innerHTML === twin.innerHTML) return;

	const hadFocus = part.contains(document.activeElement);
	const scrolled = Array.from(part.querySelectorAll("[tabindex]"), (text) => text.scrollTop);

	part.replaceChildren(...twin.childNodes);
	part.querySelectorAll("[tabindex]").forEach((text, index) => (text.scrollTop = scrolled[index] ?? 0));
	if (hadFocus) box?.focus({ preventScroll: true });
}

/**
 * @param {Sending} sending
 * @param {Response} response
 * @param {Document} fresh
 */
function takeAnswer(sending, response, fresh) {
	replacePart(fresh, "preview");
	if (!isDraft) return;
	// Word of a file that was refused outlasts the saves that follow.
	if (sending.isAsked || !response.ok || document.querySelector("#result .stale")) replacePart(fresh, "result");
	if (response.status !== CONFLICT) replacePart(fresh, "stored-files");
	if (response.ok) {
		stored = sending.content;
		version.value = fieldOf(fresh, "version")?.value ?? "";
	} else if (sending.isAsked && response.status !== CONFLICT) {
		schedule(0);
	}
}

/**
 * Returns whether it has been answered.
 * @param {Sending} sending
 */
async function send(sending) {
	unanswered = sending;
	try {
		const response = await post(form.action, sending.body);
		const fresh = await pageIn(response);
		const isAnswer = fresh.getElementById("result") !== null;

		clearTrouble();
		if (isAnswer) takeAnswer(sending, response, fresh);
		else showTrouble(fresh);
		if (isAnswer || (response.status < 500 && ![401, 403].includes(response.status))) unanswered = null;
	} catch {
		showNotice("offline", true);
	}
	if (unanswered) schedule(RETRY_MS);
	return !unanswered;
}

/** @param {HTMLButtonElement} [button] */
function readForm(button) {
	const body = new FormData(form);
	const hasFiles = isDraft && Boolean(chooser.files?.length);

	body.set("brief", "yes");
	body.set("do", isDraft ? "save" : "preview");
	if (button) body.set(button.name, button.value);
	if (hasFiles) clearFiles(chooser);
	else body.delete(chooser.name);
	return { body, content: content(), isAsked: hasFiles || Boolean(button) };
}

/** @param {HTMLButtonElement} [button] */
function save(button) {
	clearTimeout(timer);
	dueBy = Infinity;
	queue = queue.then(async () => {
		if (unanswered && !(await send(unanswered))) return;
		if (!isDraft || isChanged() || button || chooser.files?.length) await send(readForm(button));
	}).then(() => {
		showState();
		unsaved.keep();
	});
	return queue;
}

/** @param {number} wait */
function schedule(wait) {
	dueBy = Math.min(dueBy, Date.now() + LONGEST_UNSAVED_MS);
	clearTimeout(timer);
	timer = setTimeout(() => save(), Math.min(wait, dueBy - Date.now()));
}

function restore() {
	const [text, kind = "", base = ""] = ("answers" in form.dataset ? null : unsaved.kept()) ?? [];

	if (box && format && text !== undefined && `${kind} ${text}` !== stored) {
		[box.value, format.value, version.value] = [text, kind, base];
		schedule(0);
	} else if (isChanged() && !document.getElementById("answer")) {
		schedule(0);
	}
}

form.addEventListener("input", ({ target }) => {
	showState();
	schedule(target === box ? PAUSE_MS : 0);
});

form.addEventListener("submit", async (event) => {
	const button = event.submitter;

	if (sendsPlainly || !isDraft || !(button instanceof HTMLButtonElement)) return;
	event.preventDefault();

	const leavesPage = button.name === "do";
	const hadFiles = Boolean(chooser.files?.length);

	await save(leavesPage ? undefined : button);
	if (!leavesPage || (button.value === "next" && (isChanged() || (hadFiles && document.getElementById("answer")))))
		return document.querySelector("#report-form .notice:not([hidden])")?.scrollIntoView({ block: "nearest" });
	// A form cannot be sent while its own event is being handled.
	setTimeout(() => {
		sendsPlainly = true;
		form.requestSubmit(button);
		sendsPlainly = false;
	});
});

// The last words before a link is followed are saved too.
document.addEventListener("click", async (event) => {
	const link = event.target instanceof Element ? event.target.closest("a") : null;

	if (!link || !isDraft || !isChanged() || link.target || "forgets" in link.dataset || event.ctrlKey || event.metaKey)
		return;
	event.preventDefault();
	await save();
	if (!isChanged()) location.assign(link.href);
});

document.querySelector(".editor-nav form")?.addEventListener("submit", async (event) => {
	if (!isDraft || !isChanged()) return;
	event.preventDefault();
	await save();
	if (!isChanged() && event.target instanceof HTMLFormElement) event.target.submit();
});

document.addEventListener("visibilitychange", () => isDraft && isChanged() && save());
restore();
showState();
