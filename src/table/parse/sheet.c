#include "table/parse/sheet.h"

#include <string.h>

#include "games/kit/orders.h"
#include "table/parse/typed.h"

/* More would bury the reason. */
#define MOST_USAGES 6
#define MOST_FAULTS 5

static bool names_seat(struct arena *arena, const struct vocabulary *vocabulary,
		       const struct game_view *view, const char *orders)
{
	return !text_equal(
		view_mark_seats(arena, vocabulary->views, view, vocabulary->nicks, orders), orders);
}

/* The choice with an order most like this one, among those that start as it does; or NULL. */
static const struct choice *nearest_choice(struct arena *arena, struct menus menus,
					   const char *order)
{
	const char *word = typed_first_word(arena, order);
	const struct choice *nearest = NULL;
	size_t least = SIZE_MAX;

	FOR_EACH (menu, menus) {
		FOR_EACH (choice, menu->choices) {
			struct strings parts = orders_split(arena, choice->example);

			FOR_EACH (part, parts) {
				size_t distance = text_distance(*part, order) + parts.count;

				if (distance < least &&
				    text_equal(typed_first_word(arena, *part), word)) {
					least = distance;
					nearest = choice;
				}
			}
		}
	}
	return nearest;
}

static const struct message *list_usages(struct arena *arena, struct menus menus,
					 const struct message *reason)
{
	struct strings usages = {0};

	FOR_EACH (menu, menus)
		FOR_EACH (choice, menu->choices)
			if (!strings_contain(usages, choice->usage))
				PUSH(arena, usages, choice->usage);
	if (!usages.count || usages.count > MOST_USAGES)
		return reason;
	return MESSAGE(arena, "refusal.open-orders", ARG_MESSAGE("reason", reason),
		       ARG_ORDERS("orders", strings_join(arena, usages, "; ")));
}

/* A hint never picks a player, a place or an answer for the writer: it leaves a blank for that. */
static const struct message *with_hint(struct arena *arena, const struct vocabulary *vocabulary,
				       const struct game_view *view, struct strings orders,
				       size_t faulty, const struct message *reason)
{
	struct strings corrected = {0}, canonical;
	struct refusal refusal;

	FOR_EACH (order, orders)
		PUSH(arena, corrected,
		     (strstr(*order, ": ") && vocabulary->views->names) ||
				     (size_t)(order - orders.items) != faulty
			     ? *order
			     : vocabulary_correct(arena, vocabulary, *order));
	if (faulty >= corrected.count)
		return reason;
	if (!vocabulary->views->amends_sheet &&
	    !names_seat(arena, vocabulary, view, corrected.items[faulty]) &&
	    vocabulary->views->check(arena, view, corrected, &canonical, &refusal))
		return MESSAGE(
			arena, "refusal.nearest", ARG_MESSAGE("reason", reason),
			ARG_ORDERS("order", view_mark_seats(arena, vocabulary->views, view,
							    vocabulary->nicks,
							    strings_join(arena, canonical, "; "))));

	struct menus menus = vocabulary->views->menus(arena, view);
	const struct choice *choice = nearest_choice(arena, menus, corrected.items[faulty]);

	if (!choice)
		return list_usages(arena, menus, reason);
	if (choice->fields.count)
		return MESSAGE(arena, "refusal.form", ARG_MESSAGE("reason", reason),
			       ARG_ORDERS("usage", choice->usage));
	if (names_seat(arena, vocabulary, view, choice->example))
		return reason;
	return MESSAGE(arena, "refusal.nearest", ARG_MESSAGE("reason", reason),
		       ARG_ORDERS("order", choice->example));
}

/* A long sheet may have several faults, and its writer should not have to find them mail by mail.
 */
static const struct message *with_other_faults(struct arena *arena,
					       const struct vocabulary *vocabulary,
					       const struct game_view *view, struct strings orders,
					       struct strings typed, size_t faulty,
					       const struct message *reasons)
{
	struct strings canonical;
	struct refusal refusal;

	if (orders.count < 2)
		return reasons;
	for (size_t named = 1; named < MOST_FAULTS && faulty < orders.count - 1; named++) {
		orders = strings_from(orders, faulty + 1);
		typed = strings_from(typed, faulty + 1);
		if (vocabulary->views->check(arena, view, orders, &canonical, &refusal) ||
		    refusal.order >= orders.count)
			break;
		faulty = refusal.order;
		reasons = MESSAGE(arena, "passed-over.more", ARG_MESSAGE("first", reasons),
				  ARG_MESSAGE("second", typed_refusal(arena, typed.items[faulty],
								      refusal.reason)));
	}
	return MESSAGE(arena, "refusal.none-taken", ARG_MESSAGE("reasons", reasons));
}

const struct message *sheet_judge(struct arena *arena, const struct vocabulary *vocabulary,
				  const struct game_view *view, const struct parsed_message *parsed,
				  struct sheet_change *change)
{
	struct strings standing = view_sheet(arena, vocabulary->views, view), orders = {0},
		       typed = {0};
	struct refusal refusal = {NULL, WHOLE_SHEET};

	*change = (struct sheet_change){0};
	if (vocabulary->views->amends_sheet || strings_contain(standing, EMPTY_SHEET))
		standing.count = 0;
	for (size_t i = 0; i < standing.count && !parsed->replaces_sheet; i++) {
		PUSH(arena, orders, standing.items[i]);
		PUSH(arena, typed, standing.items[i]);
	}
	for (size_t i = 0; i < parsed->orders.count; i++) {
		PUSH(arena, orders, parsed->orders.items[i]);
		PUSH(arena, typed, parsed->typed.items[i]);
	}
	if (vocabulary->views->check(arena, view, orders, &change->orders, &refusal)) {
		FOR_EACH (order, standing)
			if (!strings_contain(change->orders, *order))
				PUSH(arena, change->dropped, *order);
		return NULL;
	}

	const struct message *reason =
		typed_refusal(arena,
			      refusal.order < typed.count ? typed.items[refusal.order]
							  : strings_join(arena, typed, "; "),
			      refusal.reason);

	/* Such a game's refusals have their own hints. */
	if (vocabulary_has_forms(vocabulary))
		return with_other_faults(arena, vocabulary, view, orders, typed, refusal.order,
					 reason);
	return with_hint(arena, vocabulary, view, orders, refusal.order, reason);
}
