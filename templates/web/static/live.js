// Keeps a page up to date. Pages work without it.
//
// The element with data-stamp names a URL that gives the stamp of the page as it would be now.
// When the two differ, each element marked data-live is replaced by its namesake in a new copy.

const FIRST_WAIT_MS = 400;
const EAGER_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 15000;

/** @param {Document} page */
function stateOf(page) {
	const holder = page.querySelector("[data-stamp]");
	return holder instanceof HTMLElement ? holder.dataset : {};
}

/** @param {string | undefined} url */
async function fetchText(url) {
	const response = await fetch(url ?? "");
	if (!response.ok) throw new Error(response.statusText);
	return response.text();
}

/**
 * Carries over what was unfolded and, within one phase, what was picked.
 * @param {Element} part
 * @param {Document} fresh
 * @param {boolean} samePhase
 */
function carryOver(part, fresh, samePhase) {
	for (const fold of part.querySelectorAll("details[open]"))
		fresh.getElementById(fold.id)?.setAttribute("open", "");
	if (!samePhase) return;
	for (const select of part.querySelectorAll("select"))
		for (const twin of fresh.getElementsByName(select.name))
			if (twin instanceof HTMLSelectElement) twin.value = select.value;
	for (const radio of part.querySelectorAll("input"))
		for (const twin of radio.checked ? fresh.getElementsByName(radio.name) : [])
			if (twin instanceof HTMLInputElement) twin.checked = twin.value === radio.value;
}

/** Orders typed for one phase keep its id, so they cannot slip into the next one unread. */
function retargetEmptyBox() {
	const box = document.getElementById("typed");
	const phase = document.getElementById("typed-phase");
	if (box instanceof HTMLTextAreaElement && phase instanceof HTMLInputElement && !box.value)
		phase.value = stateOf(document).phase ?? phase.value;
}

/** @param {boolean} shown */
function showNewPhase(shown) {
	document.getElementById("new-phase")?.toggleAttribute("hidden", !shown);
}

/** Each live part's markup as it came, by id. One that has not changed is left alone. */
const received = new Map(
	Array.from(document.querySelectorAll("[data-live]"), (part) => [part.id, part.outerHTML]));

/** @param {Document} fresh */
function update(fresh) {
	const samePhase = stateOf(fresh).phase === stateOf(document).phase;

	for (const part of document.querySelectorAll("[data-live]")) {
		const twin = fresh.getElementById(part.id);
		if (!twin || twin.outerHTML === received.get(part.id)) continue;
		received.set(part.id, twin.outerHTML);
		carryOver(part, fresh, samePhase);
		part.replaceWith(twin);
	}
	document.title = fresh.title;
	if (samePhase) return;
	retargetEmptyBox();
	showNewPhase(true);
	// A receipt is for the phase that has gone. A refusal may not have been read yet.
	document.querySelector("#answer.accepted")?.remove();
}

async function check() {
	const { stamp, stampUrl, pageUrl } = stateOf(document);
	if ((await fetchText(stampUrl)) !== stamp)
		update(new DOMParser().parseFromString(await fetchText(pageUrl), "text/html"));
}

/** @param {number} wait */
function watch(wait) {
	const longest = "eager" in stateOf(document) ? EAGER_WAIT_MS : LONGEST_WAIT_MS;

	setTimeout(async () => {
		// A failure is left for the next try: the page still says what it knew.
		if (!document.hidden) await check().catch(() => {});
		watch(Math.min(2 * wait, longest));
	}, wait);
}

if (stateOf(document).stamp) {
	// The page may be the answer to a form, which a reload should not offer to send again.
	history.replaceState(null, "", location.href);
	document.addEventListener("input", () => {
		retargetEmptyBox();
		showNewPhase(false);
	});
	watch(FIRST_WAIT_MS);
}
