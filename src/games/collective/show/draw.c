#include "games/collective/show/draw.h"

#include <math.h>

#include "games/collective/show/phrases.h"
#include "games/collective/show/scene.h"
#include "games/collective/view.h"

#define MARGIN 10
#define FEW_SEATS 3
#define LARGEST_RADIUS 54
/* Below this a cell's name could not be read, so the picture grows instead, up to a limit. */
#define SMALLEST_RADIUS 40
#define LONGEST_SIDE 3000

struct canvas {
	struct picture *picture;
	const struct cc_board *board;
	struct cells scene;
	double radius;
	struct point origin; /* of the cell 0,0 */
};

static struct point centre_of(const struct canvas *canvas, struct hex cell)
{
	struct point centre = hex_centre(cell, canvas->radius);

	return (struct point){canvas->origin.x + centre.x, canvas->origin.y + centre.y};
}

static void outline(const struct canvas *canvas, struct hex cell, double share, struct paint paint)
{
	if (cc_cells_have(canvas->scene, cell))
		draw_polygon(canvas->picture,
			     hex_corners(canvas->picture->arena, centre_of(canvas, cell),
					 canvas->radius * share),
			     paint);
}

static void frame(struct canvas *canvas)
{
	struct point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};

	FOR_EACH (cell, canvas->scene) {
		struct point centre = hex_centre(*cell, 1);

		low = (struct point){fmin(low.x, centre.x - 0.9), fmin(low.y, centre.y - 1)};
		high = (struct point){fmax(high.x, centre.x + 0.9), fmax(high.y, centre.y + 1)};
	}

	double wide = high.x - low.x, tall = high.y - low.y;
	double radius = fmin(LARGEST_RADIUS, (PICTURE_WIDTH - 2 * MARGIN) / wide);

	radius = fmin(fmax(radius, SMALLEST_RADIUS), LONGEST_SIDE / fmax(wide, tall));
	canvas->radius = radius;
	canvas->picture->width = fmax(PICTURE_WIDTH, round(wide * radius + 2 * MARGIN));
	canvas->picture->height = round(tall * radius + 2 * MARGIN);
	canvas->origin = (struct point){(canvas->picture->width - (low.x + high.x) * radius) / 2,
					MARGIN - low.y * radius};
}

static void draw_tile(const struct canvas *canvas, struct hex cell, bool offered)
{
	const struct cc_board *board = canvas->board;
	const struct unit *ground = &board->units[cc_ground(board, cell)];
	struct paint paint = {offered ? INK_TINT(INK_GREEN) : INK_PANEL};

	if (cc_height(board, cell))
		paint = ground->owner ? (struct paint){cc_hue(ground->owner)}
				      : (struct paint){INK_SHADE, INK_MUTED, 1};
	outline(canvas, cell, 0.95, paint);
}

static void draw_contents(const struct canvas *canvas, const struct cc_board *board,
			  struct hex cell)
{
	struct picture *picture = canvas->picture;
	const struct unit *ground = &board->units[cc_ground(board, cell)];
	struct point centre = centre_of(canvas, cell);
	double radius = canvas->radius;
	int height = cc_height(board, cell);
	bool marker = cc_has_marker(board, cell), trap = cc_trapper(board, cell);
	bool is_plain = !height && !marker && !trap;
	enum ink ink = !height ? INK_MUTED : ground->owner ? INK_WHITE : INK_TEXT;

	if (height)
		cc_draw_stack(picture, centre, radius, ground, height);
	if (marker && !height)
		cc_draw_badge(picture, cc_offset(centre, radius, trap ? -0.38 : 0, -0.2),
			      radius * 0.32, BADGE_MARKER, 0);
	if (trap && height)
		cc_draw_badge(picture, cc_offset(centre, radius, -0.68, 0.42),
			      cc_badge_radius(radius), BADGE_TRAP, 0);
	else if (trap)
		cc_draw_badge(picture, cc_offset(centre, radius, marker ? 0.38 : 0, -0.2),
			      radius * 0.32, BADGE_TRAP, 0);
	draw_text(picture, cc_offset(centre, radius, 0, is_plain ? 0 : 0.47),
		  cc_spell_cell(picture->arena, cell),
		  (struct lettering){ink, radius * (is_plain ? 0.48 : 0.39),
				     .room = radius * (is_plain ? 1.5 : 1.1)});
}

static bool holds_secret(const struct cc_board *board, struct hex cell)
{
	FOR_EACH_UNIT (unit, board)
		if (hex_equal(unit->cell, cell) && unit->kind != cc_public_kind(unit->kind))
			return true;
	return cc_trapper(board, cell);
}

/* A cell with a secret is drawn twice, so that no gap shows where the secret is. */
static void draw_cell(const struct canvas *canvas, const struct cc_board *known, struct hex cell)
{
	if (known != canvas->board && holds_secret(known, cell)) {
		canvas->picture->secrecy = SHOWN_WITH_SECRETS;
		draw_contents(canvas, known, cell);
		canvas->picture->secrecy = SHOWN_WITHOUT_SECRETS;
	}
	draw_contents(canvas, canvas->board, cell);
	canvas->picture->secrecy = ALWAYS_SHOWN;
}

/* From the edge of one cell to the edge of the other, so that it hides neither. */
static void draw_trail(const struct canvas *canvas, struct hex from, struct hex to, bool dashed)
{
	if (hex_equal(from, to) || !cc_cells_have(canvas->scene, from) ||
	    !cc_cells_have(canvas->scene, to))
		return;

	struct point start = centre_of(canvas, from), end = centre_of(canvas, to);
	double x = end.x - start.x, y = end.y - start.y, share = canvas->radius / hypot(x, y);

	draw_arrow(
		canvas->picture, cc_offset(start, share * 0.55, x, y),
		cc_offset(end, share * -0.68, x, y),
		(struct paint){.stroke = INK_TEXT, .width = canvas->radius / 22, .dashed = dashed});
}

static struct hex source_of(const struct cc_action *action)
{
	return action->verb == GRAPPLE ? action->target : action->from;
}

static struct hex changed_by(const struct cc_action *action)
{
	return cc_lands(action)      ? action->to
	       : action->verb == EMP ? action->target
				     : source_of(action);
}

/* The cell that the seat's latest action changed, and the way that its unit or power took. */
static void draw_latest(const struct canvas *canvas, seat_t seat)
{
	const struct cc_action *last = &canvas->board->networks[seat].last;
	bool moved = cc_travels(last->verb);
	struct hex source = source_of(last), changed = changed_by(last);

	if (!last->verb)
		return;
	if (moved && !cc_height(canvas->board, source))
		outline(canvas, source, 0.9,
			(struct paint){.stroke = cc_hue(seat), .width = 2.5, .dashed = true});
	outline(canvas, changed, 0.95,
		(struct paint){.stroke = INK_TEXT, .width = canvas->radius / 10});
	/* An arrow from ship to ship would seem to say where the mind went. */
	if (last->verb != PLACE && last->verb != TRANSFER)
		draw_trail(canvas, source, changed, !moved);
}

/* Where this seat last acted or, if it lost that turn, has a unit; else so for the one before. */
static struct hex latest_cell(const struct cc_board *board, seat_t seat)
{
	int seats = board->settings.seats;

	for (int back = 0; back < seats; back++) {
		seat_t each = (seat - 1 - back + 2 * seats) % seats + 1;

		if (board->networks[each].last.verb)
			return changed_by(&board->networks[each].last);
		FOR_EACH_UNIT (unit, board)
			if (unit->owner == each)
				return unit->cell;
	}
	return (struct hex){0, 0};
}

struct picture *cc_picture(struct arena *arena, const struct cc_board *board,
			   struct highlights highlights)
{
	const struct message *title =
		MESSAGE(arena, "collective.picture", ARG_NUMBER("round", board->round));
	const struct cc_board *open = cc_without_secrets(arena, board);
	struct canvas canvas = {picture_new(arena, title, 0, 0), open, cc_scene(arena, open)};
	seat_t followed = highlights.followed ? highlights.followed : board->turn - 1;
	struct picture *picture = canvas.picture;

	frame(&canvas);
	FOR_EACH (cell, canvas.scene)
		draw_tile(&canvas, *cell, cc_cells_have(highlights.offered, *cell));
	FOR_EACH_SEAT (seat, highlights.chosen.count ? 0 : board->settings.seats)
		draw_latest(&canvas, seat);
	FOR_EACH (cell, highlights.offered)
		outline(&canvas, *cell, 0.93,
			(struct paint){.stroke = INK_GOOD, .width = 3, .dashed = true});
	FOR_EACH (cell, highlights.chosen)
		outline(&canvas, *cell, 0.97, (struct paint){.stroke = INK_TEXT, .width = 6});
	FOR_EACH (cell, canvas.scene)
		draw_cell(&canvas, board, *cell);
	FOR_EACH (cell, canvas.scene)
		draw_spot(picture, hex_corners(arena, centre_of(&canvas, *cell), canvas.radius),
			  cc_spell_cell(arena, *cell));
	picture->map = (struct map_band){0, picture->height, canvas.radius * sqrt(3),
					 centre_of(&canvas, latest_cell(board, followed)),
					 board->settings.seats > FEW_SEATS};
	picture->height = cc_draw_legend(picture, open, open != board, picture->height);
	return picture;
}

struct pictures cc_draw(struct arena *arena, const struct game_view *view, enum depth depth)
{
	struct pictures pictures = {0};

	(void)depth;
	PUSH(arena, pictures, cc_picture(arena, &cc_view_of(view)->board, (struct highlights){0}));
	return pictures;
}
