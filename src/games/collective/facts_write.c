#include "games/collective/notation.h"
#include "games/collective/view.h"

static void add_number(struct arena *arena, struct facts *facts, const char *key, int number)
{
	facts_add(arena, facts, key, text_format(arena, "%d", number));
}

static const char *unit_value(struct arena *arena, const struct unit *unit)
{
	struct buffer value = {arena};

	if (unit->owner)
		buffer_format(&value, "%d ", unit->owner);
	buffer_add(&value, cc_kinds[unit->kind].word);
	if (unit->power)
		buffer_add(&value, " power");
	if (unit->paralysed)
		buffer_format(&value, " paralysed %d", unit->paralysed);
	if (unit->trapped)
		buffer_add(&value, " trapped");
	if (unit->life)
		buffer_format(&value, " life %d", unit->life);
	return buffer_text(&value);
}

static void add_network(struct arena *arena, struct facts *facts, const struct board *board,
			viewer_t viewer, seat_t seat)
{
	const struct network *network = &board->networks[seat];

	add_number(arena, facts, text_format(arena, "moves %d", seat), network->moves);
	if (network->last.verb)
		facts_add(arena, facts, text_format(arena, "last %d", seat),
			  cc_spell(arena, &network->last));
	if (network->fallen) {
		facts_add(arena, facts, text_format(arena, "fallen %d", seat), "yes");
		return;
	}
	for (enum kind kind = cc_knows_secrets(board, viewer, seat) ? MOTHERSHIP : SHIP;
	     kind < RESERVE_KINDS; kind++)
		add_number(arena, facts,
			   text_format(arena, "reserve %d %s", seat, cc_kinds[kind].word),
			   kind == SHIP ? cc_ships_in_reserve(board, seat)
					: network->reserve[kind]);
	if (network->has_trap)
		facts_add(arena, facts, text_format(arena, "trap %d", seat),
			  cc_spell_cell(arena, network->trap));
}

struct facts cc_write_facts(struct arena *arena, const struct board *board, viewer_t viewer)
{
	struct facts facts = {0};

	facts_add(arena, &facts, "phase", cc_is_over(board) ? "over" : "play");
	add_number(arena, &facts, "first", board->first);
	add_number(arena, &facts, "round", board->round);
	if (!cc_is_over(board))
		add_number(arena, &facts, "turn", board->turn);
	else if (board->winner)
		add_number(arena, &facts, "winners", board->winner);
	else
		facts_add(arena, &facts, "winners", "none");
	FOR_EACH_UNIT (unit, board)
		facts_add(arena, &facts,
			  text_format(arena, "unit %s %d", cc_spell_cell(arena, unit->cell),
				      cc_level(board, unit)),
			  unit_value(arena, unit));
	for (int i = 0; i < board->marker_count; i++)
		facts_add(arena, &facts,
			  text_format(arena, "marker %s", cc_spell_cell(arena, board->markers[i])),
			  "yes");
	FOR_EACH_SEAT (seat, board->settings.seats)
		add_network(arena, &facts, board, viewer, seat);
	return facts;
}
