#include "games/vorcept/duel.h"

const char *const vc_stage_words[OVER + 1] = {"setup", "play", "over"};

const char *const vc_ending_words[ENDINGS] = {
	[WON_BY_CAPTURE] = "capture",       [WON_BY_PYLON] = "pylon",
	[WON_BY_DEADLINE] = "deadline",     [WON_BY_RESIGNATION] = "resignation",
	[DRAWN_BY_CAPTURE] = "both",        [DRAWN_BY_QUIET] = "quiet",
	[DRAWN_BY_STALEMATE] = "stalemate", [DRAWN_BY_NO_ROOM] = "room",
	[DRAWN_BY_AGREEMENT] = "agreement",
};

static const char *numeral(struct arena *arena, int number)
{
	static const char *const digits[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};

	return number < 10 ? digits[number] : text_format(arena, "%d", number);
}

static const char *piece_text(struct arena *arena, seat_t seat, enum kind kind)
{
	return text_format(arena, "%d %s", seat, vc_kinds[kind].word);
}

static void add_progress(struct arena *arena, struct facts *facts, const struct duel *duel)
{
	const struct position *position = &duel->position;

	facts_add(arena, facts, "phase", vc_stage_words[position->stage]);
	facts_add(arena, facts, "round", numeral(arena, duel->round));
	if (position->stage == OVER) {
		facts_add(arena, facts, "winners",
			  position->winner ? numeral(arena, position->winner) : "none");
		if (position->ending)
			facts_add(arena, facts, "ending", vc_ending_words[position->ending]);
		return;
	}
	facts_add(arena, facts, "turn", numeral(arena, position->turn));
	facts_add(arena, facts, "actions", numeral(arena, position->actions_left));
	facts_add(arena, facts, "quiet", numeral(arena, position->quiet));
	if (position->acted)
		facts_add(arena, facts, "acted", vc_cell_name(arena, position->acted));
	if (position->summoned)
		facts_add(arena, facts, "summoned", "yes");
	if (duel->offer)
		facts_add(arena, facts, "offer", numeral(arena, duel->offer));
}

static void add_cell(struct arena *arena, struct facts *facts, const char *what, cell_t cell,
		     const char *value)
{
	facts_add(arena, facts, text_format(arena, "%s %s", what, vc_cell_name(arena, cell)),
		  value);
}

static void add_board(struct arena *arena, struct facts *facts, const struct position *position)
{
	if (position->pylon)
		facts_add(arena, facts, "pylon", vc_cell_name(arena, position->pylon));
	FOR_EACH_CELL (cell, position) {
		struct square square = position->at[cell];

		if (square.ground == HOLE || square.ground == BLOCKED)
			add_cell(arena, facts, square.ground == HOLE ? "hole" : "block", cell,
				 "yes");
		if (square.seat)
			add_cell(arena, facts, "piece", cell,
				 piece_text(arena, square.seat, square.kind));
	}
	FOR_EACH_SEAT (seat, 2)
		FOR_EACH_RESERVE (kind, position)
			facts_add(arena, facts,
				  text_format(arena, "reserve %d %s", seat, vc_kinds[kind].word),
				  numeral(arena, position->reserve[seat][kind]));
}

/*
 * "SEAT ORDER"; then "/ CELL" for where an ability left its target; then "/ CELL SEAT KIND" for
 * each piece that was removed.
 */
static const char *played_text(struct arena *arena, const struct played *played)
{
	struct buffer text = {arena};

	buffer_format(&text, "%d %s", played->seat, vc_action_text(arena, played->action));
	if (played->landing)
		buffer_format(&text, " / %s", vc_cell_name(arena, played->landing));
	FOR_EACH (loss, played->losses)
		buffer_format(&text, " / %s %s", vc_cell_name(arena, loss->cell),
			      piece_text(arena, loss->seat, loss->kind));
	return buffer_text(&text);
}

struct facts vc_write_duel(struct arena *arena, const struct duel *duel)
{
	static const char *const recent_keys[MAX_RECENT] = {"recent 1", "recent 2", "recent 3"};
	struct facts facts = {0};

	add_progress(arena, &facts, duel);
	add_board(arena, &facts, &duel->position);
	for (size_t i = 0; i < duel->recent.count && i < MAX_RECENT; i++)
		facts_add(arena, &facts, recent_keys[i],
			  played_text(arena, &duel->recent.items[i]));
	return facts;
}
