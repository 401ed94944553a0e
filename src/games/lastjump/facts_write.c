/* A view as facts. The game master's view is the whole state, so this also writes snapshots. */
#include "games/lastjump/view.h"

struct writer {
	struct arena *arena;
	struct facts facts;
};

static void add(struct writer *writer, const char *key, const char *value)
{
	facts_add(writer->arena, &writer->facts, key, value);
}

static void add_number(struct writer *writer, const char *key, int number)
{
	add(writer, key, lj_spell_number(writer->arena, number));
}

static const char *numbered(struct writer *writer, const char *word, int number)
{
	return text_format(writer->arena, "%s %d", word, number);
}

static const char *pair(struct writer *writer, const char *first, const char *second)
{
	return text_format(writer->arena, "%s %s", first, second);
}

static const char *by_colour(struct writer *writer, struct cards cards)
{
	return text_format(writer->arena, "%d %d %d %d", cards.of[YELLOW], cards.of[GREEN],
			   cards.of[BLUE], cards.of[WHITE]);
}

static void add_list(struct writer *writer, const char *key, struct strings items,
		     const char *separator)
{
	add(writer, key, items.count ? strings_join(writer->arena, items, separator) : "none");
}

static void write_tracks(struct writer *writer, const struct board *board)
{
	static const char *const phases[] = {"action", "crisis", "over"};

	add(writer, "phase", phases[board->phase]);
	if (board->winners)
		add(writer, "winners", lj_spell_seats(writer->arena, board->winners));
	add_number(writer, "day", board->day);
	add_number(writer, "population", board->population);
	add_number(writer, "distance", board->distance);
	add_number(writer, "prep", board->prep);
	add_number(writer, "calibration", board->calibration);
	if (board->boost)
		add(writer, "boost", "yes");
	add(writer, "fighters",
	    text_format(writer->arena, "%d %d %d", board->fighters[0], board->fighters[1],
			board->fighters[2]));
	add_number(writer, "routes", board->routes);
}

static void write_crew(struct writer *writer, const struct board *board)
{
	add_number(writer, "president", board->president);
	add_number(writer, "admiral", board->admiral);
	FOR_EACH_SEAT (seat, board->settings.seats) {
		add(writer, numbered(writer, "at", seat), lj_places[board->at[seat]].word);
		if (lj_cards_count(board->shown[seat]))
			add(writer, numbered(writer, "shown", seat),
			    by_colour(writer, board->shown[seat]));
	}
}

static void write_bans(struct writer *writer, const char *key, const struct bans *bans)
{
	struct strings spelt = {0};

	FOR_EACH (ban, *bans)
		PUSH(writer->arena, spelt, lj_spell_ban(writer->arena, ban));
	add_list(writer, key, spelt, " | ");
}

static void write_rooms(struct writer *writer, const struct board *board)
{
	add(writer, "defence", lj_spell_rooms(writer->arena, &board->defence));
	for (enum place room = 0; room < ROOMS; room++) {
		if (board->destroyed[room])
			add(writer, pair(writer, "destroyed", lj_places[room].word), "yes");
		if (board->swept[room])
			add(writer, pair(writer, "swept", lj_places[room].word),
			    board->swept[room] == SWEEP_FOUND ? "found" : "clear");
	}
	if (board->guard != NOWHERE)
		add(writer, "guard", lj_places[board->guard].word);
	if (board->next_guard != NOWHERE)
		add(writer, "guard-next",
		    pair(writer, lj_places[board->next_guard].word,
			 numbered(writer, "by", board->next_guard_by)));
	write_bans(writer, "bans", &board->bans);
	if (board->bans_change)
		write_bans(writer, "bans-next", &board->next_bans);
}

static void write_count(struct writer *writer, const struct count *count, const char *vote)
{
	add(writer, pair(writer, "outcome", vote), count->passed ? "passed" : "failed");
	FOR_EACH_SEAT (seat, MAX_CREW)
		if (count->played[seat])
			add_number(writer, numbered(writer, pair(writer, "played", vote), seat),
				   count->played[seat]);
	if (count->tallied)
		add(writer, pair(writer, "tally", vote), by_colour(writer, count->tally));
}

static void write_votes(struct writer *writer, const struct board *board)
{
	if (board->crisis)
		add(writer, "crisis", board->crisis->term.word);
	FOR_EACH_SEAT (seat, board->settings.seats) {
		const struct motion *motion = &board->motions[seat];

		if (motion->open)
			add(writer, numbered(writer, "vote", seat),
			    pair(writer,
				 motion->accused ? numbered(writer, "accuse", motion->accused)
						 : "run",
				 lj_spell_two_colours(writer->arena, motion->colours)));
	}
	for (int vote = 0; vote <= board->settings.seats; vote++)
		if (board->counts[vote].held)
			write_count(writer, &board->counts[vote],
				    lj_spell_vote(writer->arena, vote));
}

static void write_routes(struct writer *writer, const struct lj_view *view)
{
	for (int i = 0; i < MAX_ROUTES; i++)
		if (view->routes[i].loader)
			add(writer, numbered(writer, "route", i + 1),
			    pair(writer, lj_spell_jump_card(writer->arena, view->routes[i].card),
				 numbered(writer, "by", view->routes[i].loader)));
	if (view->prefer)
		add_number(writer, "prefer", view->prefer);
}

static void write_holding(struct writer *writer, seat_t seat, const struct holding *holding)
{
	struct strings jump_cards = {0};

	add(writer, numbered(writer, "hand", seat), by_colour(writer, holding->hand));
	add_number(writer, numbered(writer, "handsize", seat), lj_cards_count(holding->hand));
	FOR_EACH (card, holding->jump_cards)
		PUSH(writer->arena, jump_cards, lj_spell_jump_card(writer->arena, *card));
	add_list(writer, numbered(writer, "jumpcards", seat), jump_cards, " ");
	if (holding->sheet.count)
		add_list(writer, numbered(writer, "sheet", seat),
			 lj_sheet_spell(writer->arena, holding->sheet), "; ");
}

static void write_plot(struct writer *writer, const struct lj_view *view)
{
	const struct plot *plot = &view->plot;

	FOR_EACH_SEAT (seat, view->board.settings.seats) {
		bool cyborg = lj_among(plot->cyborgs, seat);

		if (lj_among(view->known_loyalties, seat))
			add(writer, numbered(writer, "loyalty", seat), cyborg ? "cyborg" : "human");
		if (cyborg)
			add_number(writer, numbered(writer, "bombs", seat), plot->bombs_left[seat]);
	}
	for (enum place room = 0; room < ROOMS; room++) {
		struct strings days = {0};

		for (int fuse = 0; fuse <= MAX_FUSE; fuse++)
			for (int bomb = 0; bomb < plot->bombs[room][fuse]; bomb++)
				PUSH(writer->arena, days,
				     lj_spell_number(writer->arena, view->board.day + fuse));
		if (days.count)
			add_list(writer, pair(writer, "bomb", lj_places[room].word), days, " ");
	}
}

static void write_deck(struct writer *writer, const struct deck *deck)
{
	struct strings names = {0};

	FOR_EACH (card, *deck)
		PUSH(writer->arena, names, lj_crises[*card].term.word);
	add_list(writer, "deck", names, " ");
}

static void write_timeline(struct writer *writer, struct timeline timeline)
{
	for (size_t first = 0; first < timeline.count;) {
		struct timeline page = lj_timeline_page(timeline, first);
		struct strings entries = {0};

		FOR_EACH (entry, page)
			PUSH(writer->arena, entries, lj_spell_entry(writer->arena, entry));
		add_list(writer,
			 text_format(writer->arena, "timeline %s %d",
				     lj_places[page.items->room].word, page.items->day),
			 entries, " | ");
		first += page.count;
	}
}

struct facts lj_view_facts(struct arena *arena, const struct lj_view *view)
{
	struct writer writer = {arena};

	write_tracks(&writer, &view->board);
	write_crew(&writer, &view->board);
	write_rooms(&writer, &view->board);
	write_votes(&writer, &view->board);
	write_routes(&writer, view);
	FOR_EACH_SEAT (seat, view->board.settings.seats)
		if (lj_among(view->known_holdings, seat))
			write_holding(&writer, seat, &view->holdings[seat]);
	write_plot(&writer, view);
	if (view->knows_deck)
		write_deck(&writer, &view->deck);
	write_timeline(&writer, view->timeline);
	return writer.facts;
}
