// Keeps a page up to date. Pages work without it.
//
// The element with data-stamp names a URL that gives the stamp of the page as it would be now.
// When the two differ, the page is updated from a new copy.

import "./post_box.js";
import { startBoard } from "./board.js";
import { pageIn, retargetEmptyBoxes, stateOf, update } from "./parts.js";
import { dropReceipt, fetchPage, isBusy, sendings } from "./play.js";
import { checkSignIn, isOwn, isSignedOut } from "./session.js";
import { showTimeLeft } from "./time.js";

const FIRST_WAIT_MS = 400;
const EAGER_WAIT_MS = 1500;
const CHAT_WAIT_MS = 4000;
const LONGEST_WAIT_MS = 15000;

/** Checks can overlap, and an older copy of the page must not replace a newer one. */
let checks = 0;

async function check() {
	const { stamp, stampUrl } = stateOf(document);
	const sendingsBefore = sendings;
	const number = ++checks;

	showTimeLeft();
	if (document.hidden || isBusy() || (isSignedOut() && !(await checkSignIn()))) return;

	const latest = await fetch(stampUrl ?? "");

	if (!latest.ok) await checkSignIn();
	if (!latest.ok || (await latest.text()) === stamp) return;

	const fresh = await pageIn(await fetchPage());

	if (!isOwn(fresh)) await checkSignIn();
	if (!isOwn(fresh) || number !== checks || sendings !== sendingsBefore) return;
	if (stateOf(fresh).stamp) update(fresh);
}

let timer = 0;

/** @param {number} wait */
function watch(wait) {
	const state = stateOf(document);
	const longest = "eager" in state ? EAGER_WAIT_MS : "isChat" in state ? CHAT_WAIT_MS : LONGEST_WAIT_MS;

	clearTimeout(timer);
	timer = setTimeout(async () => {
		// A failure is left for the next try: the page still says what it knew.
		await check().catch(() => {});
		watch(Math.min(2 * wait, longest));
	}, wait);
}

document.documentElement.classList.add("has-scripts");
startBoard();
showTimeLeft();
if (stateOf(document).stamp) {
	// The page may be the answer to a form, which a reload should not offer to send again.
	history.replaceState(null, "", location.href);
	document.addEventListener("input", () => {
		retargetEmptyBoxes();
		dropReceipt();
	});
	// An answer from a bot or a quick opponent is likeliest just after a move.
	for (const event of ["submit", "changed", "visibilitychange"])
		document.addEventListener(event, () => watch(FIRST_WAIT_MS));
	watch(FIRST_WAIT_MS);
}
