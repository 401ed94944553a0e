// Brings a page up to date from a new copy of it, by replacing the elements marked data-live.

import { holdingBoard } from "./board.js";
import { announce } from "./notices.js";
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

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
	const fields = new URLSearchParams();
	new FormData(form).forEach((value, name) => typeof value === "string" && fields.append(name, value));
	return fields;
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
		// One that holds the chosen order opens by itself.
		if (fold.open || !fold.closest(".menu")) fresh.getElementById(fold.id)?.toggleAttribute("open", fold.open);
	if (!samePhase) return;

	// A menu that the player has not touched shows the orders that stand, which may be new.
	const isOwn = (/** @type {Element} */ field) => !field.closest(".menu:not([data-is-changed])");

	for (const radio of part.querySelectorAll(".menu[data-is-changed] [type=radio]"))
		fresh.getElementsByName(nameIn(radio.getAttribute("name") ?? "", fresh))[0]
			?.closest(".menu")?.setAttribute("data-is-changed", "");
	for (const select of Array.from(part.querySelectorAll("select")).filter(isOwn))
		for (const twin of fresh.getElementsByName(nameIn(select.name, fresh)))
			if (twin instanceof HTMLSelectElement) twin.value = select.value;
	for (const area of Array.from(part.querySelectorAll("textarea")).filter(isOwn))
		for (const twin of fresh.getElementsByName(nameIn(area.name, fresh)))
			if (twin instanceof HTMLTextAreaElement) twin.value = area.value;
	for (const radio of Array.from(part.querySelectorAll("input")).filter(isOwn))
		for (const twin of radio.checked ? fresh.getElementsByName(nameIn(radio.name, fresh)) : [])
			if (twin instanceof HTMLInputElement) twin.checked = twin.value === radio.value;
}

/** Text keeps the phase and the readers that it was typed for, so it cannot slip to others. */
export function retargetEmptyBoxes() {
	const { phase } = stateOf(document);
	const readers = document.getElementById("who-reads")?.dataset.readers;

	for (const [box = "", id = "", now] of [
		["typed", "typed-phase", phase], ["talk", "talk-phase", phase], ["talk", "talk-readers", readers],
	]) {
		const field = fieldOf(document, id);
		const isEmpty = !fieldOf(document, box)?.value && !fieldOf(document, `${box}-files`)?.value;

		if (field && now && isEmpty) field.value = now;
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
 * @param {Document} fresh
 * @param {boolean} samePhase
 */
function replaceParts(fresh, samePhase) {
	for (const part of document.querySelectorAll("[data-live]")) {
		const twin = fresh.getElementById(part.id);
		if (!twin || twin.outerHTML === received.get(part.id)) continue;
		received.set(part.id, twin.outerHTML);
		carryOver(part, fresh, samePhase);
		part.replaceWith(twin);
	}
}

/**
 * Returns whether the phase is still the same.
 * @param {Document} fresh
 */
export function update(fresh) {
	const samePhase = stateOf(fresh).phase === stateOf(document).phase;

	holdingBoard(() => replaceParts(fresh, samePhase), !samePhase);
	announce(fresh, !samePhase);
	document.title = fresh.title;
	document.dispatchEvent(new CustomEvent("updated", { detail: fresh }));
	retargetEmptyBoxes();
	showTimeLeft();
	return samePhase;
}
