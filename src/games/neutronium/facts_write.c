/* A view as facts. */
#include "games/neutronium/view.h"

const char *const nt_step_words[STEP_KINDS] = {"moved", "won", "lost", "shared"};

struct writer {
	struct arena *arena;
	struct facts facts;
};

static void put(struct writer *writer, const char *word, const char *subject, const char *value)
{
	facts_add(writer->arena, &writer->facts,
		  subject ? text_format(writer->arena, "%s %s", word, subject) : word, value);
}

static const char *numeral(const struct writer *writer, int number)
{
	return text_format(writer->arena, "%d", number);
}

static void put_winners(struct writer *writer, const struct board *board)
{
	struct strings seats = {0};

	FOR_EACH_SEAT (seat, board->settings.seats)
		if (board->winners & AUDIENCE_OF(seat))
			PUSH(writer->arena, seats, numeral(writer, seat));
	put(writer, "winners", NULL,
	    seats.count ? strings_join(writer->arena, seats, " ") : "none");
}

static void put_empire(struct writer *writer, const char *seat, const struct empire *empire)
{
	put(writer, "race", seat, nt_races[empire->race].word);
	put(writer, "home", seat, numeral(writer, empire->home));
	put(writer, "nn", seat, numeral(writer, empire->nn));
	put(writer, "paradox", seat, numeral(writer, empire->paradox));
	put(writer, "points", seat, numeral(writer, empire->points));
	put(writer, "total", seat, numeral(writer, empire->total));
	if (empire->tech)
		put(writer, "tech", seat, numeral(writer, empire->tech));
}

static void put_ground(struct writer *writer, const char *name, const struct ground *ground)
{
	if (ground->holder)
		put(writer, "segment", name,
		    text_format(writer->arena, "%d %d", ground->holder, ground->armies));
	if (ground->port)
		put(writer, "port", name, "yes");
	if (ground->partner)
		put(writer, "shared", name, numeral(writer, ground->partner));
}

static void put_chronicle(struct writer *writer, const struct chronicle *chronicle)
{
	struct arena *arena = writer->arena;
	int number = 0;

	for (int universe = 1; universe <= LAST_UNIVERSE; universe++) {
		FOR_EACH_SEAT (seat, MAX_PLAYERS) {
			const struct result *result = &chronicle->results[universe][seat];

			if (result->known)
				put(writer, "result", text_format(arena, "%d %d", universe, seat),
				    text_format(arena, "%d %d", result->nn, result->points));
		}
	}
	for (const struct step *step = chronicle->last_round.items;
	     number < chronicle->last_round.count; step++)
		put(writer, "step", numeral(writer, ++number),
		    text_format(arena, "%d %s %s %s", step->seat, nt_segment_name(step->from),
				nt_segment_name(step->to), nt_step_words[step->kind]));
}

static void put_secrets(struct writer *writer, const struct nt_view *view)
{
	struct arena *arena = writer->arena;
	struct strings faces = {0};

	FOR_EACH_SEAT (seat, view->board.settings.seats)
		if (view->sheets[seat].count)
			put(writer, "sheet", numeral(writer, seat),
			    strings_join(arena, nt_sheet_spell(arena, view->sheets[seat]), "; "));
	FOR_EACH (face, view->dice)
		PUSH(arena, faces, numeral(writer, *face));
	if (faces.count)
		put(writer, "dice", NULL, strings_join(arena, faces, " "));
}

struct facts nt_view_facts(struct arena *arena, const struct nt_view *view)
{
	const struct board *board = &view->board;
	struct writer writer = {arena};

	put(&writer, "phase", NULL, board->over ? "over" : "orders");
	if (board->over)
		put_winners(&writer, board);
	put(&writer, "universe", NULL, numeral(&writer, board->universe));
	put(&writer, "round", NULL, numeral(&writer, board->round));
	put(&writer, "first", NULL, numeral(&writer, board->first));
	if (board->variant)
		put(&writer, "variant", NULL, nt_variants[board->variant].word);
	FOR_EACH_SEAT (seat, board->settings.seats)
		put_empire(&writer, numeral(&writer, seat), &board->empires[seat]);
	FOR_EACH_SEGMENT (segment, WHOLE_MAP)
		put_ground(&writer, nt_segment_name(segment), &board->ground[segment]);
	put_chronicle(&writer, &view->chronicle);
	put_secrets(&writer, view);
	return writer.facts;
}
