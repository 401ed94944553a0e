// What the page has to say. A notice takes room of its own, by what it is about, and so covers nothing.

const MARGIN_PX = 8;

/** @param {string} id */
function isOnScreen(id) {
	const place = document.getElementById(id)?.getBoundingClientRect();
	return !!place?.height && place.bottom > 0 && place.top < innerHeight;
}

/** @param {Element | null} notice */
export function reveal(notice) {
	notice?.scrollIntoView({ block: "nearest" });
}

/**
 * Puts the place for answers above this button's card, or for a post by its box.
 * @param {Element} button
 */
export function moveNoticesTo(button) {
	const notices = document.getElementById("notices");
	const offline = document.getElementById("offline");
	const card = button.closest(".hand > *");

	if (!notices || !offline || !card || card === notices) return;
	if (card.id === "chat") return document.getElementById("post-answers")?.before(offline);

	const next = card.previousElementSibling?.id === "new-phase" ? card.previousElementSibling : card;

	notices.prepend(offline);
	if (notices.nextElementSibling !== next) next.before(notices);
}

/** Shows as much of the board as leaves the answer on the screen. */
export function revealBoardOverAnswer() {
	const board = document.getElementById("viewport")?.getBoundingClientRect();
	const answer = document.getElementById("notices")?.getBoundingClientRect();

	if (board && answer && board.top < 0)
		scrollBy(0, Math.min(0, Math.max(board.top, answer.bottom + MARGIN_PX - innerHeight)));
}

/**
 * Tells of a new phase, or of the game's end, in the words that a new copy of the page has for it.
 * @param {Document} fresh
 * @param {boolean} isNewPhase
 */
export function announce(fresh, isNewPhase) {
	const notice = document.getElementById("new-phase");
	const news = fresh.getElementById("new-phase");
	const words = news?.querySelector("p");

	if (!notice || !news || !words) return;

	const isEnding = "isEnding" in news.dataset;
	const isTyping = document.activeElement?.matches("textarea, [type=text]");

	if (!isNewPhase && isEnding === "isEnding" in notice.dataset) return;
	notice.querySelector("p")?.replaceWith(words);
	notice.toggleAttribute("data-is-ending", isEnding);
	notice.hidden = !words.textContent;
	if (!isTyping && (isEnding || (isOnScreen("orders") && !isOnScreen("viewport")))) reveal(notice);
}

document.addEventListener("click", ({ target }) => {
	if (target instanceof Element && target.matches(".dismiss")) target.closest(".notice")?.setAttribute("hidden", "");
});

// Whoever next looks at the screen may not be the sender.
document.addEventListener("visibilitychange", () => {
	if (document.hidden) document.querySelector(".receipt[open]")?.removeAttribute("open");
});
