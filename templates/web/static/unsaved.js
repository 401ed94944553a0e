// Text that the server does not have yet. It waits in this tab, through reloads and other pages.

import { owner } from "./session.js";

/**
 * @param {string} place tells this box from the person's others
 * @param {() => string[] | null} current the values to keep, or null if the server has them
 */
export function watchUnsaved(place, current) {
	const key = `${owner} ${place}`;
	let isForgotten = false;
	let isKept = false;
	let staysInTab = false;

	function keep() {
		const values = isForgotten ? null : current();

		isKept = false;
		try {
			sessionStorage.removeItem(key);
			if (values) sessionStorage.setItem(key, JSON.stringify(values));
			isKept = true;
		} catch {
			// With the storage full or off, leaving the page is asked about.
		}
	}

	/** @returns {string[] | null} */
	function kept() {
		try {
			return JSON.parse(sessionStorage.getItem(key) ?? "null");
		} catch {
			return null;
		}
	}

	document.addEventListener("click", ({ target }) => {
		if (!(target instanceof Element)) return;
		isForgotten = target.closest("[data-forgets]") !== null;
		staysInTab = target.closest("a, button") !== null;
	}, { capture: true });
	document.addEventListener("input", () => (staysInTab = isForgotten = false));
	// A phone may discard a hidden tab with no further event.
	document.addEventListener("visibilitychange", keep);
	addEventListener("beforeunload", (event) => {
		keep();
		if (!isForgotten && current() && !(isKept && staysInTab)) event.preventDefault();
	});
	return { keep, kept };
}
