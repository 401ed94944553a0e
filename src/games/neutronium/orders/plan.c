#include "games/neutronium/orders/plan.h"

#include "games/kit/briefing.h"

const struct message *nt_attack_note(struct arena *arena, const struct combat *combat)
{
	return MESSAGE(arena, "neutronium.note.attack", ARG_SEGMENT("segment", combat->segment),
		       ARG_NUMBER("attackers", combat->sides[ATTACKER].armies),
		       ARG_NUMBER("defenders", combat->sides[DEFENDER].armies),
		       nt_odds_argument(arena, nt_attack_odds(combat)));
}

const struct nt_board *nt_plan_garrison(const struct nt_plan *plan, segment_t segment)
{
	return nt_armies(plan->start, plan->seat, segment) >
			       nt_armies(&plan->board, plan->seat, segment)
		       ? plan->start
		       : &plan->board;
}

static void carry_out(struct arena *arena, struct nt_plan *plan, const struct nt_order *order)
{
	struct events events = {0};
	struct round round = {arena, &plan->board, .events = &events, .steps = &plan->steps,
			      .supposed = {WINS_ALL}};

	nt_act(&round, plan->seat, order);
	for (int i = 0; i < round.supposed.fought; i++)
		PUSH(arena, plan->notes, nt_attack_note(arena, &round.supposed.combats[i]));
	/* A seat is told privately only of what is skipped. */
	FOR_EACH (event, events)
		if (!audience_is_public(event->audience))
			PUSH(arena, plan->warnings, event->message);
}

static void note_defence(struct arena *arena, struct nt_plan *plan, const struct nt_order *order)
{
	segment_t segment = order->path[0];
	const struct nt_board *board = nt_plan_garrison(plan, segment);
	int defenders = nt_least(order->number, nt_armies(board, plan->seat, segment));

	FOR_EACH_SEAT (rival, defenders ? board->settings.seats : 0) {
		struct combat combat = nt_combat(board, segment, rival, SEGMENT_ROOM, defenders);

		if (rival != plan->seat)
			PUSH_MESSAGE(arena, plan->notes, "neutronium.note.defence",
				     ARG_SEGMENT("segment", segment), ARG_SEAT("seat", rival),
				     nt_odds_argument(arena, ROLLS - nt_attack_odds(&combat)));
	}
}

static void note_counter(struct arena *arena, struct nt_plan *plan, const struct nt_order *order)
{
	segment_t segment = order->path[0], target = order->path[1];
	const struct nt_board *board = nt_plan_garrison(plan, segment);
	const struct nt_order *defence = nt_sheet_find(plan->sheet, DEFEND, segment);
	int committed = nt_least(nt_armies(board, plan->seat, segment),
				 defence ? defence->number : SEGMENT_ROOM);

	if (committed < 2) {
		PUSH_MESSAGE(arena, plan->warnings, "neutronium.warning.counter",
			     ARG_SEGMENT("segment", segment));
	} else if (nt_enemy_armies(board, plan->seat) & REGION_OF(target)) {
		struct combat combat = nt_combat(board, target, plan->seat, committed - 1,
						 board->ground[target].armies);

		PUSH(arena, plan->notes, nt_attack_note(arena, &combat));
	}
}

struct nt_plan *nt_plan(struct arena *arena, const struct nt_board *start, seat_t seat,
			struct nt_sheet sheet)
{
	struct nt_plan *plan = NEW(arena, struct nt_plan);
	const struct nt_order *capture = nt_sheet_find(sheet, CAPTURE, 0);

	*plan = (struct nt_plan){start, seat, sheet, *start};
	if (capture)
		carry_out(arena, plan, capture);
	FOR_EACH (order, sheet)
		if (nt_is_action(order->verb))
			carry_out(arena, plan, order);
	if (plan->notes.count)
		PUSH_MESSAGE(arena, plan->warnings, "neutronium.warning.supposed");
	FOR_EACH (order, sheet) {
		if (order->verb == DEFEND)
			note_defence(arena, plan, order);
		if (order->verb == COUNTER)
			note_counter(arena, plan, order);
	}
	return plan;
}
