// The box for a sheet. It follows the sheet that stands, for as long as nothing is typed in it.

import { fieldOf, showNotice, stateOf } from "./parts.js";
import { watchUnsaved } from "./unsaved.js";

const TARGET_FIELDS = ["sheet-turn", "sheet-version"];

/**
 * The text that the server has, or null if it gave this one back.
 * @param {Document} page
 */
function storedTextOf(page) {
	return page.querySelector("#sheet-box[data-unsent]") ? null : fieldOf(page, "sheet-text")?.value ?? "";
}

/**
 * @param {HTMLElement} frame
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
function follow(frame, box) {
	const fields = [box, ...TARGET_FIELDS.map((id) => fieldOf(document, id))];
	let stored = storedTextOf(document);
	let sent = "";

	const isEdited = () => box.value !== stored && box.value !== "";
	const unsaved = watchUnsaved(`sheet ${stateOf(document).pageUrl?.split("&")[0]}`,
		() => (isEdited() ? fields.map((field) => field?.value ?? "") : null));

	function showState() {
		showNotice("sheet-unsent", isEdited());
		if (isEdited()) frame.hidden = false;
	}

	/** @param {Document} fresh */
	function adopt(fresh) {
		const isAnswer = fresh.querySelector("#sheet-box[data-answers]") !== null;
		const text = fieldOf(fresh, box.id)?.value ?? "";

		// Text stays with the turn and the version that it was typed for, until it is answered.
		if (!isAnswer && isEdited()) return;
		for (const id of TARGET_FIELDS) fieldOf(document, id)?.setAttribute("value", fieldOf(fresh, id)?.value ?? "");
		// What was typed while the form was on its way stays, and so does a box that was emptied.
		if (box.value !== text && (isAnswer ? box.value === sent : text !== stored)) box.value = text;
		stored = storedTextOf(fresh);
		frame.hidden = fresh.getElementById(frame.id)?.hidden ?? true;
		showState();
		unsaved.keep();
	}

	const kept = "answers" in frame.dataset ? null : unsaved.kept();

	if (kept && kept[0] !== stored) fields.forEach((field, index) => field && (field.value = kept[index] ?? ""));
	showState();
	box.addEventListener("input", showState);
	document.addEventListener("submit", () => (sent = box.value), { capture: true });
	document.addEventListener("updated", (event) => adopt(/** @type {CustomEvent<Document>} */ (event).detail));
}

const frame = document.getElementById("sheet-box");
const box = fieldOf(document, "sheet-text");

if (frame && box) follow(frame, box);
