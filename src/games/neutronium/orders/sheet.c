#include "games/neutronium/orders/sheet.h"

#include "games/kit/orders.h"

static int subject_of(const struct nt_order *order)
{
	if (order->verb == DEFEND || order->verb == COUNTER)
		return order->path[0];
	return order->verb == OFFER ? order->number : 0;
}

const struct nt_order *nt_sheet_find(struct nt_sheet sheet, enum verb verb, int subject)
{
	FOR_EACH (order, sheet)
		if (order->verb == verb && subject_of(order) == subject)
			return order;
	return NULL;
}

const struct nt_order *nt_sheet_action(struct nt_sheet sheet, int index)
{
	FOR_EACH (order, sheet)
		if (nt_is_action(order->verb) && index-- == 0)
			return order;
	return NULL;
}

/* Returns NULL, or the id of the reason. */
static const char *why_forbidden(const struct nt_board *board, seat_t seat, enum verb verb)
{
	enum race race = board->empires[seat].race;

	if ((verb == CAPTURE || verb == OFFER) && race != TERANO)
		return "neutronium.refuse.not-terano";
	if (verb == ACCEPT && race == TERANO)
		return "neutronium.refuse.terano-accepts";
	if (verb == RESEARCH && race != ASTERS)
		return "neutronium.refuse.not-asters";
	if ((verb == OFFER || verb == ACCEPT) && board->variant != DIPLOMACY)
		return "neutronium.refuse.no-diplomacy";
	return NULL;
}

bool nt_may_order(const struct nt_board *board, seat_t seat, enum verb verb)
{
	return !why_forbidden(board, seat, verb);
}

static const struct message *judge_path(struct arena *arena, const struct nt_board *board,
					seat_t seat, const struct nt_order *order)
{
	for (int i = 0; i < order->length; i++) {
		segment_t segment = order->path[i];
		struct argument name = ARG_TEXT("segment", nt_segment_name(segment));
		region_t open = i ? nt_neighbours(order->path[i - 1]) : WHOLE_MAP;

		if (!(open & REGION_OF(segment)))
			return MESSAGE(arena, "neutronium.refuse.not-adjacent", name,
				       ARG_TEXT("from", nt_segment_name(order->path[i - 1])),
				       ARG_TEXT("neighbours", nt_region_names(arena, open)));
		if (nt_foreign_bases(board, seat) & REGION_OF(segment))
			return MESSAGE(arena, "neutronium.refuse.base", name,
				       ARG_SEAT("seat", board->ground[segment].holder));
		if (order->verb == PORT && !nt_has_deposit(segment))
			return MESSAGE(arena, "neutronium.refuse.no-deposit", name);
	}
	return NULL;
}

static const struct message *judge_order(struct arena *arena, const struct nt_board *board,
					 seat_t seat, const struct nt_order *order,
					 struct nt_sheet earlier)
{
	const char *forbidden = why_forbidden(board, seat, order->verb);

	if (forbidden)
		return MESSAGE(arena, forbidden,
			       ARG_ORDERS("order", nt_order_words[order->verb].word));
	if (order->verb == OFFER && order->number == seat)
		return MESSAGE(arena, "neutronium.refuse.self-offer");
	if (earlier.count && (order->verb == PASS || earlier.items[0].verb == PASS))
		return MESSAGE(arena, "neutronium.refuse.pass");
	if (nt_is_action(order->verb) && nt_sheet_action(earlier, MAX_ACTIONS - 1))
		return MESSAGE(arena, "neutronium.refuse.fourth-action");

	const struct nt_order *rival = nt_sheet_find(earlier, order->verb, subject_of(order));

	if (rival && !nt_is_action(order->verb))
		return MESSAGE(arena, "neutronium.refuse.twice",
			       ARG_ORDERS("order", nt_order_show(arena, rival)));
	return judge_path(arena, board, seat, order);
}

bool nt_sheet_read(struct arena *arena, const struct nt_board *board, viewer_t sender,
		   struct strings orders, struct nt_sheet *sheet, struct refusal *refusal)
{
	*sheet = (struct nt_sheet){0};
	if (board->over)
		return orders_refuse(refusal, MESSAGE(arena, "neutronium.refuse.over"),
				     WHOLE_SHEET);
	if (!viewer_is_seat(sender))
		return orders_refuse(refusal, MESSAGE(arena, "neutronium.refuse.no-seat"),
				     WHOLE_SHEET);
	if (!orders.count)
		return orders_refuse(refusal, MESSAGE(arena, "neutronium.refuse.empty"),
				     WHOLE_SHEET);
	FOR_EACH (text, orders) {
		struct nt_order order;
		const struct message *wrong =
			nt_order_read(arena, board->settings.seats, *text, &order);

		if (wrong || (wrong = judge_order(arena, board, sender, &order, *sheet)))
			return orders_refuse(refusal, wrong, sheet->count);
		PUSH(arena, *sheet, order);
	}
	return true;
}
