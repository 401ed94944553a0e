/* The campaign so far: for each seat, a bar of Nn and the points scored in each universe. */
#include "games/neutronium/show/pictures.h"

#include <math.h>

#define MARGIN 14
#define HEAD 64
#define BAND 150
#define TALLEST 56
#define WIDEST_BAR 56

struct chart {
	struct picture *picture;
	const struct nt_board *board;
	const struct chronicle *chronicle;
	double column; /* its width */
	int richest;
};

static bool is_running(const struct chart *chart, int universe)
{
	return !chart->board->over && universe == chart->board->universe;
}

/* The running universe shows the money in hand. */
static struct result result_of(const struct chart *chart, int universe, seat_t seat)
{
	if (is_running(chart, universe))
		return (struct result){true, chart->board->empires[seat].nn};
	return universe <= chart->board->universe ? chart->chronicle->results[universe][seat]
						  : (struct result){0};
}

static double column_of(const struct chart *chart, int universe)
{
	return MARGIN +
	       chart->column * (nt_universes_through(&chart->board->settings, universe) - 0.5);
}

static void draw_bar(const struct chart *chart, int universe, seat_t seat, double floor_y)
{
	struct picture *picture = chart->picture;
	struct result result = result_of(chart, universe, seat);
	enum ink ink = nt_race_ink(chart->board->empires[seat].race);
	bool running = is_running(chart, universe);
	double x = column_of(chart, universe), width = fmin(WIDEST_BAR, chart->column * 0.7);
	double height = fmax(1, (double)TALLEST * result.nn / chart->richest);

	if (!result.known)
		return;
	draw_box(picture, (struct point){x - width / 2, floor_y - height}, width, height, 0,
		 running ? (struct paint){INK_TINT(ink), ink, 1.5, true} : (struct paint){ink});
	draw_text(picture, (struct point){x, floor_y - height - 13},
		  text_format(picture->arena, "%d", result.nn),
		  (struct lettering){INK_TEXT, SMALLEST_LETTERS, .room = chart->column - 4});
	if (!running)
		draw_text(picture, (struct point){x, floor_y + 15},
			  text_format(picture->arena, "+%d", result.points),
			  (struct lettering){result.points ? INK_TEXT : INK_MUTED, SMALLEST_LETTERS,
					     .bold = result.points > 0});
}

static void draw_band(const struct chart *chart, seat_t seat)
{
	struct picture *picture = chart->picture;
	const struct empire *empire = &chart->board->empires[seat];
	double top = HEAD + BAND * (seat - 1), floor_y = top + BAND - 34;

	draw_box(picture, (struct point){4, top}, PICTURE_WIDTH - 8, BAND - 5, 8,
		 (struct paint){INK_PANEL});
	nt_draw_army(picture, (struct point){MARGIN + 16, top + 20}, empire->race);
	draw_nick(picture, (struct point){MARGIN + 42, top + 20}, seat,
		  (struct lettering){INK_TEXT, 22, ALIGN_LEFT, true, 230});
	draw_words(picture, (struct point){PICTURE_WIDTH - MARGIN, top + 20},
		   MESSAGE(picture->arena, "neutronium.standing", ARG_NUMBER("n", empire->points),
			   ARG_NUMBER("nn", empire->total)),
		   (struct lettering){INK_TEXT, 22, ALIGN_RIGHT, .room = 320});
	draw_line(picture,
		  POINTS(picture->arena, {MARGIN, floor_y}, {PICTURE_WIDTH - MARGIN, floor_y}),
		  (struct paint){.stroke = INK_LINE, .width = 1});
	for (int universe = 0; (universe = nt_universe_after(&chart->board->settings, universe));)
		draw_bar(chart, universe, seat, floor_y);
}

struct picture *nt_draw_chart(struct arena *arena, const struct nt_board *board,
			      const struct chronicle *chronicle)
{
	const struct settings *settings = &board->settings;
	struct chart chart = {
		picture_new(arena, MESSAGE(arena, "neutronium.chart.title"), PICTURE_WIDTH,
			    HEAD + BAND * settings->seats),
		board, chronicle,
		(PICTURE_WIDTH - 2.0 * MARGIN) / nt_universes_through(settings, LAST_UNIVERSE), 1};

	draw_words(chart.picture, (struct point){PICTURE_WIDTH / 2.0, 16},
		   MESSAGE(arena, "neutronium.chart.axis"),
		   (struct lettering){INK_MUTED, 20, .room = PICTURE_WIDTH - 2 * MARGIN});
	for (int universe = 0; (universe = nt_universe_after(settings, universe));) {
		draw_text(chart.picture, (struct point){column_of(&chart, universe), HEAD - 18},
			  text_format(arena, "%d", universe),
			  (struct lettering){universe <= board->universe ? INK_TEXT : INK_MUTED, 22,
					     .bold = universe <= board->universe});
		FOR_EACH_SEAT (seat, settings->seats)
			if (result_of(&chart, universe, seat).nn > chart.richest)
				chart.richest = result_of(&chart, universe, seat).nn;
	}
	FOR_EACH_SEAT (seat, settings->seats)
		draw_band(&chart, seat);
	return chart.picture;
}
