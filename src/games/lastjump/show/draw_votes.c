/* How the votes went when they were last counted. */
#include "games/lastjump/show/draw.h"

#define PADDING 12
#define LEFT (MARGIN + PADDING)
#define WIDTH (INNER_WIDTH - 2 * PADDING)
#define ROW 44
#define VERDICT_WIDTH 150

static void draw_heading(struct panel *panel, double middle, int vote, bool passed)
{
	struct arena *arena = panel->arena;
	double right = LEFT + WIDTH;

	draw_words(panel->picture, (struct point){LEFT, middle},
		   vote == CRISIS_VOTE
			   ? MESSAGE(arena, "lastjump.picture.crisis-vote")
			   : MESSAGE(arena, "lastjump.picture.seat-vote", ARG_SEAT("seat", vote)),
		   (struct lettering){INK_TEXT, LARGE_LETTERS, ALIGN_LEFT, true,
				      WIDTH - VERDICT_WIDTH - PADDING});
	draw_box(panel->picture, (struct point){right - VERDICT_WIDTH, middle - 15}, VERDICT_WIDTH,
		 30, 15, (struct paint){passed ? INK_GREEN : INK_RED});
	draw_words(panel->picture, (struct point){right - VERDICT_WIDTH / 2.0, middle},
		   MESSAGE(arena, passed ? "lastjump.picture.passed" : "lastjump.picture.failed"),
		   (struct lettering){INK_WHITE, SMALL_LETTERS, .bold = true,
				      .room = VERDICT_WIDTH - 20});
}

static void draw_tally(struct panel *panel, double middle, const struct count *count)
{
	double step = (WIDTH + 8.0) / COLOURS;

	if (!count->tallied) {
		draw_words(panel->picture, (struct point){LEFT, middle},
			   MESSAGE(panel->arena, "lastjump.picture.no-tally"),
			   (struct lettering){INK_MUTED, SMALL_LETTERS, ALIGN_LEFT, .room = WIDTH});
		return;
	}
	for (enum colour colour = 0; colour < COLOURS; colour++)
		lj_draw_card(panel, (struct point){LEFT + colour * step, middle - 17}, step - 8,
			     colour, count->tally.of[colour]);
}

/* Each seat keeps its column from vote to vote, so that the eye can add them up. */
static void draw_players(struct panel *panel, double middle, const struct count *count, int seats)
{
	double step = (double)WIDTH / (seats > 6 ? MAX_CREW : 6);

	FOR_EACH_SEAT (seat, seats) {
		struct point at = {LEFT + 13 + (seat - 1) * step, middle};
		int played = count->played[seat];

		lj_draw_token(panel, at, 13, seat);
		draw_text(panel->picture, (struct point){at.x + 15, at.y},
			  played ? text_format(panel->arena, "×%d", played) : " –",
			  (struct lettering){played ? INK_TEXT : INK_MUTED, SMALL_LETTERS,
					     ALIGN_LEFT, .room = step - 31});
	}
}

struct picture *lj_draw_votes(struct arena *arena, const struct lj_board *board)
{
	struct panel panel = lj_panel_new(arena, MESSAGE(arena, "lastjump.picture.votes"));
	bool any = false;

	for (int vote = CRISIS_VOTE; vote <= board->settings.seats; vote++) {
		const struct count *count = &board->counts[vote];

		if (!count->held)
			continue;
		lj_panel_band(&panel, any ? 8 : 0);
		any = true;

		double top = lj_panel_band(&panel, 3 * ROW + 8);

		draw_box(panel.picture, (struct point){MARGIN, top}, INNER_WIDTH, 3 * ROW + 8, 8,
			 (struct paint){INK_PANEL});
		draw_heading(&panel, top + 4 + ROW * 0.5, vote, count->passed);
		draw_tally(&panel, top + 4 + ROW * 1.5, count);
		draw_players(&panel, top + 4 + ROW * 2.5, count, board->settings.seats);
	}
	return any ? lj_panel_finish(&panel) : NULL;
}
