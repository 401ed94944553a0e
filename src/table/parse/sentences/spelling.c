#include "table/parse/sentences/spelling.h"

#include <string.h>

#include "games/kit/orders.h"

/* Longer lists are written by programs, and each change costs a check of the whole. */
#define MOST_MENDED 8

struct strings orders_if_legal(struct arena *arena, const struct vocabulary *vocabulary,
			       struct strings orders, bool adds)
{
	const struct game_views *views = vocabulary->views;
	struct strings whole = {0}, canonical = {0};
	struct refusal refusal;

	if (adds && !views->amends_sheet) {
		struct strings standing = view_sheet(arena, views, vocabulary->view);

		FOR_EACH (order, standing)
			if (!text_equal(*order, EMPTY_SHEET))
				PUSH(arena, whole, *order);
	}
	FOR_EACH (order, orders)
		PUSH(arena, whole, *order);
	if (orders.count && views->check(arena, vocabulary->view, whole, &canonical, &refusal))
		return canonical;
	return (struct strings){0};
}

/* The word order may be turned so that the last arguments come first. */
static const char *spell(struct arena *arena, const char *opening,
			 const struct order_arguments *arguments, size_t first)
{
	struct buffer order = {arena};
	size_t count = arguments->list.count;

	buffer_add(&order, opening);
	for (size_t i = 0; i < count; i++)
		buffer_format(&order, "%s%s", order.length ? " " : "",
			      arguments->list.items[(first + i) % count].words);
	return buffer_text(&order);
}

static struct openings every_opening(struct arena *arena, const struct vocabulary *vocabulary)
{
	const struct game_views *views = vocabulary->views;
	struct order_aliases aliases = views->aliases ? views->aliases(arena, vocabulary->view)
						      : (struct order_aliases){0};
	struct openings openings = {0};

	for (const struct order_word *word = views->order_words; word->word; word++)
		if (word->giver == GIVER_SEAT && !word->stands_alone)
			PUSH(arena, openings, (struct opening){word->word});
	FOR_EACH (alias, aliases)
		PUSH(arena, openings, (struct opening){alias->opening});
	if (views->is_bare_order)
		PUSH(arena, openings, (struct opening){""});
	return openings;
}

struct spelt_order mention_spell(struct arena *arena, const struct vocabulary *vocabulary,
				 const struct mention *mention)
{
	struct spelt_order spelt = {mention->exact, mention->force, mention};
	const struct order_arguments *arguments = &mention->arguments;
	struct openings openings = mention->openings;
	struct strings meanings = {0};
	bool is_loose = false;

	if (mention->exact || mention->force == FORCE_UNCLEAR)
		return spelt;
	if (openings.count) {
		spelt.order = spell(arena, openings.items[0].words, arguments, 0);
		is_loose = openings.items[0].is_loose;
	} else if (arguments->list.items[0].sort != SORT_NUMBER ||
		   vocabulary->views->amends_sheet) {
		openings = every_opening(arena, vocabulary);
	}
	FOR_EACH (opening, openings) {
		if (mention->openings.count == 1 || (meanings.count && opening->is_loose))
			break;

		const char *order = spell(arena, opening->words, arguments, 0);
		struct strings legal =
			orders_if_legal(arena, vocabulary, (struct strings){&order, 1}, false);

		if (!legal.count || strings_contain(meanings, legal.items[0]))
			continue;
		if (!meanings.count) {
			spelt.order = order;
			is_loose = opening->is_loose;
		}
		PUSH(arena, meanings, legal.items[0]);
	}
	if (meanings.count > 1 && !mention->openings.count)
		spelt.order = NULL;
	if ((is_loose || meanings.count > 1) && spelt.force == FORCE_CERTAIN)
		spelt.force = FORCE_LIKELY;
	return spelt;
}

/* Other ways to spell an order, each perhaps several with ";" between. */
static struct strings variants_of(struct arena *arena, const struct vocabulary *vocabulary,
				  const struct spelt_order *spelt, struct menus menus)
{
	const struct mention *mention = spelt->mention;
	const struct order_arguments *arguments = &mention->arguments;
	size_t count = arguments->list.count;
	struct strings variants = {0};

	if (!mention->openings.count)
		return variants;

	const struct opening *opening = mention->openings.items;

	/* "give 2 blue to Bo" */
	if (count > 1 && arguments->list.items[count - 1].sort != arguments->list.items[0].sort)
		PUSH(arena, variants, spell(arena, opening->words, arguments, count - 1));
	/* "calibrate with 2 blue" */
	if (count == 2 && !mention->is_plain && arguments->list.items[0].sort == SORT_NUMBER &&
	    arguments->list.items[1].sort == SORT_WORD && !vocabulary->views->amends_sheet)
		PUSH(arena, variants,
		     text_format(arena, "%s %s", opening->words, arguments->list.items[0].words));
	/* "scout e2 to e4" */
	if (vocabulary->views->is_bare_order)
		PUSH(arena, variants, spell(arena, "", arguments, 0));
	/* "unvote Bo, vote Cy" from one who had no vote on Bo */
	if (opening->stands_alone && count && arguments->list.items[0].sort == SORT_SEAT)
		PUSH(arena, variants, opening->words);
	/* "I'll shoot" leaves out the way to the armory, and "shoot in the armory" has it last. */
	FOR_EACH (menu, menus) {
		FOR_EACH (choice, menu->choices) {
			const char *last = strrchr(choice->opening, ';');
			struct strings words = text_words(arena, last ? last + 1 : choice->opening);

			if (words.count && (last ? !mention->is_plain : words.count > 1) &&
			    text_equal(words.items[0], opening->words))
				PUSH(arena, variants,
				     count == 1 && strstr(choice->opening,
							  text_format(
								  arena, " %s;",
								  arguments->list.items[0].words))
					     ? choice->opening
					     : spell(arena, choice->opening, arguments, 0));
		}
	}
	return variants;
}

bool orders_mend(struct arena *arena, const struct vocabulary *vocabulary,
		 struct spelt_orders orders, bool adds, struct strings *mended)
{
	struct strings found = {0};

	if (orders.count > MOST_MENDED)
		return false;

	struct menus menus = vocabulary->views->menus(arena, vocabulary->view);

	FOR_EACH (changed, orders) {
		struct strings variants = variants_of(arena, vocabulary, changed, menus);

		FOR_EACH (variant, variants) {
			struct strings parts = orders_split(arena, *variant), tried = {0};

			FOR_EACH (order, orders)
				for (size_t i = 0; i < (order == changed ? parts.count : 1); i++)
					PUSH(arena, tried,
					     order == changed ? parts.items[i] : order->order);

			struct strings legal = orders_if_legal(arena, vocabulary, tried, adds);

			if (legal.count &&
			    !strings_contain(found, strings_join(arena, legal, ";"))) {
				PUSH(arena, found, strings_join(arena, legal, ";"));
				*mended = tried;
			}
		}
	}
	return found.count == 1;
}
