// Notices on any page that its sign-in has ended, and lets the page go on under a new one.
//
// A form's token is half its cookie's and half its person's. So a page takes the token of a new
// sign-in only from the same person, and nobody sends or sees what another has typed.

const CHECK_EVERY_MS = 60000;
const PERSONS_HALF = 32;
const TURNED_AWAY = [401, 403];
const TOO_MANY = 429;

const held = document.getElementById("held");
const notice = document.getElementById("signed-out");
const root = document.body.dataset.root ?? "";

let token = tokenIn(held ?? document);

/** Stands for the person whose page this is. */
export const owner = token.slice(PERSONS_HALF);

/** @param {Document | Element} part */
function tokenIn(part) {
	return part.querySelector("[name=csrf]")?.getAttribute("value") ?? "";
}

export function isSignedOut() {
	return notice?.hidden === false;
}

/** @param {Document} page */
export function isOwn(page) {
	return tokenIn(page).slice(PERSONS_HALF) === owner;
}

/** Returns whether the page's person is signed in. It fails if the server does not say. */
export async function checkSignIn() {
	if (!notice && !held) return true;

	const response = await fetch(`${root}/session`);

	if (!response.ok) throw new Error(response.statusText);

	const latest = await response.text();
	const isOwners = latest.slice(PERSONS_HALF) === owner;
	const next = location.pathname.slice(root.length) + location.search + location.hash;

	if (isOwners) {
		token = latest;
		for (const field of document.getElementsByName("csrf")) field.setAttribute("value", token);
	}
	notice?.querySelector("a")?.setAttribute("href", `${root}/sign-in?${new URLSearchParams({ next })}`);
	notice?.toggleAttribute("hidden", isOwners || held !== null);
	return isOwners;
}

/**
 * Sends a form from a script. If the answer is a refusal for want of a sign-in, the page says so.
 * @param {string} url
 * @param {FormData | URLSearchParams} body
 */
export async function post(url, body) {
	const send = () => {
		body.set("csrf", token);
		return fetch(url, { method: "POST", body });
	};
	const response = await send();
	const wait = response.status === TOO_MANY && Number(response.headers.get("Retry-After"));

	if (wait) return new Promise((resolve) => setTimeout(resolve, 1000 * wait)).then(send);
	if (!TURNED_AWAY.includes(response.status) && !isSignedOut()) return response;
	return (await checkSignIn()) && body.get("csrf") !== token ? send() : response;
}

/** A failure is left for the next try. */
function checkQuietly() {
	if (!document.hidden) checkSignIn().catch(() => {});
}

let isChecked = false;

// A form that leaves the page. The server would give it back, but could not give back its files.
document.addEventListener("submit", async (event) => {
	const form = event.target;

	if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;

	const hasFiles = Array.from(form.querySelectorAll("input")).some(({ files }) => files?.length);
	const mayGo = isChecked || !(hasFiles || isSignedOut() || form === held);

	isChecked = false;
	if (mayGo) return;
	event.preventDefault();
	isChecked = (await checkSignIn().catch(() => true)) || form === held;
	// A form cannot be sent while its own event is being handled.
	if (isChecked) setTimeout(() => form.requestSubmit(event.submitter));
	else notice?.querySelector("a")?.focus();
});

document.addEventListener("visibilitychange", checkQuietly);
setInterval(checkQuietly, CHECK_EVERY_MS);
