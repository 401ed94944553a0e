#include "games/promises.h"

#include "i18n/format.h"
#include "referee/showing.h"
#include "unit/unit.h"

static const char *const command_words =
	"help rules games new join watch timezone language alias stop wait ready status history "
	"say tell team gm away back resign rekey pin also end yes invite bot start master facts "
	"advance extend deadline pause resume nudge replace announce set unset rollback finish";

const struct game_view *view_at(const struct played_position *position, viewer_t viewer)
{
	return position->game->rules->view(position->arena, position->state, viewer);
}

seat_t any_seat(const struct played_position *position)
{
	return 1 + (seat_t)stream_below(position->bot_random, position->setup->seats);
}

void assert_well_worded(const struct played_position *position, const char *text)
{
	const char *like_order =
		sentence_like_order(position->arena, position->game->views,
				    text_words(position->arena, command_words), text);

	if (strstr(text, CATALOGUE_GAP))
		fail_msg("a gap in: %.200s", strstr(text, CATALOGUE_GAP));
	if (like_order)
		fail_msg("this begins like an order: %.80s", like_order);
}

static void assert_in_vocabulary(const struct played_position *position, viewer_t sender,
				 struct strings orders)
{
	struct strings vocabulary = text_words(position->arena, position->game->views->vocabulary);
	struct strings names =
		view_names(position->arena, position->game->views, view_at(position, sender));

	FOR_EACH (name, names)
		PUSH(position->arena, vocabulary, *name);
	FOR_EACH (order, orders) {
		const char *text = strstr(*order, ": ");
		struct strings words = text_words(
				       position->arena,
				       text ? text_slice(position->arena, *order, text - *order)
					    : *order),
			       rest = strings_from(words, 1);

		/* An adjudicated game's orders are never typed, and spoken.c tries those with
		 * forms. */
		assert_true(position->game->views->is_adjudicated || position->game->views->forms ||
			    order_word_find(position->game->views, words.items[0]) ||
			    (position->game->views->is_bare_order &&
			     position->game->views->is_bare_order(*order)));
		FOR_EACH (word, rest)
			if (!strpbrk(*word, "0123456789") && !strings_contain(vocabulary, *word))
				fail_msg("\"%s\" is not in the vocabulary", *word);
	}
}

bool is_taken(const struct played_position *position, struct game_state **scratch, seat_t seat,
	      struct strings orders)
{
	struct arena *arena = position->arena;
	const struct game_views *views = position->game->views;
	struct strings canonical, again;
	struct refusal refusal, second;
	bool taken = views->check(arena, view_at(position, seat), orders, &canonical, &refusal);

	enum outcome outcome = try_orders(position, *scratch, seat, orders, &second);

	assert_int_equal(outcome != ORDERS_REFUSED, taken);
	if (!taken) {
		assert_true(refusal.order < orders.count || refusal.order == WHOLE_SHEET);
		assert_well_worded(position, message_words(arena, refusal.reason, NULL));
		assert_string_equal(refusal.reason->id, second.reason->id);
		return false;
	}

	const char *spelt = strings_join(arena, canonical, ";");

	assert_in_vocabulary(position, seat, canonical);
	if (views->in_turns || views->amends_sheet || views->is_adjudicated ||
	    outcome == ORDERS_ENDED_PHASE)
		*scratch = copy_state(position, position->state);
	else
		assert_string_equal(
			strings_join(arena,
				     views->sheet(arena, position->game->rules->view(
								 arena, *scratch, seat)),
				     ";"),
			spelt);
	assert_true(views->check(arena, view_at(position, seat), canonical, &again, &refusal));
	assert_string_equal(strings_join(arena, again, ";"), spelt);
	return true;
}
