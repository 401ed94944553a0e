// Brings a page up to date from a new copy of it, by replacing the elements marked data-live.

import { showTimeLeft } from "./time.js";

/** @param {Document} page */
export function stateOf(page) {
	const holder = page.querySelector("[data-stamp]");
	return holder instanceof HTMLElement ? holder.dataset : {};
}

/**
 * @param {Document} page
 * @param {string} id
 */
export function fieldOf(page, id) {
	const field = page.getElementById(id);
	return field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement ? field : null;
}

/** @param {Response} response */
export async function pageIn(response) {
	return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * Menus are named by number, and one that opens in mid-phase moves the others along. What was
 * picked in a secret menu must not turn up in an open one.
 * @param {string} name such as "menu.1" or "field.1.0.0"
 * @param {Document} fresh
 */
function nameIn(name, fresh) {
	const [kind, menu, ...rest] = name.split(".");
	const titleOf = (/** @type {Element | null} */ radio) =>
		radio?.closest("fieldset")?.querySelector("legend")?.textContent;
	const title = titleOf(document.querySelector(`[name="menu.${menu}"]`));
	const twins = Array.from(fresh.querySelectorAll("[name^='menu.']"))
		.filter((radio) => titleOf(radio) === title)
		.map((radio) => radio.getAttribute("name")?.split(".")[1]);

	if (!title || twins.includes(menu)) return name;
	return twins.length ? [kind, twins[0], ...rest].join(".") : "";
}

/**
 * Carries over what was folded or unfolded and, within one phase, what was picked or typed.
 * @param {Element} part
 * @param {Document} fresh
 * @param {boolean} samePhase
 */
function carryOver(part, fresh, samePhase) {
	for (const fold of part.querySelectorAll("details"))
		fresh.getElementById(fold.id)?.toggleAttribute("open", fold.open);
	if (!samePhase) return;
	for (const select of part.querySelectorAll("select"))
		for (const twin of fresh.getElementsByName(nameIn(select.name, fresh)))
			if (twin instanceof HTMLSelectElement) twin.value = select.value;
	for (const area of part.querySelectorAll("textarea"))
		for (const twin of fresh.getElementsByName(nameIn(area.name, fresh)))
			if (twin instanceof HTMLTextAreaElement) twin.value = area.value;
	for (const radio of part.querySelectorAll("input"))
		for (const twin of radio.checked ? fresh.getElementsByName(nameIn(radio.name, fresh)) : [])
			if (twin instanceof HTMLInputElement) twin.checked = twin.value === radio.value;
}

/** Text typed in one phase keeps its id, so it cannot slip into the next one unread. */
export function retargetEmptyBoxes() {
	for (const box of ["typed", "talk"]) {
		const phase = fieldOf(document, `${box}-phase`);
		if (phase && !fieldOf(document, box)?.value)
			phase.value = stateOf(document).phase ?? phase.value;
	}
}

/**
 * @param {string} id
 * @param {boolean} shown
 */
export function showNotice(id, shown) {
	document.getElementById(id)?.toggleAttribute("hidden", !shown);
}

/** Each live part's markup as it came, by id. One that has not changed is left alone. */
const received = new Map(
	Array.from(document.querySelectorAll("[data-live]"), (part) => [part.id, part.outerHTML]));

/**
 * Returns whether the phase is still the same.
 * @param {Document} fresh
 */
export function update(fresh) {
	const samePhase = stateOf(fresh).phase === stateOf(document).phase;

	for (const part of document.querySelectorAll("[data-live]")) {
		const twin = fresh.getElementById(part.id);
		if (!twin || twin.outerHTML === received.get(part.id)) continue;
		received.set(part.id, twin.outerHTML);
		carryOver(part, fresh, samePhase);
		part.replaceWith(twin);
	}
	document.title = fresh.title;
	retargetEmptyBoxes();
	showTimeLeft();
	return samePhase;
}
