/* Under the picture: who is who, and what each sign in it means. */
#include "games/collective/show/draw.h"

#define COLUMN_WIDTH 205
#define COLUMNS 3
#define ROW_HEIGHT 36
#define SIGN_RADIUS 15

struct legend {
	struct picture *picture;
	double top;
	int entries;
};

static const struct lettering caption = {INK_TEXT, SMALLEST_LETTERS, ALIGN_LEFT,
					 .room = COLUMN_WIDTH - 2 * SIGN_RADIUS - 16};

/* Returns the centre of the entry's sign. */
static struct point next_entry(struct legend *legend)
{
	int column = legend->entries % COLUMNS, row = legend->entries / COLUMNS;
	double left = (legend->picture->width - COLUMNS * COLUMN_WIDTH) / 2;

	legend->entries++;
	return (struct point){left + column * COLUMN_WIDTH + SIGN_RADIUS + 4,
			      legend->top + (row + 0.5) * ROW_HEIGHT};
}

static struct point caption_of(struct point sign)
{
	return (struct point){sign.x + SIGN_RADIUS + 8, sign.y};
}

static struct point add_entry(struct legend *legend, const char *words)
{
	struct point sign = next_entry(legend);

	draw_words(legend->picture, caption_of(sign), MESSAGE(legend->picture->arena, words),
		   caption);
	return sign;
}

static void end_group(struct legend *legend)
{
	int rows = (legend->entries + COLUMNS - 1) / COLUMNS;

	legend->top += rows * ROW_HEIGHT + 8;
	legend->entries = 0;
}

static void add_seat(struct legend *legend, const struct cc_board *board, seat_t seat)
{
	struct picture *picture = legend->picture;
	struct point sign = next_entry(legend), nick = caption_of(sign);
	struct lettering lettering = caption;
	bool fallen = board->networks[seat].fallen;

	lettering.bold = seat == board->turn || seat == board->winner;
	lettering.ink = fallen ? INK_MUTED : INK_TEXT;
	draw_polygon(picture, hex_corners(picture->arena, sign, SIGN_RADIUS + 2),
		     (struct paint){fallen ? INK_SHADE : cc_hue(seat)});
	draw_text(picture, sign, text_format(picture->arena, "%d", seat),
		  (struct lettering){fallen ? INK_MUTED : INK_WHITE, SMALLEST_LETTERS, .bold = true,
				     .room = 22});
	if (fallen)
		draw_line(picture,
			  POINTS(picture->arena, cc_offset(sign, SIGN_RADIUS, -1, 1),
				 cc_offset(sign, SIGN_RADIUS, 1, -1)),
			  (struct paint){.stroke = INK_TEXT, .width = 2});
	draw_nick(picture, nick, seat, lettering);
}

static void add_kind(struct legend *legend, enum kind kind)
{
	struct point sign = add_entry(legend, cc_kinds[kind].name);

	draw_polygon(legend->picture, hex_corners(legend->picture->arena, sign, SIGN_RADIUS + 2),
		     (struct paint){kind == WRECK ? INK_SHADE : INK_BLACK, INK_LINE, 1});
	if (kind == WRECK)
		cc_draw_stack(legend->picture, sign, SIGN_RADIUS + 4, &(struct unit){0}, 1);
	else
		cc_draw_emblem(legend->picture, sign, SIGN_RADIUS * 0.7, kind, INK_BLACK);
}

/* All three, whichever are on the board, since the legend's length must tell nothing. */
static void add_secret_signs(struct legend *legend)
{
	legend->picture->secrecy = SHOWN_WITH_SECRETS;
	add_kind(legend, MOTHERSHIP);
	add_kind(legend, DECOY);
	cc_draw_badge(legend->picture, add_entry(legend, "collective.legend.trap"),
		      SIGN_RADIUS * 0.8, BADGE_TRAP, 0);
	legend->picture->secrecy = ALWAYS_SHOWN;
}

static void add_kinds(struct legend *legend, const struct cc_board *board)
{
	bool shown[KINDS] = {0};

	FOR_EACH_UNIT (unit, board)
		shown[unit->kind] = true;
	for (enum kind kind = 0; kind < KINDS; kind++)
		if (shown[kind])
			add_kind(legend, kind);
}

static void add_signs(struct legend *legend, const struct cc_board *board)
{
	static const char *const words[] = {"collective.legend.marker",
					    "collective.legend.paralysed",
					    "collective.legend.trapped", "collective.legend.trap"};
	int shown[COUNT_OF(words)] = {[BADGE_MARKER] = board->marker_count};
	bool moved = false;

	FOR_EACH_UNIT (unit, board) {
		shown[BADGE_MARKER] |= unit->power;
		shown[BADGE_PARALYSED] |= unit->paralysed;
		shown[BADGE_TRAPPED] |= unit->trapped;
	}
	FOR_EACH_SEAT (seat, board->settings.seats) {
		shown[BADGE_TRAP] |= board->networks[seat].has_trap;
		moved |= board->networks[seat].last.verb != NO_ACTION;
	}
	for (enum badge badge = 0; badge < COUNT_OF(words); badge++)
		if (shown[badge])
			cc_draw_badge(legend->picture, add_entry(legend, words[badge]),
				      SIGN_RADIUS * 0.8, badge, PARALYSIS_TURNS);
	if (moved)
		draw_polygon(legend->picture,
			     hex_corners(legend->picture->arena,
					 add_entry(legend, "collective.legend.latest"),
					 SIGN_RADIUS),
			     (struct paint){.stroke = INK_TEXT, .width = 4});
}

double cc_draw_legend(struct picture *picture, const struct cc_board *board, bool has_secrets,
		      double top)
{
	struct legend legend = {picture, top};

	FOR_EACH_SEAT (seat, board->settings.seats)
		add_seat(&legend, board, seat);
	end_group(&legend);
	add_kinds(&legend, board);
	add_signs(&legend, board);
	if (has_secrets)
		add_secret_signs(&legend);
	end_group(&legend);
	return legend.top;
}
