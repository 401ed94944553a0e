// Joins earlier, later and new posts to a conversation's log, and reports how far it has been read.

import { fieldOf, pageIn, showNotice } from "./parts.js";
import { checkSignIn, isOwn, post as postForm } from "./session.js";

const NEAR_END_PX = 60;
const FEW_POSTS = 3;
const LINGER_MS = 600;

const log = document.getElementById("log");

/** @param {Document} page */
function postsOf(page) {
	return Array.from(page.querySelectorAll("#posts > li"));
}

/** @param {Element} post */
function placeOf(post) {
	return Number(post.getAttribute("data-place"));
}

function holdsNewest() {
	return !document.querySelector("#posts > li:last-child .edge-after");
}

/** The log is laid out from its end, so that it opens there without a script. */
function isAtEnd() {
	return holdsNewest() && Math.abs(log?.scrollTop ?? 0) < NEAR_END_PX;
}

export function showNewest() {
	if (log) log.scrollTop = 0;
}

/** @param {Element} fresh */
function join(fresh) {
	const known = document.getElementById(fresh.id);
	const next = postsOf(document).find((post) => placeOf(post) > placeOf(fresh));

	if (!known) return void document.getElementById("posts")?.insertBefore(fresh, next ?? null);
	for (const edge of [".edge-before", ".edge-after"])
		if (!fresh.querySelector(edge)) known.querySelectorAll(edge).forEach((part) => part.remove());
}

/**
 * @param {Document} page
 * @param {Element | null | undefined} anchor what must not move; none keeps the end in view
 */
function joinAll(page, anchor) {
	const top = anchor?.getBoundingClientRect().top ?? 0;
	const mark = page.querySelector(".first-unread");
	const added = postsOf(page).filter((post) => !document.getElementById(post.id));

	// One who watches a few posts arrive needs no line to show where the new ones begin.
	if (!anchor && added.length <= FEW_POSTS) mark?.remove();
	else if (added.some((post) => post.contains(mark))) document.querySelector(".first-unread")?.remove();
	postsOf(page).forEach(join);
	if (anchor) log?.scrollBy(0, anchor.getBoundingClientRect().top - top);
	else showNewest();
	noticePosition();
}

/** Those of which any part is on the screen. */
function postsInView() {
	const frame = log?.getBoundingClientRect() ?? new DOMRect();

	return postsOf(document).filter((post) => {
		const { top, bottom } = post.getBoundingClientRect();
		return bottom > Math.max(frame.top, 0) && top < Math.min(frame.bottom, innerHeight);
	});
}

let readThrough = Number(log?.dataset.read);

/** @param {number} place */
async function markRead(place) {
	const body = new URLSearchParams({ to: fieldOf(document, "to")?.value ?? "", read: `${place}` });

	if (!(await postForm(log?.dataset.url ?? "", body)).ok) return;
	readThrough = Math.max(readThrough, place);
	document.getElementById("backlog")?.remove();
	document.dispatchEvent(new Event("changed"));
}

/** Posts that were skipped without even being loaded stay unread. */
function markWhatIsSeen() {
	const seen = Math.max(0, ...postsInView().map(placeOf));
	const loaded = postsOf(document).map(placeOf).filter((place) => place > readThrough && place <= seen);

	if (document.hidden || !log || "isFiltered" in log.dataset) return;
	// A failure is left for the next try.
	if (loaded.length && loaded.length === seen - readThrough) markRead(seen).catch(() => {});
}

let timer = 0;

function noticePosition() {
	showNotice("newest", !isAtEnd());
	if (isAtEnd()) document.getElementById("newest")?.classList.remove("has-news");
	clearTimeout(timer);
	timer = setTimeout(markWhatIsSeen, LINGER_MS);
}

/** @param {HTMLAnchorElement} link */
async function loadFurther(link) {
	const post = link.closest("li")?.querySelector(".post");
	const page = await pageIn(await fetch(link.href));

	if (!isOwn(page) && !(await checkSignIn())) return;
	if (!postsOf(page).length) return location.assign(link.href);
	joinAll(page, post);
	log?.focus({ preventScroll: true });
}

/** @param {Document} page a new copy of this one */
function takeNews(page) {
	const frameTop = log?.getBoundingClientRect().top ?? 0;
	const topmost = Array.from(document.querySelectorAll(".post"))
		.find((post) => post.getBoundingClientRect().bottom > frameTop);

	readThrough = Math.max(readThrough, Number(page.getElementById("log")?.dataset.read));
	if (postsOf(page).some((post) => !document.getElementById(post.id)))
		document.getElementById("newest")?.classList.add("has-news");
	joinAll(page, isAtEnd() ? null : topmost);
}

/** @param {MouseEvent} event */
function followClick(event) {
	const { target } = event;

	if (target instanceof HTMLButtonElement && target.id === "skip-backlog") {
		markRead(Math.max(...postsOf(document).map(placeOf))).catch(() => showNotice("offline", true));
	} else if (target instanceof HTMLAnchorElement && target.matches(".further")) {
		event.preventDefault();
		loadFurther(target).catch(() => showNotice("offline", true));
	} else if (target instanceof HTMLAnchorElement && target.id === "newest" && holdsNewest()) {
		event.preventDefault();
		showNewest();
	}
}

if (log) {
	document.addEventListener("updated", (event) => takeNews(/** @type {CustomEvent} */ (event).detail));
	document.addEventListener("click", followClick);
	document.addEventListener("scroll", noticePosition, { capture: true, passive: true });
	document.addEventListener("visibilitychange", noticePosition);
	noticePosition();
}
