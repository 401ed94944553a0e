#include "games/vorcept/show/draw.h"

#include <math.h>

#include "games/vorcept/show/figures.h"
#include "games/vorcept/view.h"

#define MARGIN 6.0
#define BAND_HEIGHT 76.0
#define SLOT_WIDTH 112.0
#define SLOTS 4

struct canvas {
	struct arena *arena;
	struct picture *picture;
	const struct position *position;
	const struct marks *marks;
	double radius;      /* of a cell */
	bool trodden[GRID]; /* the latest actions began or ended here */
	bool crossed[GRID]; /* by an arrow */
	bool fallen[GRID];  /* a piece has just been removed from here */
};

static struct point centre_of(const struct canvas *canvas, cell_t cell)
{
	struct hex hex = vc_hex(cell);
	int size = canvas->position->size;
	struct point at = hex_centre((struct hex){hex.q - size, hex.r - size}, canvas->radius);

	return (struct point){at.x + canvas->picture->width / 2,
			      at.y + canvas->picture->height / 2};
}

/* Letters have a least size, so in a small cell the name moves up by this, and the figure gives
 * way. */
static double crowding(const struct canvas *canvas)
{
	return fmax(0, 0.5 * SMALLEST_LETTERS - 0.25 * canvas->radius);
}

/* A figure stands high in its cell, above the cell's name. */
static struct stand stand_on(const struct canvas *canvas, cell_t cell)
{
	struct point centre = centre_of(canvas, cell);

	return (struct stand){{centre.x, centre.y - 0.24 * canvas->radius - crowding(canvas)},
			      0.48 * canvas->radius - crowding(canvas) / 2};
}

static struct points rim_of(const struct canvas *canvas, cell_t cell, double inset)
{
	return hex_corners(canvas->arena, centre_of(canvas, cell), canvas->radius - inset);
}

static enum ink ground_ink(const struct canvas *canvas, cell_t cell)
{
	const struct position *position = canvas->position;

	if (position->at[cell].ground == PYLON)
		return INK_PURPLE;
	if (canvas->marks->cells[cell] == CHOSEN)
		return INK_TINT(INK_YELLOW);
	if (position->at[cell].ground == BLOCKED)
		return position->is_pit ? INK_TINT(INK_RED) : INK_SHADE;
	if (canvas->trodden[cell])
		return INK_TINT(INK_GREEN);
	if (vc_is_by_pylon(position, cell))
		return INK_TINT(INK_PURPLE);
	return INK_PANEL;
}

static void draw_ground(const struct canvas *canvas, cell_t cell)
{
	const struct position *position = canvas->position;
	struct square square = position->at[cell];
	struct stand stand = stand_on(canvas, cell);

	draw_polygon(canvas->picture, rim_of(canvas, cell, 1.5),
		     (struct paint){ground_ink(canvas, cell), INK_LINE, 1});
	if (square.ground == PYLON)
		vc_draw_pylon(canvas->picture, stand);
	if (square.ground != BLOCKED)
		return;
	if (!position->is_pit || (!square.seat && !canvas->fallen[cell])) {
		vc_draw_figure(canvas->picture, stand, 0, vc_block_kind(position));
		return;
	}
	/* Lava shows at the feet of a piece that stands on it, or has just burnt in it. */
	for (int way = -1; way <= 1; way += 2)
		vc_draw_figure(canvas->picture,
			       (struct stand){{stand.centre.x + 1.25 * way * stand.radius,
					       stand.centre.y + 0.9 * stand.radius},
					      0.4 * stand.radius},
			       0, LAVA);
}

static void draw_badge(const struct canvas *canvas, cell_t cell, int way, const char *text,
		       enum ink ink)
{
	struct point centre = centre_of(canvas, cell);
	struct point at = {centre.x + 0.62 * way * canvas->radius,
			   centre.y - 0.56 * canvas->radius};

	draw_circle(canvas->picture, at, fmax(0.27 * canvas->radius, 0.55 * SMALLEST_LETTERS),
		    (struct paint){ink, INK_PAPER, 1.5});
	draw_text(canvas->picture, at, text,
		  (struct lettering){INK_WHITE, 0.42 * canvas->radius, .bold = true});
}

static void draw_contents(const struct canvas *canvas, cell_t cell)
{
	struct square square = canvas->position->at[cell];
	struct point centre = centre_of(canvas, cell);
	enum mark mark = canvas->marks->cells[cell];
	enum ink ink = square.seat || mark ? INK_TEXT : INK_MUTED;
	bool bare = vc_is_empty(canvas->position, cell) && !canvas->fallen[cell];

	if (square.seat)
		vc_draw_figure(canvas->picture, stand_on(canvas, cell), square.seat, square.kind);
	if (bare && canvas->crossed[cell])
		draw_circle(canvas->picture, centre, 0.42 * canvas->radius,
			    (struct paint){ground_ink(canvas, cell)});
	draw_text(canvas->picture,
		  (struct point){centre.x,
				 centre.y + (bare ? 0 : 0.5 * canvas->radius - crowding(canvas))},
		  vc_cell_name(canvas->arena, cell),
		  (struct lettering){square.ground == PYLON ? INK_WHITE : ink,
				     0.46 * canvas->radius, .bold = square.seat,
				     .room = 1.4 * canvas->radius});
	if (mark == CHOSEN)
		draw_polygon(canvas->picture, rim_of(canvas, cell, 3),
			     (struct paint){INK_NONE, INK_TEXT, 4});
	if (mark == COSTLY)
		draw_badge(canvas, cell, -1, "!", INK_RED);
}

static struct point towards(struct point from, struct point to, double length)
{
	double share = length / hypot(to.x - from.x, to.y - from.y);

	return (struct point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

/* It keeps clear of the names and figures at both its ends. */
static void draw_way(const struct canvas *canvas, cell_t from, cell_t to, struct paint paint)
{
	struct point start = centre_of(canvas, from), end = centre_of(canvas, to);

	draw_arrow(canvas->picture, towards(start, end, 0.42 * canvas->radius),
		   towards(end, start, 0.66 * canvas->radius), paint);
}

/* The cell that an action is best remembered by. */
static cell_t scene_of(const struct played *played)
{
	return played->action.to ? played->action.to : played->landing;
}

static void draw_trail(const struct canvas *canvas, const struct played *played, enum ink ink)
{
	struct vc_action action = played->action;
	struct paint paint = {.stroke = ink, .width = canvas->radius / 11};

	draw_polygon(canvas->picture, rim_of(canvas, scene_of(played), 2),
		     (struct paint){INK_NONE, ink, 2});
	FOR_EACH (loss, played->losses)
		if (!canvas->position->at[loss->cell].seat)
			vc_draw_fallen(canvas->picture, stand_on(canvas, loss->cell), loss->seat,
				       loss->kind);
	if (action.from && action.to && action.from != action.to)
		draw_way(canvas, action.from, action.to, paint);
	paint.dashed = true;
	if (action.target != played->landing)
		draw_way(canvas, action.target, played->landing, paint);
}

/* The latest seat's actions stand out from any before them. */
static bool is_latest(const struct duel *duel, const struct played *played)
{
	return played->seat == duel->recent.items[duel->recent.count - 1].seat;
}

static enum ink trail_ink(const struct duel *duel, const struct played *played)
{
	return is_latest(duel, played) ? INK_GREEN : INK_GREY;
}

static void note_trails(struct canvas *canvas, const struct duel *duel)
{
	FOR_EACH (played, duel->recent) {
		cell_t ends[] = {played->action.from, played->action.to, played->action.target,
				 played->landing};
		int side = ends[0] && ends[1] ? vc_side_towards(ends[0], ends[1]) : -1;

		for (cell_t cell = ends[0]; side >= 0 && cell != ends[1];
		     cell = vc_next(cell, side))
			canvas->crossed[cell] = true;
		for (size_t i = 0; i < COUNT_OF(ends); i++)
			canvas->trodden[ends[i]] |= is_latest(duel, played);
		FOR_EACH (loss, played->losses)
			canvas->fallen[loss->cell] = true;
	}
}

static void number_trails(const struct canvas *canvas, const struct duel *duel)
{
	for (size_t i = 0; i < duel->recent.count; i++) {
		const struct played *played = &duel->recent.items[i];
		bool second = i == 1 && played->seat == duel->recent.items[0].seat;

		if (played->action.verb != PLACE)
			draw_badge(canvas, scene_of(played), 1, second ? "2" : "1",
				   trail_ink(duel, played));
		FOR_EACH (loss, played->losses)
			if (canvas->position->at[loss->cell].seat)
				draw_badge(canvas, loss->cell, -1, "×", INK_RED);
	}
}

static void draw_tie(const struct canvas *canvas, cell_t cell)
{
	const struct position *position = canvas->position;
	cell_t lumena = position->leader[vc_opponent(position->at[cell].seat)];

	draw_line(canvas->picture,
		  POINTS(canvas->arena, stand_on(canvas, cell).centre,
			 stand_on(canvas, lumena).centre),
		  (struct paint){.stroke = INK_TEXT, .width = canvas->radius / 9, .dashed = true});
}

static bool is_on_board(const struct position *position, cell_t cell)
{
	return position->at[cell].ground != OUTSIDE && position->at[cell].ground != HOLE;
}

static void draw_board(const struct canvas *canvas, const struct duel *duel)
{
	const struct position *position = canvas->position;

	FOR_EACH_CELL (cell, position)
		if (is_on_board(position, cell))
			draw_ground(canvas, cell);
	FOR_EACH (played, duel->recent)
		draw_trail(canvas, played, trail_ink(duel, played));
	FOR_EACH_CELL (cell, position)
		if (vc_is_tied(position, cell))
			draw_tie(canvas, cell);
	FOR_EACH_CELL (cell, position)
		if (is_on_board(position, cell))
			draw_contents(canvas, cell);
	number_trails(canvas, duel);
	FOR_EACH_CELL (cell, position)
		if (canvas->marks->cells[cell] >= CLICKABLE)
			draw_spot(canvas->picture, rim_of(canvas, cell, 1.5),
				  vc_cell_name(canvas->arena, cell));
}

static void draw_slot(const struct canvas *canvas, struct point corner, seat_t seat, enum kind kind)
{
	struct picture *picture = canvas->picture;
	int count = canvas->position->reserve[seat][kind];
	enum mark mark = seat == canvas->position->turn ? canvas->marks->reserve[kind] : UNMARKED;
	enum ink ink = count ? INK_TEXT : INK_MUTED;
	double right = corner.x + SLOT_WIDTH - 4, bottom = corner.y + BAND_HEIGHT - 8;

	if (mark == CHOSEN)
		draw_box(picture, corner, right - corner.x, bottom - corner.y, 8,
			 (struct paint){INK_TINT(INK_YELLOW), INK_TEXT, 3});
	vc_draw_figure(picture, (struct stand){{corner.x + 34, corner.y + 24}, 17}, seat, kind);
	draw_text(picture, (struct point){corner.x + 60, corner.y + 24},
		  text_format(canvas->arena, "×%d", count),
		  (struct lettering){ink, 22, ALIGN_LEFT, count > 0, 46});
	draw_words(picture, (struct point){(corner.x + right) / 2, corner.y + 55},
		   MESSAGE(canvas->arena, vc_kinds[kind].name),
		   (struct lettering){ink, SMALLEST_LETTERS, .room = SLOT_WIDTH - 12});
	if (mark == CLICKABLE)
		draw_spot(picture,
			  POINTS(canvas->arena, corner, {right, corner.y}, {right, bottom},
				 {corner.x, bottom}),
			  vc_kinds[kind].word);
}

/* A player's name and reserve, framed while it is their turn. */
static void draw_band(const struct canvas *canvas, double top, seat_t seat)
{
	const struct position *position = canvas->position;
	struct picture *picture = canvas->picture;
	enum kind leader = vc_leader_kind(position);
	double left = picture->width - MARGIN - SLOTS * SLOT_WIDTH;

	draw_box(picture, (struct point){MARGIN, top}, picture->width - 2 * MARGIN, BAND_HEIGHT, 10,
		 (struct paint){INK_PANEL, position->turn == seat ? INK_TEXT : INK_NONE, 2.5});
	draw_nick(picture, (struct point){MARGIN + 12, top + 22}, seat,
		  (struct lettering){INK_TEXT, 22, ALIGN_LEFT, true, left - 30});
	vc_draw_figure(picture, (struct stand){{MARGIN + 26, top + 54}, 13}, seat, leader);
	draw_words(picture, (struct point){MARGIN + 48, top + 56},
		   MESSAGE(canvas->arena, vc_kinds[leader].name),
		   (struct lettering){INK_TEXT, SMALLEST_LETTERS, ALIGN_LEFT, .room = left - 66});
	FOR_EACH_RESERVE (kind, position)
		draw_slot(canvas, (struct point){left + (kind - leader - 1) * SLOT_WIDTH, top + 4},
			  seat, kind);
}

static struct map_band map_band_of(const struct canvas *canvas, const struct duel *duel)
{
	const struct picture *picture = canvas->picture;
	double top = BAND_HEIGHT + 1.5 * MARGIN;
	struct map_band map = {top,
			       picture->height - 2 * top,
			       (canvas->radius - 1.5) * sqrt(3),
			       {picture->width / 2, picture->height / 2}};

	FOR_EACH (played, duel->recent)
		map.focus = centre_of(canvas, scene_of(played));
	return map;
}

struct picture *vc_picture(struct arena *arena, const struct duel *duel, viewer_t viewer,
			   const struct marks *marks)
{
	int across = 2 * duel->position.size - 1;
	double radius = (PICTURE_WIDTH - 2 * MARGIN) / (across * sqrt(3));
	double height = ceil(radius * (1.5 * across + 0.5) + 2 * BAND_HEIGHT + 4 * MARGIN);
	struct canvas canvas = {
		arena, picture_new(arena, MESSAGE(arena, "vorcept.picture"), PICTURE_WIDTH, height),
		&duel->position, marks, radius};
	seat_t near = vc_near_seat(viewer);

	canvas.picture->map = map_band_of(&canvas, duel);
	note_trails(&canvas, duel);
	draw_band(&canvas, MARGIN, vc_opponent(near));
	draw_board(&canvas, duel);
	draw_band(&canvas, height - MARGIN - BAND_HEIGHT, near);
	return canvas.picture;
}

struct pictures vc_draw(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	static const struct marks none;
	const struct vc_view *view = vc_view_of(opaque);
	struct pictures pictures = {0};

	(void)depth;
	PUSH(arena, pictures, vc_picture(arena, &view->duel, view->viewer, &none));
	return pictures;
}
