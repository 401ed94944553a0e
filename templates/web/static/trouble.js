// Tells why a form was not taken, on a page whose text is too long to be lost by leaving it.

import { showNotice } from "./parts.js";
import { isSignedOut } from "./session.js";

export function clearTrouble() {
	for (const id of ["offline", "trouble"]) showNotice(id, false);
}

/**
 * Says why the answer is not the page that was expected. Returns false if there is nowhere to.
 * @param {Document} answer
 */
export function showTrouble(answer) {
	const notice = document.querySelector("#trouble span");
	const reason = answer.getElementById("reason")?.textContent;

	if (isSignedOut() || !notice) return isSignedOut();
	notice.textContent = reason ?? "";
	showNotice(reason ? "trouble" : "offline", true);
	return true;
}
