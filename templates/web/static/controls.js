// Keeps the dashboard's controls as the game now offers them, and loses nothing that is typed in them.

import { stateOf } from "./parts.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

const FIELDS = "input, textarea, select";

/**
 * @param {Element} element
 * @returns {element is Field}
 */
function isField(element) {
	return element.matches(FIELDS);
}

/** @param {Field} field */
function valueAsServed(field) {
	if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
	return (Array.from(field.options).find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

/** @param {Field} field */
function isTypedIn(field) {
	if (field.type === "hidden") return false;
	// A date that is half typed has no value yet.
	return field.validity.badInput || field.value !== valueAsServed(field) ||
		(field.value !== "" && field.closest("[data-is-refilled]") !== null);
}

/** @param {Element} part */
function typedFields(part) {
	return Array.from(part.querySelectorAll(FIELDS)).filter(isField).filter(isTypedIn);
}

/** @param {Element} element */
function keyOf(element) {
	return element.id || element.getAttribute("name") || element.querySelector("[id]")?.id ||
		`${element.tagName} ${element.className}`;
}

/**
 * The element itself stays, and with it the focus, the caret and any files.
 * @param {Field} field
 * @param {Field} fresh
 */
function followField(field, fresh) {
	if (field.type === "hidden") {
		if (field.name !== "phase" && field.name !== "request_id") field.value = fresh.value;
		return;
	}
	if (field.type === "file" || field.isEqualNode(fresh)) return;

	const value = isTypedIn(field) ? field.value : fresh.value;

	// A seat that is no longer on offer leaves nothing picked, never another seat.
	if (field instanceof HTMLSelectElement) field.replaceChildren(...fresh.children);
	else field.defaultValue = valueAsServed(fresh);
	if (field.value !== value) field.value = value;
}

/** @param {Element} part that is no longer offered */
function withdraw(part) {
	if (part instanceof HTMLDetailsElement) for (const form of part.querySelectorAll("form")) withdraw(form);
	if (!typedFields(part).length) part.remove();
	else if (part instanceof HTMLFormElement) part.classList.add("withdrawn");
}

/**
 * @param {Element} part
 * @param {Element} fresh
 */
function follow(part, fresh) {
	const own = new Map(Array.from(part.children, (child) => [keyOf(child), child]));
	/** @type {Element | null} */
	let previous = null;

	part.classList.remove("withdrawn");
	for (const twin of Array.from(fresh.children)) {
		const key = keyOf(twin);
		let child = own.get(key);

		own.delete(key);
		if (!child) part.insertBefore(child = twin, previous ? previous.nextSibling : part.firstChild);
		else if (isField(child) && isField(twin)) followField(child, twin);
		else if (child.querySelector(FIELDS)) follow(child, twin);
		else if (child.textContent !== twin.textContent) child.replaceWith(child = twin);
		previous = child;
	}
	own.forEach(withdraw);
}

/** @returns {HTMLFormElement[]} */
function forms() {
	return Array.from(document.querySelectorAll(".dashboard-controls form"));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function fieldNamed(form, name) {
	const field = form.elements.namedItem(name);
	return field instanceof Element && isField(field) ? field : null;
}

/** What is typed keeps its phase, so that it is refused once in a later one. */
function retargetEmptyForms() {
	for (const form of forms()) {
		const phase = fieldNamed(form, "phase");

		if (phase && !typedFields(form).length) phase.value = stateOf(document).phase ?? phase.value;
	}
}

// Each button leads to a new page, so what is typed in the other forms waits in this tab.
const storageKey = `${document.querySelector(".who")?.textContent} ${stateOf(document).pageUrl} controls`;

function keepTyped() {
	const typed = forms().filter((form) => typedFields(form).length).map((form) => [
		form.id,
		[...typedFields(form), fieldNamed(form, "phase")]
			.flatMap((field) => field && field.type !== "file" ? [[field.name, field.value]] : []),
	]);

	try {
		sessionStorage.setItem(storageKey, JSON.stringify(typed));
	} catch {
		// With the storage full or off, it lasts as long as the page.
	}
}

/** @returns {[string, [string, string][]][]} */
function keptTyped() {
	try {
		return JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
	} catch {
		return [];
	}
}

/** The form that this page answers is done with, or has been filled in again by the server. */
function restoreTyped() {
	const sent = document.querySelector("[data-sent-form]")?.getAttribute("data-sent-form");

	for (const [id, fields] of keptTyped()) {
		const form = forms().find((each) => each.id === id && id !== sent);

		for (const [name, value] of fields) {
			const field = form && fieldNamed(form, name);

			if (field) field.value = value;
		}
		form?.closest("details")?.setAttribute("open", "");
	}
	keepTyped();
}

document.addEventListener("updated", (event) => {
	const groups = document.getElementById("groups");
	const fresh = event instanceof CustomEvent ? event.detail.getElementById("groups") : null;

	if (groups && fresh) follow(groups, fresh);
	retargetEmptyForms();
});
document.addEventListener("input", () => {
	retargetEmptyForms();
	keepTyped();
});
restoreTyped();
