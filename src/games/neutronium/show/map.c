/* The board as a picture: seven hexes of three rhombi, with a legend. */
#include "games/neutronium/show/pictures.h"

#include <math.h>

#include "model/hex.h"

#define RADIUS 121.0
#define TOP 8
#define MAP_BOTTOM (TOP + 5 * RADIUS)
#define MARGIN 14
#define ROW 36
#define KEY_ROWS 2
#define KEY_COLUMNS 4
#define ARROW_LENGTH 38

/* Hex 1 is up and to the left, and the ring runs clockwise. */
static double bearing(int hex)
{
	return 60 * hex - 90;
}

static struct point centre_of_hex(int hex)
{
	struct point core = {PICTURE_WIDTH / 2.0, TOP + 2.5 * RADIUS};

	return hex == CORE ? core : nt_towards(core, bearing(hex), RADIUS * sqrt(3));
}

/* From the centre of its hex to the far corner of the rhombus. Even hexes mirror odd ones. */
static double heading(segment_t segment)
{
	static const int turns[PARTS] = {150, 270, 30};
	int hex = HEX_OF(segment), part = PART_OF(segment);

	return hex == CORE ? 120 * part : bearing(hex) + (hex % 2 ? 1 : -1) * turns[part];
}

static struct point centre_of(segment_t segment)
{
	return nt_towards(centre_of_hex(HEX_OF(segment)), heading(segment), RADIUS / 2);
}

/* A scale below 1 shrinks it towards its centre. */
static struct points rhombus(struct arena *arena, segment_t segment, double scale)
{
	struct points corners = {0};

	for (int corner = 0; corner < 4; corner++)
		PUSH(arena, corners,
		     nt_towards(centre_of(segment), heading(segment) + 90 * corner,
				scale * RADIUS / 2 * (corner % 2 ? sqrt(3) : 1)));
	return corners;
}

/* The middle of the edge between two adjacent segments. */
static struct point border_between(struct arena *arena, segment_t one, segment_t other)
{
	struct points mine = rhombus(arena, one, 1), theirs = rhombus(arena, other, 1);
	struct point middle = {0};

	FOR_EACH (corner, mine)
		FOR_EACH (twin, theirs)
			if (hypot(corner->x - twin->x, corner->y - twin->y) < 1)
				middle = nt_shifted(middle, corner->x / 2, corner->y / 2);
	return middle;
}

static void draw_ground(struct picture *picture, const struct nt_board *board)
{
	struct arena *arena = picture->arena;

	FOR_EACH_SEGMENT (segment, WHOLE_MAP) {
		seat_t holder = board->ground[segment].holder;
		enum ink bare = HEX_OF(segment) == CORE ? INK_SHADE : INK_PANEL;
		enum ink fill = holder ? INK_TINT(nt_race_ink(board->empires[holder].race)) : bare;

		draw_polygon(picture, rhombus(arena, segment, 1),
			     (struct paint){fill, INK_LINE, 1.5});
	}
	for (int hex = RING_HEXES; hex >= CORE; hex--)
		draw_polygon(picture, hex_corners(arena, centre_of_hex(hex), RADIUS),
			     hex == CORE ? (struct paint){INK_NONE, INK_TEXT, 4}
					 : (struct paint){INK_NONE, INK_MUTED, 2.5});
}

static void draw_pieces(struct picture *picture, const struct nt_board *board, segment_t segment)
{
	const struct ground *ground = &board->ground[segment];
	enum race race = board->empires[ground->holder].race;
	struct point centre = centre_of(segment);
	bool is_base = ground->holder && segment == nt_base(board, ground->holder);
	bool has_site = is_base || nt_has_deposit(segment);
	struct point top = nt_shifted(centre, 0, ground->holder ? -18 : 0);
	struct point site = nt_shifted(top, 19, 0), row = nt_shifted(centre, 0, 15);
	int pieces =
		(ground->armies ? ground->armies : ground->holder != 0) + (ground->partner != 0);
	double pitch = pieces > SEGMENT_ROOM ? 25 : 30;

	draw_text(picture, nt_shifted(top, has_site ? -16 : 0, 0), nt_segment_name(segment),
		  (struct lettering){INK_TEXT, 23, .bold = true});
	if (ground->port)
		nt_draw_port(picture, site);
	else if (is_base)
		nt_draw_base(picture, site);
	else if (has_site)
		nt_draw_deposit(picture, site);
	for (int piece = 0; piece < pieces; piece++) {
		struct point at = nt_shifted(row, pitch * (piece - (pieces - 1) / 2.0), 0);

		if (ground->partner && piece == pieces - 1)
			nt_draw_partner(picture, at, board->empires[ground->partner].race);
		else if (ground->armies)
			nt_draw_army(picture, at, race);
		else
			nt_draw_token(picture, at, race);
	}
}

struct crossing {
	struct point from, to;
};

/* The arrow keeps to its right, so that one coming back has room. */
static struct crossing crossing_of(struct arena *arena, struct nt_step step, double aside)
{
	struct point middle = border_between(arena, step.from, step.to);
	struct point from = centre_of(step.from), to = centre_of(step.to);
	double course = atan2(to.x - from.x, from.y - to.y) * 180 / M_PI;

	middle = nt_towards(middle, course + 90, aside);
	return (struct crossing){nt_towards(middle, course, -ARROW_LENGTH / 2.0),
				 nt_towards(middle, course, ARROW_LENGTH / 2.0)};
}

static void draw_crossing(struct picture *picture, struct nt_step step, enum ink ink, double aside)
{
	struct crossing crossing = crossing_of(picture->arena, step, aside);

	nt_draw_step(picture, crossing.from, crossing.to, step.kind, ink);
}

/* Broad and black, so that it cannot pass for a move that has been made. */
static void draw_planned_arrow(struct picture *picture, struct point from, struct point to)
{
	draw_arrow(picture, from, to, (struct paint){.stroke = INK_TEXT, .width = 7});
}

static void draw_overlay(struct picture *picture, const struct nt_board *board,
			 const struct overlay *overlay)
{
	struct arena *arena = picture->arena;

	FOR_EACH_SEGMENT (segment, overlay->chosen)
		draw_polygon(picture, rhombus(arena, segment, 0.94),
			     (struct paint){INK_NONE, INK_ACCENT, 5});
	FOR_EACH (step, *overlay->last_round)
		draw_crossing(picture, *step, nt_race_ink(board->empires[step->seat].race), 14);
	for (int i = 0; overlay->planned && i < overlay->planned->count; i++) {
		struct crossing crossing = crossing_of(arena, overlay->planned->items[i], 36);

		draw_planned_arrow(picture, crossing.from, crossing.to);
	}
	FOR_EACH (order, overlay->sheet) {
		if (order->verb == COUNTER)
			draw_crossing(picture, (struct nt_step){0, order->path[0], order->path[1]},
				      INK_MUTED, -14);
		if (order->verb != DEFEND)
			continue;

		struct point at = nt_shifted(centre_of(order->path[0]), 0, 43);

		draw_polygon(picture,
			     POINTS(arena, nt_shifted(at, -11, -11), nt_shifted(at, 11, -11),
				    nt_shifted(at, 11, 6), nt_shifted(at, 0, 15),
				    nt_shifted(at, -11, 6)),
			     (struct paint){INK_TEXT});
		draw_text(picture, at, text_format(arena, "%d", order->number),
			  (struct lettering){INK_PAPER, SMALLEST_LETTERS, .bold = true});
	}
}

static void draw_seat_row(struct picture *picture, const struct nt_board *board, seat_t seat,
			  double y)
{
	struct arena *arena = picture->arena;
	const struct empire *empire = &board->empires[seat];
	struct estate estate = nt_estate(board, seat);

	nt_draw_army(picture, (struct point){MARGIN + 16, y}, empire->race);
	draw_nick(picture, (struct point){MARGIN + 42, y}, seat,
		  (struct lettering){INK_TEXT, 22, ALIGN_LEFT, true, 190});
	draw_words(picture, (struct point){260, y}, MESSAGE(arena, nt_races[empire->race].name),
		   (struct lettering){INK_MUTED, 22, ALIGN_LEFT, .room = 100});
	draw_text(picture, (struct point){470, y}, text_format(arena, "%d Nn", empire->nn),
		  (struct lettering){INK_TEXT, 22, ALIGN_RIGHT, true, 100});
	draw_words(picture, (struct point){PICTURE_WIDTH - MARGIN, y},
		   MESSAGE(arena, "neutronium.map.income",
			   ARG_NUMBER("nn", nt_income(board, seat, &estate))),
		   (struct lettering){INK_MUTED, 22, ALIGN_RIGHT, .room = 140});
}

/* Writes the label of one entry of the key, and returns where its symbol goes. */
static struct point key_entry(struct picture *picture, double y, int column, const char *label)
{
	const double width = (PICTURE_WIDTH - 2.0 * MARGIN) / KEY_COLUMNS;
	struct point at = {MARGIN + 16 + column * width, y};

	draw_words(picture, nt_shifted(at, 24, 0), MESSAGE(picture->arena, label),
		   (struct lettering){INK_MUTED, 20, ALIGN_LEFT, .room = width - 48});
	return at;
}

static void draw_key_step(struct picture *picture, struct point at, enum step_kind kind)
{
	nt_draw_step(picture, nt_shifted(at, -ARROW_LENGTH / 2.0, 0),
		     nt_shifted(at, ARROW_LENGTH / 2.0, 0), kind, INK_MUTED);
}

static void draw_key(struct picture *picture, const struct nt_board *board, bool has_plan, double y)
{
	enum race race = board->empires[1].race;

	nt_draw_army(picture, key_entry(picture, y, 0, "neutronium.key.army"), race);
	nt_draw_token(picture, key_entry(picture, y, 1, "neutronium.key.token"), race);
	nt_draw_base(picture, key_entry(picture, y, 2, "neutronium.key.base"));
	if (board->variant == DIPLOMACY)
		nt_draw_partner(picture, key_entry(picture, y, 3, "neutronium.key.partner"), race);
	y += ROW;
	nt_draw_deposit(picture, key_entry(picture, y, 0, "neutronium.key.deposit"));
	nt_draw_port(picture, key_entry(picture, y, 1, "neutronium.key.port"));
	draw_key_step(picture, key_entry(picture, y, 2, "neutronium.key.won"), STEP_WON);
	draw_key_step(picture, key_entry(picture, y, 3, "neutronium.key.lost"), STEP_LOST);
	if (!has_plan)
		return;

	struct point at = key_entry(picture, y + ROW, 0, "neutronium.key.planned");

	draw_planned_arrow(picture, nt_shifted(at, -ARROW_LENGTH / 2.0, 0),
			   nt_shifted(at, ARROW_LENGTH / 2.0, 0));
}

/* The corners beside the ring are free. */
static void draw_corners(struct picture *picture, const struct nt_board *board)
{
	struct arena *arena = picture->arena;
	struct lettering lesser = {INK_MUTED, SMALLEST_LETTERS, .room = 98},
			 greater = {INK_TEXT, 34, .bold = true};

	draw_words(picture, (struct point){54, 66}, MESSAGE(arena, "neutronium.map.universe"),
		   lesser);
	draw_text(picture, (struct point){54, 98}, text_format(arena, "%d", board->universe),
		  greater);
	draw_words(picture, (struct point){PICTURE_WIDTH - 54, 66},
		   MESSAGE(arena, "neutronium.map.round"), lesser);
	draw_text(picture, (struct point){PICTURE_WIDTH - 54, 98},
		  text_format(arena, "%d/%d", board->round, ROUNDS), greater);
	if (board->variant)
		draw_words(picture, (struct point){PICTURE_WIDTH / 2.0, MAP_BOTTOM - 12},
			   MESSAGE(arena, nt_variants[board->variant].name),
			   (struct lettering){INK_TEXT, 20, .bold = true, .room = 120});
}

struct picture *nt_draw_map(struct arena *arena, const struct nt_board *board,
			    const struct overlay *overlay)
{
	bool has_plan = overlay->planned != NULL;
	double key_top = MAP_BOTTOM + ROW * (board->settings.seats + 0.6) + 12;
	struct picture *picture =
		picture_new(arena,
			    MESSAGE(arena,
				    overlay->is_carried_out      ? "neutronium.map.plan"
				    : overlay->last_round->count ? "neutronium.map.with-moves"
								 : "neutronium.map.plain",
				    ARG_NUMBER("universe", board->universe)),
			    PICTURE_WIDTH, round(key_top + ROW * (KEY_ROWS + has_plan + 0.2)));

	picture->map =
		(struct map_band){0, MAP_BOTTOM + TOP, RADIUS * sqrt(3) / 2, centre_of_hex(CORE)};
	draw_corners(picture, board);
	draw_ground(picture, board);
	FOR_EACH_SEGMENT (segment, WHOLE_MAP)
		draw_pieces(picture, board, segment);
	draw_overlay(picture, board, overlay);
	FOR_EACH_SEAT (seat, board->settings.seats)
		draw_seat_row(picture, board, seat, MAP_BOTTOM + ROW * seat - 8);
	draw_line(picture,
		  POINTS(arena, {MARGIN, key_top - 12}, {PICTURE_WIDTH - MARGIN, key_top - 12}),
		  (struct paint){.stroke = INK_LINE, .width = 1});
	draw_key(picture, board, has_plan, key_top + ROW * 0.4);
	FOR_EACH_SEGMENT (segment, overlay->spots)
		draw_spot(picture, rhombus(arena, segment, 1), nt_segment_name(segment));
	return picture;
}
