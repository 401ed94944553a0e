/* A view in tables: the position, and the rooms' timelines. */
#include "games/kit/briefing.h"
#include "games/lastjump/show/phrases.h"
#include "games/lastjump/view.h"

struct tables {
	struct arena *arena;
	const struct lj_view *view;
	const struct lj_board *board;
	struct sections sections;
	struct section section; /* the one being filled */
};

#define WORDS(tables, ...) MESSAGE((tables)->arena, __VA_ARGS__)

/* Ends the section being filled, which is dropped if it is empty, and starts another. */
static void open_section(struct tables *tables, const struct message *heading)
{
	sections_add(tables->arena, &tables->sections, tables->section);
	tables->section = (struct section){heading};
}

static void add_row(struct tables *tables, const struct message *label, const struct message *value)
{
	PUSH(tables->arena, tables->section.rows, (struct row){label, value});
}

static void add_track(struct tables *tables, const char *label, int number, int limit)
{
	add_row(tables, WORDS(tables, label),
		WORDS(tables, limit ? "lastjump.row.out-of" : "lastjump.row.number",
		      ARG_NUMBER("n", number), ARG_NUMBER("limit", limit)));
}

static void describe_votes(struct tables *tables)
{
	struct arena *arena = tables->arena;
	const struct lj_board *board = tables->board;
	const struct crisis *crisis = board->crisis;

	if (!crisis)
		return;
	open_section(tables, WORDS(tables, "lastjump.heading.crisis",
				   ARG_MESSAGE("crisis", WORDS(tables, crisis->term.name))));
	add_row(tables, WORDS(tables, "lastjump.label.helps"),
		WORDS(tables, "lastjump.row.helps", lj_colours_argument(arena, crisis->colours)));
	add_track(tables, "lastjump.label.difficulty", lj_vote_difficulty(board, CRISIS_VOTE), 0);
	add_track(tables, "lastjump.label.destiny", board->settings.destiny, 0);
	add_row(tables, WORDS(tables, "lastjump.label.penalty"),
		WORDS(tables, "lastjump.row.penalty", lj_penalty_argument(arena, crisis)));
	add_track(tables, "lastjump.label.incoming", crisis->fighters, 0);

	open_section(tables, WORDS(tables, "lastjump.heading.votes"));
	FOR_EACH_SEAT (seat, board->settings.seats)
		if (lj_vote_is_open(board, seat))
			add_row(tables,
				WORDS(tables, "lastjump.label.vote", ARG_NUMBER("number", seat)),
				WORDS(tables, "lastjump.row.vote",
				      lj_vote_argument(arena, board, seat),
				      lj_colours_argument(arena, lj_vote_colours(board, seat)),
				      ARG_NUMBER("difficulty", lj_vote_difficulty(board, seat))));
}

static void describe_ship(struct tables *tables)
{
	const struct lj_board *board = tables->board;

	open_section(tables, WORDS(tables, "lastjump.heading.ship"));
	add_track(tables, "lastjump.label.day", board->day, board->settings.days);
	add_track(tables, "lastjump.label.population", board->population, 0);
	add_track(tables, "lastjump.label.distance", board->distance, board->settings.goal);
	add_track(tables, "lastjump.label.prep", board->prep, FULL_PREP);
	add_track(tables, "lastjump.label.routes", board->routes, MAX_ROUTES);
	add_track(tables, "lastjump.label.calibration", board->calibration, FULL_CALIBRATION);
	if (board->boost)
		add_row(tables, WORDS(tables, "lastjump.label.boost"),
			WORDS(tables, "lastjump.row.boost"));
	add_row(tables, WORDS(tables, "lastjump.label.fighters"),
		WORDS(tables,
		      lj_fighter_count(board) ? "lastjump.row.fighters" : "lastjump.value.none",
		      ARG_NUMBER("near", board->fighters[0]),
		      ARG_NUMBER("middle", board->fighters[1]),
		      ARG_NUMBER("far", board->fighters[2])));
}

static void note_if(struct tables *tables, struct messages *notes, bool so, const char *id)
{
	if (so)
		PUSH(tables->arena, *notes, WORDS(tables, id));
}

static void describe_crew(struct tables *tables)
{
	static const char *const classes[CLASSES] = {
		"lastjump.note.politician",
		"lastjump.note.military",
		"lastjump.note.engineer",
	};
	const struct lj_board *board = tables->board;

	open_section(tables, WORDS(tables, "lastjump.heading.crew"));
	FOR_EACH_SEAT (seat, board->settings.seats) {
		struct messages notes = {0};

		note_if(tables, &notes, true, classes[lj_class_of(seat)]);
		note_if(tables, &notes, seat == board->president, "lastjump.note.president");
		note_if(tables, &notes, seat == board->admiral, "lastjump.note.admiral");
		note_if(tables, &notes,
			board->phase == PHASE_OVER && lj_among(tables->view->plot.cyborgs, seat),
			"lastjump.note.cyborg");
		PUSH(tables->arena, notes,
		     WORDS(tables, "lastjump.note.at",
			   ARG_ORDERS("place", lj_places[board->at[seat]].word)));
		note_if(tables, &notes, lj_is_trespassing(board, seat),
			"lastjump.note.trespassing");
		add_row(tables, WORDS(tables, "lastjump.seats", ARG_SEAT("seats", seat)),
			WORDS(tables, "lastjump.list", ARG_LIST("items", notes)));
	}
}

static void describe_rooms(struct tables *tables)
{
	const struct lj_board *board = tables->board;

	open_section(tables, WORDS(tables, "lastjump.heading.rooms"));
	FOR_EACH (room, board->defence) {
		struct messages notes = {0};

		note_if(tables, &notes, true,
			lj_works(board, *room) ? "lastjump.note.working"
					       : "lastjump.note.destroyed");
		note_if(tables, &notes, board->guard == *room, "lastjump.note.guarded");
		note_if(tables, &notes, board->next_guard == *room, "lastjump.note.guarded-next");
		add_row(tables, lj_word_phrase(tables->arena, lj_places[*room].word),
			WORDS(tables, "lastjump.list", ARG_LIST("items", notes)));
	}
}

static void describe_bans(struct tables *tables, const char *heading, const struct bans *bans)
{
	open_section(tables, WORDS(tables, heading));
	FOR_EACH (ban, *bans)
		add_row(tables,
			WORDS(tables, "lastjump.label.ban",
			      ARG_NUMBER("number", ban - bans->items + 1)),
			WORDS(tables, "lastjump.row.ban",
			      lj_group_argument(tables->arena, tables->board, ban),
			      lj_rooms_argument(tables->arena, &ban->rooms)));
}

struct sections lj_describe_position(struct arena *arena, const struct lj_view *view)
{
	struct tables tables = {arena, view, &view->board};

	describe_votes(&tables);
	describe_ship(&tables);
	describe_crew(&tables);
	describe_rooms(&tables);
	describe_bans(&tables, "lastjump.heading.bans", &view->board.bans);
	if (view->board.bans_change) {
		describe_bans(&tables, "lastjump.heading.next-bans", &view->board.next_bans);
		if (!view->board.next_bans.count)
			add_row(&tables, NULL, MESSAGE(arena, "lastjump.value.none"));
	}
	open_section(&tables, NULL);
	return tables.sections;
}

static void add_day(struct tables *tables, const char *label, int day, const struct message *story)
{
	if (story)
		add_row(tables, WORDS(tables, label, ARG_NUMBER("day", day)), story);
}

static void describe_days(struct tables *tables, enum place room, int first_day)
{
	struct timeline timeline = tables->view->timeline, page;

	for (size_t first = 0; first < timeline.count; first += page.count) {
		const struct message *story = NULL;

		page = lj_timeline_page(timeline, first);
		if (page.items->room != room || page.items->day < first_day)
			continue;
		FOR_EACH (entry, page)
			story = lj_and_then(tables->arena, story,
					    lj_entry_sentence(tables->arena, entry));
		add_day(tables, "lastjump.label.past-day", page.items->day, story);
	}
}

static const struct message *bans_on(struct tables *tables, const struct bans *bans,
				     enum place room)
{
	const struct message *story = NULL;

	FOR_EACH (ban, *bans)
		if (lj_rooms_hold(&ban->rooms, room))
			story = lj_and_then(
				tables->arena, story,
				WORDS(tables, "lastjump.future.ban",
				      lj_group_argument(tables->arena, tables->board, ban)));
	return story;
}

static const struct message *tomorrows_plans(struct tables *tables, enum place room)
{
	const struct lj_board *board = tables->board;
	const struct message *story = NULL;

	if (board->bans_change && !(story = bans_on(tables, &board->next_bans, room)) &&
	    bans_on(tables, &board->bans, room))
		story = WORDS(tables, "lastjump.future.no-ban");
	if (board->next_guard == room)
		story = lj_and_then(tables->arena, story, WORDS(tables, "lastjump.future.guard"));
	return story;
}

static void describe_schedule(struct tables *tables, enum place room)
{
	for (int ahead = 0; ahead <= MAX_FUSE; ahead++) {
		const struct message *story = ahead == 1 ? tomorrows_plans(tables, room) : NULL;
		int bombs = tables->view->plot.bombs[room][ahead];

		if (bombs)
			story = lj_and_then(
				tables->arena, story,
				WORDS(tables, "lastjump.future.bomb", ARG_NUMBER("n", bombs)));
		add_day(tables, "lastjump.label.future-day", tables->board->day + ahead, story);
	}
}

struct sections lj_describe_past(struct arena *arena, const struct lj_view *view, enum depth depth)
{
	const struct lj_board *board = &view->board;
	struct tables tables = {arena, view, board};
	int last_full_day = lj_last_full_day(board);

	for (enum place room = 0; room < ROOMS; room++) {
		open_section(&tables, MESSAGE(arena, "lastjump.heading.timeline",
					      lj_place_argument(arena, room)));
		describe_days(&tables, room,
			      depth == DEPTH_RECENT ? last_full_day - RECENT_DAYS + 1 : 1);
		describe_schedule(&tables, room);
	}
	open_section(&tables, NULL);
	return tables.sections;
}
