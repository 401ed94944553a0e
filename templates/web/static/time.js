// What only the browser knows of time: how long is left, and its own zone.

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

/** Words the time left in each element that has a deadline, in Unix seconds, as data-due. */
export function showTimeLeft() {
	const format = new Intl.RelativeTimeFormat(document.documentElement.lang);

	for (const element of document.querySelectorAll("[data-due]")) {
		const left = Number(element.getAttribute("data-due")) - Date.now() / 1000;
		const unit = UNITS.find(([, seconds]) => left >= 2 * seconds);
		element.textContent = unit ? format.format(Math.floor(left / unit[1]), unit[0]) : "";
	}
}

document.getElementById("own-zone")?.addEventListener("click", () => {
	const field = document.getElementById("timezone");
	if (field instanceof HTMLInputElement)
		field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
});
