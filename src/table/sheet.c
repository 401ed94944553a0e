#include "table/sheet.h"

#include <string.h>

#include "games/orders.h"
#include "table/phases.h"

/* An example that starts another way is only offered when none starts as the order did. */
#define OTHER_WORD_PENALTY 1000

static const char *nearest_example(struct arena *arena, const struct lexicon *lexicon,
				   const struct game_view *view, const char *order)
{
	struct menus menus = lexicon->views->menus(arena, view);
	const char *word = reading_first_word(arena, order), *nearest = NULL;
	size_t least = SIZE_MAX;

	FOR_EACH (menu, menus) {
		FOR_EACH (choice, menu->choices) {
			struct strings parts = orders_split(arena, choice->example);

			FOR_EACH (part, parts) {
				size_t distance = text_distance(*part, order) + parts.count;

				if (!text_equal(reading_first_word(arena, *part), word))
					distance += OTHER_WORD_PENALTY;
				if (distance < least) {
					least = distance;
					nearest = choice->example;
				}
			}
		}
	}
	return nearest;
}

static const char *nearest_legal(struct arena *arena, const struct lexicon *lexicon,
				 const struct game_view *view, struct strings orders, size_t faulty)
{
	struct strings corrected = {0}, canonical;
	struct refusal refusal;

	FOR_EACH (order, orders)
		PUSH(arena, corrected,
		     strstr(*order, ": ") && lexicon->views->names
			     ? *order
			     : lexicon_correct(arena, lexicon, *order));
	if (lexicon->views->check(arena, view, corrected, &canonical, &refusal))
		return strings_join(arena, canonical, "; ");
	if (faulty >= corrected.count)
		return NULL;
	return nearest_example(arena, lexicon, view, corrected.items[faulty]);
}

const struct message *sheet_judge(struct arena *arena, const struct lexicon *lexicon,
				  const struct game_view *view, const struct reading *reading,
				  struct sheet_change *change)
{
	struct strings standing = view_sheet(arena, lexicon->views, view), orders = {0},
		       typed = {0};
	struct refusal refusal = {NULL, WHOLE_SHEET};

	*change = (struct sheet_change){0};
	if (lexicon->views->amends_sheet || strings_contain(standing, EMPTY_SHEET))
		standing.count = 0;
	for (size_t i = 0; i < standing.count && !reading->replaces_sheet; i++) {
		PUSH(arena, orders, standing.items[i]);
		PUSH(arena, typed, standing.items[i]);
	}
	for (size_t i = 0; i < reading->orders.count; i++) {
		PUSH(arena, orders, reading->orders.items[i]);
		PUSH(arena, typed, reading->typed.items[i]);
	}
	if (lexicon->views->check(arena, view, orders, &change->orders, &refusal)) {
		FOR_EACH (order, standing)
			if (!strings_contain(change->orders, *order))
				PUSH(arena, change->dropped, *order);
		return NULL;
	}

	const char *nearest = nearest_legal(arena, lexicon, view, orders, refusal.order);
	const struct message *reason =
		reading_refusal(arena,
				refusal.order < typed.count ? typed.items[refusal.order]
							    : strings_join(arena, typed, "; "),
				refusal.reason);

	if (!nearest)
		return reason;
	return MESSAGE(arena, "refusal.nearest", ARG_MESSAGE("reason", reason),
		       ARG_ORDERS("order", nearest));
}
