/* Two pictures: the players with the running tallies, and the history of open votes. */
#include <glib.h>

#include "games/mafia/view.h"

#define MARGIN 16.0
#define GAP 8.0
#define INNER (PICTURE_WIDTH - 2 * MARGIN)
#define CARD_HEIGHT 62.0
#define CARDS_ACROSS 3
#define LINE 36.0
#define NAME_WIDTH 190.0
#define HEADING_HEIGHT 48
#define COLUMNS 6

static struct lettering letters(enum ink ink, enum alignment alignment, bool bold, double room)
{
	return (struct lettering){ink, 20, alignment, bold, room};
}

static const struct message *seat_name(struct arena *arena, seat_t seat)
{
	return MESSAGE(arena, "mafia.seats", ARG_SEAT("seats", seat));
}

static enum ink ink_of(int choice)
{
	return choice == NOBODY ? INK_GREY : INK_HUE((choice - 1) % (HUES - 1));
}

static void draw_card(struct picture *picture, const struct mf_view *view, seat_t seat,
		      struct point at, double width)
{
	struct arena *arena = picture->arena;
	bool dead = HAS(view->dead, seat);
	const struct message *note = mf_identity_words(arena, view, seat, mf_on_show(view, seat));
	struct point middle = {at.x + width / 2, at.y + CARD_HEIGHT / 2};

	if (mf_on_show(view, seat) == SHOWS_ROLE)
		note = mf_role_words(arena, view, seat);
	if (dead)
		note = MESSAGE(arena, note ? "mafia.picture.dead-as" : "mafia.picture.dead",
			       ARG_MESSAGE("role", note));
	draw_box(picture, at, width, CARD_HEIGHT, 10,
		 (struct paint){dead ? INK_NONE : INK_TINT(ink_of(seat)),
				seat == view->viewer ? INK_TEXT
				: dead               ? INK_LINE
						     : ink_of(seat),
				seat == view->viewer ? 3 : 1.5, dead});
	draw_words(picture, (struct point){middle.x, middle.y - (note ? 12 : 0)},
		   seat_name(arena, seat),
		   letters(dead ? INK_MUTED : INK_TEXT, ALIGN_CENTRE, true, width - 2 * GAP));
	if (note)
		draw_words(picture, (struct point){middle.x, middle.y + 14}, note,
			   (struct lettering){dead ? INK_MUTED : INK_TEXT, SMALLEST_LETTERS,
					      ALIGN_CENTRE, false, width - 2 * GAP});
}

/* Returns the height reached. */
static double draw_tally(struct picture *picture, const struct mf_view *view,
			 const struct poll *poll, double y)
{
	struct arena *arena = picture->arena;
	int ranking[SET_SIZE], count = mf_poll_ranking(poll, ranking),
			       majority = mf_poll_majority(poll);
	bool shows_majority = poll->ends_phase || (poll->needs_majority && majority > 1);
	double left = MARGIN + NAME_WIDTH + GAP, top = y + LINE + GAP;

	if (!count || !mf_is_on_show(view, poll))
		return y;

	double unit = (INNER - NAME_WIDTH - 60) / MAX(poll->totals[ranking[0]], majority);

	draw_words(picture, (struct point){MARGIN, y + GAP + LINE / 2},
		   mf_words(arena, view->shipped, poll->question ? poll->question : poll->name),
		   letters(INK_TEXT, ALIGN_LEFT, true, INNER));
	y = top;
	for (int i = 0; i < count; i++) {
		int total = poll->totals[ranking[i]];

		draw_words(picture, (struct point){left - GAP, y + LINE / 2},
			   mf_choice_words(arena, view->shipped, poll, ranking[i]),
			   letters(INK_TEXT, ALIGN_RIGHT, false, NAME_WIDTH));
		draw_box(picture, (struct point){left, y + 5}, MAX(unit * total, 2), LINE - 10, 4,
			 (struct paint){ink_of(ranking[i])});
		draw_text(picture, (struct point){left + unit * total + GAP, y + LINE / 2},
			  text_format(arena, "%d", total), letters(INK_TEXT, ALIGN_LEFT, true, 0));
		y += LINE;
	}
	if (!shows_majority)
		return y;

	double x = left + unit * majority;

	draw_line(picture, POINTS(arena, {x, top}, {x, y}),
		  (struct paint){.stroke = INK_DANGER, .width = 2, .dashed = true});
	draw_words(
		picture, (struct point){x, y + 14},
		MESSAGE(arena, "mafia.picture.majority", ARG_NUMBER("total", majority)),
		(struct lettering){INK_DANGER, SMALLEST_LETTERS, ALIGN_RIGHT, false, NAME_WIDTH});
	return y + 28;
}

static struct picture *draw_table(struct arena *arena, const struct mf_view *view)
{
	struct picture *picture =
		picture_new(arena, MESSAGE(arena, "mafia.picture.table"), PICTURE_WIDTH, 0);
	double width = (INNER - (CARDS_ACROSS - 1) * GAP) / CARDS_ACROSS, y = MARGIN;

	FOR_EACH_SEAT (seat, view->seats) {
		int column = (seat - 1) % CARDS_ACROSS;

		draw_card(picture, view, seat, (struct point){MARGIN + column * (width + GAP), y},
			  width);
		if (column == CARDS_ACROSS - 1 || seat == view->seats)
			y += CARD_HEIGHT + GAP;
	}
	FOR_EACH (poll, view->open)
		y = draw_tally(picture, view, poll, y);
	if (view->is_over && view->counted.count)
		y = draw_tally(picture, view, &view->counted.items[view->counted.count - 1], y);
	picture->height = y + GAP;
	return picture;
}

static void draw_column(struct picture *picture, const struct mf_view *view,
			const struct poll *poll, double x, double width)
{
	struct arena *arena = picture->arena;
	struct lettering heading = {INK_MUTED, SMALLEST_LETTERS, ALIGN_CENTRE, false, width - 4};

	draw_words(picture, (struct point){x + width / 2, MARGIN + 10},
		   mf_phase_words(arena, view, poll->phase, poll->round), heading);
	draw_words(picture, (struct point){x + width / 2, MARGIN + 32},
		   mf_words(arena, view->shipped, poll->name), heading);
	FOR_EACH_IN (seat, poll->voters) {
		int choice = poll->votes[seat];
		bool won = HAS(poll->chosen, choice);
		double y = MARGIN + HEADING_HEIGHT + (seat - 1) * LINE;
		const struct message *words = mf_words(arena, false, "–");

		if (choice && choice != NOBODY && !poll->answers.count && width < NAME_WIDTH * 0.6)
			words = mf_words(arena, false, text_format(arena, "%d", choice));
		else if (choice)
			words = mf_choice_words(arena, view->shipped, poll, choice);
		if (choice)
			draw_box(picture, (struct point){x + 3, y + 4}, width - 6, LINE - 8, 6,
				 (struct paint){INK_TINT(ink_of(choice)), won ? INK_TEXT : INK_NONE,
						2});
		draw_words(picture, (struct point){x + width / 2, y + LINE / 2}, words,
			   letters(choice ? INK_TEXT : INK_MUTED, ALIGN_CENTRE, won, width - 12));
	}
}

static struct picture *draw_history(struct arena *arena, const struct mf_view *view,
				    const struct poll *polls, size_t count)
{
	struct picture *picture =
		picture_new(arena, MESSAGE(arena, "mafia.picture.history"), PICTURE_WIDTH,
			    2 * MARGIN + HEADING_HEIGHT + view->seats * LINE);
	double width = MIN((INNER - NAME_WIDTH) / (double)count, NAME_WIDTH);

	FOR_EACH_SEAT (seat, view->seats) {
		double y = MARGIN + HEADING_HEIGHT + (seat - 1) * LINE;

		if (seat % 2)
			draw_box(picture, (struct point){MARGIN, y}, INNER, LINE, 4,
				 (struct paint){INK_PANEL});
		draw_circle(picture, (struct point){MARGIN + 14, y + LINE / 2}, 7,
			    (struct paint){ink_of(seat)});
		draw_words(picture, (struct point){MARGIN + 28, y + LINE / 2},
			   seat_name(arena, seat),
			   letters(HAS(view->dead, seat) ? INK_MUTED : INK_TEXT, ALIGN_LEFT, false,
				   NAME_WIDTH - 32));
	}
	for (size_t i = 0; i < count; i++)
		draw_column(picture, view, &polls[i], MARGIN + NAME_WIDTH + (double)i * width,
			    width);
	return picture;
}

struct pictures mf_draw(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct pictures pictures = {0};
	struct polls shown = {0};

	PUSH(arena, pictures, draw_table(arena, view));
	FOR_EACH (poll, view->counted)
		if (!poll->secret && !poll->is_private)
			PUSH(arena, shown, *poll);
	for (size_t left = shown.count; left && (depth == DEPTH_WHOLE || left == shown.count);) {
		size_t count = MIN(left, COLUMNS);

		left -= count;
		PUSH(arena, pictures, draw_history(arena, view, shown.items + left, count));
	}
	return pictures;
}
