// Pans and zooms the board. Its viewport scrolls by itself, so panning needs no script but for a mouse.

const ZOOM_STEP = 1.5;
const MOST_PIXELS_A_UNIT = 2.5;
const WHEEL_PX_TO_DOUBLE = 200;
const DRAG_PX = 6;
/** A place nearer the viewport's edge than this counts as out of view. */
const EDGE_PX = 20;

/** @typedef {{x: number, y: number}} Point on the screen */

/** How much the reader has enlarged the board since it opened. It outlasts updates. */
let zoom = 1;

function findBoard() {
	const viewport = document.getElementById("viewport");
	const svg = viewport?.querySelector("svg");

	return viewport && svg ? { viewport, svg } : null;
}

/** @typedef {NonNullable<ReturnType<typeof findBoard>>} Board */

/** @param {Element} element */
function centreOf(element) {
	const { left, top, width, height } = element.getBoundingClientRect();
	return { x: left + width / 2, y: top + height / 2 };
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
	return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * @param {Iterable<Element>} elements
 * @param {Point} point
 */
function nearest(elements, point) {
	return Array.from(elements, (element) => ({ element, gap: distance(centreOf(element), point) }))
		.sort((one, other) => one.gap - other.gap)[0]?.element;
}

/**
 * Widths of the picture in pixels. `least` is what can still be read and tapped.
 * @param {Board} board
 */
function widthsOf({ viewport, svg }) {
	const { width, height } = svg.viewBox.baseVal;
	const room = parseFloat(getComputedStyle(viewport).maxHeight) || Infinity;
	const whole = Math.min(viewport.clientWidth, room * width / height);
	const least = svg.width.baseVal.value;

	return { whole, least, opening: Math.max(whole, least), most: Math.max(whole, width * MOST_PIXELS_A_UNIT) };
}

/** @param {Board} board */
function resize(board) {
	const { viewport, svg } = board;
	const { whole, opening, most } = widthsOf(board);
	const width = Math.min(Math.max(opening * zoom, whole), most);

	zoom = width / opening;
	svg.style.width = `${width}px`;
	// The page below keeps still, however the board is zoomed.
	viewport.style.height = `${Math.ceil(opening * svg.viewBox.baseVal.height / svg.viewBox.baseVal.width)}px`;
	document.querySelector("[data-zoom=whole]")?.toggleAttribute("disabled", width < whole + 1);
}

/**
 * Scrolls until what is at one point lies at the other.
 * @param {Board} board
 * @param {Point} from
 * @param {Point} to
 */
function pan({ viewport }, from, to) {
	viewport.scrollBy(from.x - to.x, from.y - to.y);
}

/**
 * @param {Board} board
 * @param {number} factor
 * @param {Point} fixed what stays where it is
 */
function zoomBy(board, factor, fixed) {
	const before = board.svg.getBoundingClientRect();

	zoom *= factor;
	resize(board);

	const after = board.svg.getBoundingClientRect();
	const growth = after.width / before.width;

	pan(board, { x: after.x + (fixed.x - before.x) * growth, y: after.y + (fixed.y - before.y) * growth }, fixed);
}

/**
 * @param {Board} board
 * @param {Point} point
 */
function isInView({ viewport }, { x, y }) {
	const { left, right, top, bottom } = viewport.getBoundingClientRect();
	return x > left + EDGE_PX && x < right - EDGE_PX && y > top + EDGE_PX && y < bottom - EDGE_PX;
}

/** @param {Board} board */
function focusOf({ svg }) {
	const [x = 0, y = 0] = svg.dataset.focus?.split(",").map(Number) ?? [];
	return new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined);
}

/** @param {Board} board */
function showSomeOffer(board) {
	const middle = centreOf(board.viewport);
	const offers = Array.from(board.svg.querySelectorAll(".offered"));
	const offer = nearest(offers, middle);

	if (offer && !offers.some((each) => isInView(board, centreOf(each)))) pan(board, centreOf(offer), middle);
}

/** @param {Board} board */
function openOnAction(board) {
	resize(board);
	pan(board, focusOf(board), centreOf(board.viewport));
	showSomeOffer(board);
}

/**
 * Returns what puts the board, or a new copy of it, back where it is on the screen. A map can grow
 * at any edge, so it is held by a named spot where there is one.
 * @param {Board} old
 */
function rememberView(old) {
	const { scrollLeft, scrollTop } = old.viewport;
	const frame = old.viewport.getBoundingClientRect();
	const spot = nearest(old.svg.querySelectorAll("[data-spot]"), centreOf(old.viewport));
	const place = centreOf(spot ?? old.viewport);
	const isBeingRead = centreOf(old.viewport).y > 0 && frame.top < innerHeight;
	const end = () => document.getElementById("board")?.getBoundingClientRect().bottom ?? 0;
	const oldEnd = end();

	return (/** @type {Board} */ board) => {
		const twin = board.svg.querySelector(`[data-spot="${CSS.escape(spot?.getAttribute("data-spot") ?? "")}"]`);

		resize(board);
		board.viewport.scrollTo(scrollLeft, scrollTop);

		const drop = board.viewport.getBoundingClientRect().top - frame.top;

		if (twin) pan(board, centreOf(twin), { x: place.x, y: place.y + drop });
		// The browser would hold some text below the board still, and so move the board.
		if (isBeingRead) scrollBy(0, twin ? centreOf(twin).y - place.y : drop);
		else if (frame.top < 0 && oldEnd > 0) scrollBy(0, end() - oldEnd);
	};
}

/**
 * Keeps the board's view, and its place on the screen, through a change to the page.
 * @param {() => void} change
 * @param {boolean} isNewPhase so the view follows the action, if that has moved out of it
 */
export function holdingBoard(change, isNewPhase) {
	const old = findBoard();
	const restoreView = old && rememberView(old);

	change();

	const board = findBoard();

	if (!board) return;
	restoreView?.(board);
	if (board.svg === old?.svg) return;
	if (!old || (isNewPhase && !isInView(board, focusOf(board)))) openOnAction(board);
	showSomeOffer(board);
	showSecretsButton();
}

function showSecretsButton() {
	document.getElementById("show-secrets")?.setAttribute("aria-pressed", `${!!document.querySelector("#secrets[open]")}`);
}

/** @param {Event} event */
function boardUnder({ target }) {
	return target instanceof Element && target.closest("#viewport") ? findBoard() : null;
}

/** @param {MouseEvent | Touch} event */
function pointOf({ clientX, clientY }) {
	return { x: clientX, y: clientY };
}

/** @type {Point | null} */
let dragged = null;
let hasDragged = false;

/** @param {PointerEvent} event */
function drag(event) {
	const board = findBoard();

	if (!board || !dragged || !event.buttons) return;
	hasDragged ||= distance(dragged, pointOf(event)) > DRAG_PX;
	if (!hasDragged) return;
	pan(board, dragged, pointOf(event));
	dragged = pointOf(event);
}

/** @type {{middle: Point, span: number} | null} */
let pinched = null;

/** @param {TouchEvent} event */
function pinch(event) {
	const board = boardUnder(event);
	const [one, other] = Array.from(event.touches, pointOf);
	const before = pinched;

	pinched = one && other
		? { middle: { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 }, span: distance(one, other) } : null;
	if (!board || !pinched) return;
	if (event.cancelable) event.preventDefault();
	if (!before?.span || event.type === "touchstart") return;
	zoomBy(board, pinched.span / before.span, before.middle);
	pan(board, before.middle, pinched.middle);
}

/** @param {WheelEvent} event */
function turnWheel(event) {
	const board = boardUnder(event);

	if (!board || !event.ctrlKey) return;
	event.preventDefault();
	zoomBy(board, 2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE), pointOf(event));
}

/** @param {MouseEvent} event */
function clickBoard(event) {
	const board = boardUnder(event);
	const spot = event.target instanceof Element && event.target.getAttribute("data-spot");

	if (board && hasDragged) return;
	// Cells that are too small to hit are enlarged first.
	if (board && board.svg.getBoundingClientRect().width < widthsOf(board).least - 1)
		return zoomBy(board, 1 / zoom, pointOf(event));
	for (const button of spot ? document.getElementsByName("click") : [])
		if (button.getAttribute("value") === spot) return button.click();
}

/** @param {MouseEvent} event */
function clickTool({ target }) {
	const board = findBoard();

	if (!board || !(target instanceof HTMLElement)) return;

	const factor = { in: ZOOM_STEP, out: 1 / ZOOM_STEP, whole: 0 }[target.dataset.zoom ?? ""];

	if (factor !== undefined) zoomBy(board, factor, centreOf(board.viewport));
	if (target.id === "show-secrets") document.getElementById("secrets")?.toggleAttribute("open");
}

export function startBoard() {
	const board = findBoard();

	if (board) openOnAction(board);
	showSecretsButton();
	document.addEventListener("toggle", showSecretsButton, true);
	document.addEventListener("click", clickBoard);
	document.addEventListener("click", clickTool);
	document.addEventListener("pointermove", drag);
	document.addEventListener("pointerdown", (event) => {
		dragged = event.pointerType === "mouse" && boardUnder(event) ? pointOf(event) : null;
		hasDragged = false;
	});
	addEventListener("resize", () => {
		const now = findBoard();
		if (now) resize(now);
	});

	// Listeners that may cancel scrolling slow it, so they are on the viewport alone.
	const listen = () => {
		const viewport = findBoard()?.viewport;

		viewport?.addEventListener("touchstart", pinch, { passive: false });
		viewport?.addEventListener("touchmove", pinch, { passive: false });
		viewport?.addEventListener("wheel", turnWheel, { passive: false });
	};

	document.addEventListener("updated", listen);
	listen();
}
