/* The ship's plan, with its tracks and its crew, and which pictures a view has. */
#include "games/lastjump/show/draw.h"

#include <math.h>

#define GAP 8
#define THIRD ((INNER_WIDTH - 2 * GAP) / 3.0)
#define TRACK_HEIGHT 58
#define MOST_NOTCHES 20
#define ROSTER_ROW 38
/* With default options that is the whole game. The timelines in words have no such limit. */
#define MOST_TIMELINES 8

struct track {
	const char *label;
	int number, limit;
	enum ink ink;
};

static void draw_track(struct panel *panel, struct point corner, struct track track)
{
	struct picture *picture = panel->picture;
	struct point bar = {corner.x + 10, corner.y + 36};
	const char *number = lj_spell_number(panel->arena, track.number);
	double length = THIRD - 20, step = length / track.limit;
	double digits = track.number < 10 ? 18 : track.number < 100 ? 32 : 60;

	draw_box(picture, corner, THIRD, TRACK_HEIGHT, 8, (struct paint){INK_PANEL});
	draw_words(picture, (struct point){bar.x, corner.y + 19},
		   MESSAGE(panel->arena, track.label),
		   (struct lettering){INK_MUTED, SMALL_LETTERS, ALIGN_LEFT,
				      .room = length - digits - 4});
	draw_text(picture, (struct point){bar.x + length, corner.y + 19}, number,
		  (struct lettering){INK_TEXT, LARGE_LETTERS, ALIGN_RIGHT, true, digits});
	if (track.limit <= MOST_NOTCHES) {
		for (int notch = 0; notch < track.limit; notch++)
			draw_box(picture, (struct point){bar.x + notch * step, bar.y}, step - 2, 12,
				 2, (struct paint){notch < track.number ? track.ink : INK_SHADE});
		return;
	}
	draw_box(picture, bar, length, 12, 2, (struct paint){INK_SHADE});
	draw_box(picture, bar, fmin(track.number * step, length), 12, 2, (struct paint){track.ink});
}

static void draw_tracks(struct panel *panel, const struct lj_board *board)
{
	const struct settings *settings = &board->settings;
	const struct track tracks[] = {
		{"lastjump.label.day", board->day, settings->days, INK_GREY},
		{"lastjump.label.population", board->population, settings->population, INK_GREEN},
		{"lastjump.label.distance", board->distance, settings->goal, INK_PURPLE},
		{board->boost ? "lastjump.picture.boosted" : "lastjump.label.prep", board->prep,
		 FULL_PREP, INK_ORANGE},
		{"lastjump.picture.routes", board->routes, MAX_ROUTES, INK_TEAL},
		{"lastjump.label.calibration", board->calibration, FULL_CALIBRATION, INK_BLUE},
	};
	double top = 0;

	for (int i = 0; i < (int)COUNT_OF(tracks); i++) {
		if (i % 3 == 0)
			top = lj_panel_band(panel, TRACK_HEIGHT + GAP);
		draw_track(panel, (struct point){MARGIN + i % 3 * (THIRD + GAP), top}, tracks[i]);
	}
}

static void draw_crisis(struct panel *panel, const struct lj_board *board)
{
	struct arena *arena = panel->arena;
	double top = lj_panel_band(panel, 66 + GAP), card = 116;
	struct lettering lettering = {INK_TEXT, LARGE_LETTERS, ALIGN_LEFT, true,
				      INNER_WIDTH - 2 * card - 46};

	draw_box(panel->picture, (struct point){MARGIN, top}, INNER_WIDTH, 66, 8,
		 (struct paint){INK_PAPER, INK_WARNING, 2});
	draw_words(panel->picture, (struct point){MARGIN + 12, top + 20},
		   MESSAGE(arena, "lastjump.heading.crisis",
			   ARG_MESSAGE("crisis", MESSAGE(arena, board->crisis->term.name))),
		   lettering);
	lettering.size = SMALL_LETTERS;
	lettering.bold = false;
	draw_words(panel->picture, (struct point){MARGIN + 12, top + 47},
		   MESSAGE(arena, "lastjump.picture.needed",
			   ARG_NUMBER("score", lj_vote_difficulty(board, CRISIS_VOTE))),
		   lettering);
	for (int i = 0; i < 2; i++)
		lj_draw_card(
			panel,
			(struct point){PICTURE_WIDTH - MARGIN - (2 - i) * (card + 10), top + 16},
			card, board->crisis->colours[i], -1);
}

static void draw_roster(struct panel *panel, const struct lj_board *board, set_t unmasked)
{
	double top = lj_panel_band(panel, 26);

	for (int column = 0; column < CLASSES; column++)
		draw_words(panel->picture,
			   (struct point){MARGIN + 6 + column * (THIRD + GAP), top + 10},
			   lj_word_phrase(panel->arena, lj_groups[column].word),
			   (struct lettering){INK_MUTED, SMALL_LETTERS, ALIGN_LEFT,
					      .room = THIRD - 12});
	FOR_EACH_SEAT (seat, board->settings.seats) {
		if (lj_class_of(seat) == POLITICIAN)
			top = lj_panel_band(panel, ROSTER_ROW);

		struct point at = {MARGIN + 22 + lj_class_of(seat) * (THIRD + GAP), top + 16};
		bool is_cyborg = lj_among(unmasked, seat);

		lj_draw_token(panel, at, 15, seat);
		if (is_cyborg)
			lj_draw_sign(panel, (struct point){at.x + 32, at.y}, SIGN_CYBORG);
		draw_nick(panel->picture, (struct point){at.x + 23 + is_cyborg * 26, at.y}, seat,
			  (struct lettering){INK_TEXT, LARGE_LETTERS - 1, ALIGN_LEFT,
					     .room = THIRD - 45 - is_cyborg * 26});
	}
}

static struct picture *draw_ship(struct arena *arena, const struct lj_board *board, set_t unmasked)
{
	struct panel panel = lj_panel_new(
		arena, MESSAGE(arena, "lastjump.picture.ship", ARG_NUMBER("day", board->day)));

	if (board->crisis)
		draw_crisis(&panel, board);
	draw_tracks(&panel, board);
	lj_draw_hull(&panel, board);
	draw_roster(&panel, board, unmasked);
	return lj_panel_finish(&panel);
}

struct pictures lj_draw(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct lj_view *view = lj_view_of(opaque);
	const struct lj_board *board = &view->board;
	struct picture *votes = lj_draw_votes(arena, board);
	struct pictures pictures = {0};
	int timelines = depth == DEPTH_WHOLE ? MOST_TIMELINES : 1;

	PUSH(arena, pictures,
	     draw_ship(arena, board, board->phase == PHASE_OVER ? view->plot.cyborgs : 0));
	if (votes)
		PUSH(arena, pictures, votes);
	for (int day = lj_last_full_day(board); day > 0 && timelines--; day -= RECENT_DAYS)
		PUSH(arena, pictures, lj_draw_timeline(arena, view, day));
	return pictures;
}
