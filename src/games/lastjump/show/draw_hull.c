/* The ship from above. Its rooms lie in the order of the defence list, with the fighters astern. */
#include <math.h>

#include "games/lastjump/show/draw.h"

#define MIDDLE (PICTURE_WIDTH / 2.0)
#define BOW 44
#define WALL 8
#define ROOM_WIDTH 242
#define ROOM_HEIGHT 76
#define BAN_LINE 24
#define DECKS (ROOMS / 2.0 + 1)
#define TOKEN 15
#define FIGHTERS_DRAWN 4

struct hull {
	struct panel *panel;
	const struct lj_board *board;
	double top, room_height;
};

static void draw_crew_member(const struct hull *hull, struct point at, seat_t seat)
{
	lj_draw_token(hull->panel, at, TOKEN, seat);
	if (lj_is_trespassing(hull->board, seat))
		lj_draw_sign(hull->panel, at, SIGN_TRESPASS);
	if (seat == hull->board->president)
		lj_draw_sign(hull->panel, (struct point){at.x + 13, at.y - 12}, SIGN_PRESIDENT);
	if (seat == hull->board->admiral)
		lj_draw_sign(hull->panel, (struct point){at.x + 14, at.y + 11}, SIGN_ADMIRAL);
}

static void draw_occupants(const struct hull *hull, struct point corner, enum place place)
{
	set_t present = lj_seats_at(hull->board, place);
	double step = fmin(44, (ROOM_WIDTH - 50) / fmax(lj_headcount(present) - 1, 1));
	struct point at = {corner.x + 25 + step * (lj_headcount(present) - 1), corner.y + 53};

	/* From the right, so that in a crowd no token hides the title of the one before. */
	for (seat_t seat = MAX_CREW; seat > 0; seat--)
		if (lj_among(present, seat)) {
			draw_crew_member(hull, at, seat);
			at.x -= step;
		}
}

static set_t banned_from(const struct lj_board *board, enum place room)
{
	set_t banned = 0;

	FOR_EACH_SEAT (seat, board->settings.seats)
		if (lj_is_banned(board, seat, room))
			banned |= ONLY(seat);
	return banned;
}

static void draw_banned(const struct hull *hull, struct point at, enum sign sign, set_t seats,
			double room)
{
	struct panel *panel = hull->panel;

	lj_draw_sign(panel, at, sign);
	draw_text(panel->picture, (struct point){at.x + 14, at.y},
		  seats ? lj_spell_seats(panel->arena, seats) : "—",
		  (struct lettering){INK_TEXT, SMALL_LETTERS, ALIGN_LEFT, .room = room - 34});
}

static void draw_bans(const struct hull *hull, struct point corner, enum place room)
{
	struct lj_board tomorrow = *hull->board;
	struct point at = {corner.x + 18, corner.y + ROOM_HEIGHT + 9};

	if (tomorrow.bans_change)
		tomorrow.bans = tomorrow.next_bans;

	set_t now = banned_from(hull->board, room), next = banned_from(&tomorrow, room);
	double width = now && now != next ? ROOM_WIDTH / 2.0 : ROOM_WIDTH;

	if (now) {
		draw_banned(hull, at, SIGN_BAN, now, width);
		at.x += width;
	}
	if (now != next)
		draw_banned(hull, at, SIGN_NEXT_BAN, next, width);
}

/* L33 */
static bool is_target(const struct lj_board *board, int rank)
{
	int working_below = 0;

	for (int lower = rank + 1; lower < ROOMS; lower++)
		working_below += lj_works(board, board->defence.items[lower]);
	return rank < ROOMS && lj_works(board, board->defence.items[rank]) &&
	       working_below < board->fighters[0];
}

static void draw_room(const struct hull *hull, int rank, enum place place)
{
	const struct lj_board *board = hull->board;
	struct panel *panel = hull->panel;
	int deck = rank / 2;
	struct point corner = {rank % 2 ? PICTURE_WIDTH - MARGIN - WALL - ROOM_WIDTH
					: MARGIN + WALL,
			       hull->top + BOW + deck * (hull->room_height + WALL)};
	bool ruined = place < ROOMS && !lj_works(board, place), guarded = board->guard == place;
	const enum sign signs[] = {
		ruined ? SIGN_RUIN : SIGN_NONE,
		is_target(board, rank) ? SIGN_TARGET : SIGN_NONE,
		guarded ? SIGN_GUARD : SIGN_NONE,
		board->next_guard == place ? SIGN_NEXT_GUARD : SIGN_NONE,
	};
	struct point sign_at = {corner.x + ROOM_WIDTH - 19, corner.y + 19};

	draw_box(panel->picture, corner, ROOM_WIDTH, hull->room_height, 8,
		 (struct paint){ruined          ? INK_TINT(INK_RED)
				: place < ROOMS ? INK_PAPER
						: INK_PANEL,
				guarded ? INK_ACCENT : INK_NONE, 3});
	for (size_t i = 0; i < COUNT_OF(signs); i++)
		if (signs[i]) {
			lj_draw_sign(panel, sign_at, signs[i]);
			sign_at.x -= 29;
		}
	draw_words(panel->picture, (struct point){corner.x + 10, corner.y + 18},
		   lj_word_phrase(panel->arena, lj_places[place].word),
		   (struct lettering){place < ROOMS ? INK_TEXT : INK_MUTED, LARGE_LETTERS - 1,
				      ALIGN_LEFT, place < ROOMS, sign_at.x - corner.x});
	draw_occupants(hull, corner, place);
	draw_bans(hull, corner, place);
}

static void draw_corridors(const struct hull *hull, double length)
{
	struct panel *panel = hull->panel;
	double width = INNER_WIDTH - 2 * ROOM_WIDTH - 4 * WALL;
	struct point at = {MIDDLE, hull->top + BOW + 54};

	draw_box(panel->picture, (struct point){MIDDLE - width / 2, hull->top + BOW}, width, length,
		 8, (struct paint){INK_PANEL});
	draw_words(panel->picture, (struct point){MIDDLE, hull->top + BOW + 18},
		   lj_word_phrase(panel->arena, lj_places[CORRIDORS].word),
		   (struct lettering){INK_MUTED, SMALL_LETTERS, .room = width - 8});
	FOR_EACH_SEAT (seat, hull->board->settings.seats)
		if (hull->board->at[seat] == CORRIDORS) {
			draw_crew_member(hull, at, seat);
			at.y += 41;
		}
}

static void draw_shell(const struct hull *hull, double stern)
{
	struct panel *panel = hull->panel;
	double left = MARGIN, right = PICTURE_WIDTH - MARGIN, top = hull->top;

	for (int engine = -1; engine <= 1; engine++) {
		double x = MIDDLE + engine * 190;

		draw_polygon(
			panel->picture,
			POINTS(panel->arena, {x - 26, stern}, {x + 26, stern}, {x, stern + 34}),
			(struct paint){INK_TINT(INK_TEAL)});
		draw_box(panel->picture, (struct point){x - 38, stern - 6}, 76, 18, 5,
			 (struct paint){INK_LINE});
	}
	draw_polygon(panel->picture,
		     POINTS(panel->arena, {MIDDLE - 50, top + 2}, {MIDDLE + 50, top + 2},
			    {right - 10, top + BOW - WALL - 2}, {right, top + BOW},
			    {right, stern - 8}, {right - 8, stern}, {left + 8, stern},
			    {left, stern - 8}, {left, top + BOW},
			    {left + 10, top + BOW - WALL - 2}),
		     (struct paint){INK_SHADE, INK_LINE, 2});
	draw_box(panel->picture, (struct point){MIDDLE - 44, top + 14}, 88, 16, 8,
		 (struct paint){INK_TINT(INK_TEAL), INK_LINE, 2});
}

static void draw_fighters(struct panel *panel, const struct lj_board *board)
{
	double top = lj_panel_band(panel, 78), width = (INNER_WIDTH - 2 * WALL) / 3.0;

	for (int threat = 0; threat < THREATS; threat++) {
		int count = board->fighters[threat], drawn = count > FIGHTERS_DRAWN ? 1 : count;
		double left = MARGIN + threat * (width + WALL), middle = left + width / 2;

		draw_box(panel->picture, (struct point){left, top}, width, 68, 8,
			 (struct paint){count && !threat ? INK_TINT(INK_RED) : INK_PANEL});
		draw_words(panel->picture, (struct point){middle, top + 16},
			   MESSAGE(panel->arena, "lastjump.picture.threat",
				   ARG_NUMBER("number", threat + 1)),
			   (struct lettering){INK_TEXT, SMALL_LETTERS, .room = width - 16});
		for (int i = 0; i < drawn; i++)
			lj_draw_sign(panel,
				     (struct point){middle + (2 * i + 1 - drawn) * 17, top + 47},
				     SIGN_FIGHTER);
		if (count > drawn)
			draw_text(
				panel->picture, (struct point){middle + 18, top + 47},
				text_format(panel->arena, "×%d", count),
				(struct lettering){INK_TEXT, LARGE_LETTERS, ALIGN_LEFT, true, 72});
	}
}

void lj_draw_hull(struct panel *panel, const struct lj_board *board)
{
	bool has_bans = board->bans.count || (board->bans_change && board->next_bans.count);
	struct hull hull = {panel, board, .room_height = ROOM_HEIGHT + has_bans * BAN_LINE};
	double length = DECKS * (hull.room_height + WALL);

	hull.top = lj_panel_band(panel, BOW + length + 40);
	draw_shell(&hull, hull.top + BOW + length);
	draw_corridors(&hull, length - WALL);
	for (int rank = 0; rank < ROOMS; rank++)
		draw_room(&hull, rank, board->defence.items[rank]);
	draw_room(&hull, ROOMS, SICKBAY);
	draw_room(&hull, ROOMS + 1, BRIG);
	if (lj_fighter_count(board))
		draw_fighters(panel, board);
}
