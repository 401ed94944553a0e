/* What the pictures share: tokens, cards, signs and the key to them. */
#include "games/lastjump/show/draw.h"

#define KEY_ROW 30
#define CARD_HEIGHT 34
#define MOST_CORNERS 16

static const struct {
	const char *meaning;
	struct paint paint;
	double ring;                        /* the radius of a circle in the same paint */
	struct point corners[MOST_CORNERS]; /* they end at {0, 0}; a line, unless it is filled */
} signs[SIGNS] = {
	/* clang-format off */
	[SIGN_BLAST] = {"lastjump.key.blast", {INK_ORANGE, INK_DANGER, 1.5}, 0,
		{{0, -14}, {3, -6}, {11, -10}, {7, -2}, {14, 2}, {6, 4}, {8, 13}, {1, 7}, {-5, 13},
		 {-5, 5}, {-14, 4}, {-7, -1}, {-11, -9}, {-3, -6}}},
	[SIGN_RUIN] = {"lastjump.key.ruin", {INK_DANGER}, 0,
		{{-7, -11}, {0, -4}, {7, -11}, {11, -7}, {4, 0}, {11, 7}, {7, 11}, {0, 4}, {-7, 11},
		 {-11, 7}, {-4, 0}, {-11, -7}}},
	[SIGN_WRECK] = {"lastjump.key.wreck", {INK_DANGER}, 0,
		{{5, -14}, {2, -3}, {9, -3}, {-5, 14}, {-2, 3}, {-9, 3}}},
	[SIGN_FIGHTER] = {"lastjump.key.fighter", {INK_DANGER}, 0,
		{{0, -13}, {4, -2}, {12, 11}, {0, 6}, {-12, 11}, {-4, -2}}},
	[SIGN_TARGET] = {"lastjump.key.target", {0, INK_DANGER, 2}, 9,
		{{-13, 0}, {13, 0}, {0.1, 0}, {0, -13}, {0, 13}}},
	[SIGN_GUARD] = {"lastjump.key.guard", {INK_ACCENT, INK_ACCENT, 2}, 0,
		{{0, -12}, {10, -8}, {9, 4}, {0, 12}, {-9, 4}, {-10, -8}}},
	[SIGN_NEXT_GUARD] = {"lastjump.key.next-guard", {INK_PAPER, INK_ACCENT, 2}, 0,
		{{0, -12}, {10, -8}, {9, 4}, {0, 12}, {-9, 4}, {-10, -8}}},
	[SIGN_BAN] = {"lastjump.key.ban", {0, INK_DANGER, 2.5}, 8, {{-5, 5}, {5, -5}}},
	[SIGN_NEXT_BAN] = {"lastjump.key.next-ban", {0, INK_MUTED, 2.5}, 0,
		{{-8, 0}, {8, 0}, {2, -6}, {8, 0}, {2, 6}}},
	[SIGN_TRESPASS] = {"lastjump.key.trespass", {0, INK_DANGER, 2.5, true}, 19},
	[SIGN_REPAIR] = {"lastjump.key.repair", {INK_GOOD}, 0,
		{{-4, -11}, {4, -11}, {4, -4}, {11, -4}, {11, 4}, {4, 4}, {4, 11}, {-4, 11}, {-4, 4},
		 {-11, 4}, {-11, -4}, {-4, -4}}},
	[SIGN_CLEAR] = {"lastjump.key.clear", {0, INK_GOOD, 4}, 0, {{-9, 1}, {-3, 8}, {9, -8}}},
	[SIGN_FOUND] = {"lastjump.key.found", {INK_WARNING, INK_WARNING, 2}, 0,
		{{0, -13}, {13, 11}, {-13, 11}}},
	[SIGN_MINE] = {"lastjump.key.mine", {INK_TEXT}, 9, {{2, -6}, {10, -13}, {13, -10}, {6, -2}}},
	[SIGN_PRESIDENT] = {"lastjump.note.president", {INK_TINT(INK_YELLOW), INK_TEXT, 1.5}, 0,
		{{-9, 6}, {-10, -6}, {-4, -1}, {0, -8}, {4, -1}, {10, -6}, {9, 6}}},
	[SIGN_ADMIRAL] = {"lastjump.note.admiral", {INK_TINT(INK_BLUE), INK_TEXT, 1.5}, 0,
		{{0, -10}, {3, -4}, {10, -3}, {5, 2}, {6, 9}, {0, 5}, {-6, 9}, {-5, 2}, {-10, -3},
		 {-3, -4}}},
	[SIGN_CYBORG] = {"lastjump.note.cyborg", {INK_DANGER}, 0,
		{{-11, -6}, {-1.5, -6}, {-1.5, -13}, {1.5, -13}, {1.5, -6}, {11, -6}, {11, 7}, {7, 11},
		 {-7, 11}, {-11, 7}}},
	/* clang-format on */
};

struct panel lj_panel_new(struct arena *arena, const struct message *title)
{
	return (struct panel){arena, picture_new(arena, title, PICTURE_WIDTH, MARGIN)};
}

double lj_panel_band(struct panel *panel, double height)
{
	panel->picture->height += height;
	return panel->picture->height - height;
}

void lj_draw_sign(struct panel *panel, struct point centre, enum sign sign)
{
	struct paint paint = signs[sign].paint;
	struct points corners = {0};

	panel->shows[sign] = true;
	for (const struct point *corner = signs[sign].corners; corner->x || corner->y; corner++)
		PUSH(panel->arena, corners,
		     (struct point){centre.x + corner->x, centre.y + corner->y});
	if (signs[sign].ring)
		draw_circle(panel->picture, centre, signs[sign].ring, paint);
	if (corners.count)
		(paint.fill ? draw_polygon : draw_line)(panel->picture, corners, paint);
	for (int eye = -1; sign == SIGN_CYBORG && eye <= 1; eye += 2)
		draw_circle(panel->picture, (struct point){centre.x + 5 * eye, centre.y + 1}, 2.5,
			    (struct paint){INK_PAPER});
	if (sign == SIGN_FOUND)
		draw_text(panel->picture, (struct point){centre.x, centre.y + 2}, "!",
			  (struct lettering){INK_PAPER, SMALL_LETTERS, .bold = true});
}

struct picture *lj_panel_finish(struct panel *panel)
{
	double top = 0, column = INNER_WIDTH / 2.0;
	int listed = 0;

	for (enum sign sign = SIGN_NONE + 1; sign < SIGNS; sign++) {
		if (!panel->shows[sign])
			continue;
		if (listed % 2 == 0)
			top = lj_panel_band(panel, KEY_ROW + 4);

		struct point at = {MARGIN + 22 + listed++ % 2 * column, top + 4 + KEY_ROW / 2.0};

		lj_draw_sign(panel, at, sign);
		draw_words(panel->picture, (struct point){at.x + 26, at.y},
			   MESSAGE(panel->arena, signs[sign].meaning),
			   (struct lettering){INK_MUTED, SMALL_LETTERS, ALIGN_LEFT,
					      .room = column - 50});
	}
	lj_panel_band(panel, MARGIN);
	return panel->picture;
}

void lj_draw_token(struct panel *panel, struct point centre, double radius, seat_t seat)
{
	draw_circle(panel->picture, centre, radius, (struct paint){INK_HUE(seat - 1)});
	draw_text(panel->picture, centre, lj_spell_number(panel->arena, seat),
		  (struct lettering){INK_WHITE, SMALL_LETTERS, .bold = true});
}

void lj_draw_card(struct panel *panel, struct point top_left, double width, enum colour colour,
		  int count)
{
	static const struct paint paints[COLOURS] = {
		[YELLOW] = {INK_TINT(INK_YELLOW), INK_YELLOW, 2},
		[GREEN] = {INK_TINT(INK_GREEN), INK_GREEN, 2},
		[BLUE] = {INK_TINT(INK_BLUE), INK_BLUE, 2},
		[WHITE] = {INK_WHITE, INK_GREY, 2},
	};
	const struct message *name = MESSAGE(panel->arena, lj_colours[colour].name);

	draw_box(panel->picture, top_left, width, CARD_HEIGHT, 6, paints[colour]);
	draw_words(panel->picture,
		   (struct point){top_left.x + width / 2, top_left.y + CARD_HEIGHT / 2.0},
		   count < 0 ? name
			     : MESSAGE(panel->arena, "lastjump.picture.pile",
				       ARG_NUMBER("n", count), ARG_MESSAGE("colour", name)),
		   (struct lettering){colour == WHITE ? INK_BLACK : INK_TEXT, SMALL_LETTERS,
				      .bold = count > 0, .room = width - 12});
}
