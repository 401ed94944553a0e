// The files that are chosen in a form: shows them, and says at once if they are too large.

/**
 * @param {HTMLInputElement} input
 * @param {string} part "chosen" or "too-large"
 */
function partOf(input, part) {
	return document.getElementById(`${input.id}-${part}`);
}

/** @param {HTMLInputElement} input */
function showChosen(input) {
	const names = Array.from(input.files ?? [], (file) => file.name);

	partOf(input, "chosen")?.toggleAttribute("hidden", !names.length);
	partOf(input, "chosen")?.querySelector("bdi")?.replaceChildren(names.join(", "));
}

/** @param {HTMLInputElement} input */
export function clearFiles(input) {
	input.value = "";
	showChosen(input);
}

/** @param {HTMLInputElement} input */
function isTooLarge(input) {
	const sizes = Array.from(input.files ?? [], (file) => file.size);

	return sizes.some((size) => size > Number(input.dataset.fileBytes)) ||
		sizes.reduce((sum, size) => sum + size, 0) > Number(input.dataset.uploadBytes);
}

document.addEventListener("change", ({ target }) => {
	if (!(target instanceof HTMLInputElement) || target.type !== "file") return;
	partOf(target, "too-large")?.toggleAttribute("hidden", !isTooLarge(target));
	if (isTooLarge(target)) clearFiles(target);
	else showChosen(target);
});

document.addEventListener("click", ({ target }) => {
	const id = target instanceof HTMLElement ? target.dataset.clears : undefined;
	const input = id && document.getElementById(id);

	if (input instanceof HTMLInputElement) clearFiles(input);
});
