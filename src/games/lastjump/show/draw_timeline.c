/* The timelines as a grid of rooms by days: who was there, and what became of the room. */
#include "games/lastjump/show/draw.h"

#define NAME_WIDTH 124
#define DAY_WIDTH ((double)(INNER_WIDTH - NAME_WIDTH) / RECENT_DAYS)
#define PITCH 29
#define ACROSS 4

/* A seat's token, or else a sign. */
struct item {
	seat_t seat;
	enum sign sign;
};

struct cell {
	LIST_OF(struct item) items;
	bool destroyed;
};

static struct cell cell_of(struct arena *arena, const struct lj_view *view, enum place room,
			   int day)
{
	static const enum sign signs[HAPPENINGS] = {
		[WAS_GUARDED] = SIGN_GUARD,   [EXPLODED] = SIGN_BLAST,  [WAS_WRECKED] = SIGN_WRECK,
		[WAS_STRAFED] = SIGN_FIGHTER, [REPAIRED] = SIGN_REPAIR, [SWEPT_CLEAR] = SIGN_CLEAR,
		[SWEPT_BOMBS] = SIGN_FOUND,   [MINED] = SIGN_MINE,
	};
	struct cell cell = {0};

	FOR_EACH (entry, view->timeline) {
		enum happening what = entry->what;

		if (entry->room != room || entry->day != day ||
		    (what == MINED && view->board.phase != PHASE_OVER))
			continue;
		cell.destroyed |= what == EXPLODED || what == WAS_WRECKED || what == WAS_STRAFED;
		if (signs[what])
			PUSH(arena, cell.items, (struct item){.sign = signs[what]});
		FOR_EACH_SEAT (seat, what == WERE_HERE ? view->board.settings.seats : 0)
			if (lj_among(entry->seats, seat))
				PUSH(arena, cell.items, (struct item){seat});
	}
	return cell;
}

static void draw_cell(struct panel *panel, struct point corner, double height,
		      const struct cell *cell)
{
	draw_box(panel->picture, corner, DAY_WIDTH - 3, height, 5,
		 (struct paint){cell->destroyed ? INK_TINT(INK_RED) : INK_PANEL});
	FOR_EACH (item, cell->items) {
		int index = (int)(item - cell->items.items), line = index / ACROSS;
		struct point at = {corner.x + 16.5 + index % ACROSS * PITCH,
				   corner.y + 19 + line * PITCH};

		if (item->seat)
			lj_draw_token(panel, at, 13, item->seat);
		else
			lj_draw_sign(panel, at, item->sign);
	}
}

static void draw_row(struct panel *panel, const struct lj_view *view, enum place room,
		     int first_day, int days)
{
	struct cell cells[RECENT_DAYS];
	int lines = 1;

	for (int i = 0; i < days; i++) {
		cells[i] = cell_of(panel->arena, view, room, first_day + i);
		while (lines * ACROSS < (int)cells[i].items.count)
			lines++;
	}

	double height = 9 + lines * PITCH, top = lj_panel_band(panel, height + 3);

	draw_words(panel->picture, (struct point){MARGIN, top + 19},
		   lj_word_phrase(panel->arena, lj_places[room].word),
		   (struct lettering){INK_TEXT, SMALL_LETTERS, ALIGN_LEFT, true, NAME_WIDTH - 8});
	for (int i = 0; i < days; i++)
		draw_cell(panel, (struct point){MARGIN + NAME_WIDTH + i * DAY_WIDTH, top}, height,
			  &cells[i]);
}

struct picture *lj_draw_timeline(struct arena *arena, const struct lj_view *view, int last_day)
{
	int days = last_day < RECENT_DAYS ? last_day : RECENT_DAYS, first_day = last_day - days + 1;
	struct panel panel = lj_panel_new(
		arena, MESSAGE(arena, "lastjump.picture.timeline", ARG_NUMBER("day", last_day)));
	double top = lj_panel_band(&panel, 28);

	for (int i = 0; i < days; i++)
		draw_words(
			panel.picture,
			(struct point){MARGIN + NAME_WIDTH + (i + 0.5) * DAY_WIDTH, top + 10},
			MESSAGE(arena, "lastjump.label.past-day", ARG_NUMBER("day", first_day + i)),
			(struct lettering){INK_MUTED, SMALL_LETTERS, .room = DAY_WIDTH - 8});
	for (enum place room = 0; room < ROOMS; room++)
		draw_row(&panel, view, room, first_day, days);
	return lj_panel_finish(&panel);
}
