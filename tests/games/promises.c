#include "games/promises.h"

#include "base/catalogue.h"
#include "unit/unit.h"

static const char *const command_words =
	"help rules games new join watch timezone language alias stop wait ready status history "
	"say tell team gm away back resign rekey pin also end yes invite bot start master facts "
	"advance extend deadline pause resume nudge replace announce set unset rollback finish";

const struct game_view *view_at(const struct stop *stop, viewer_t viewer)
{
	return stop->game->rules->view(stop->arena, stop->state, viewer);
}

seat_t any_seat(const struct stop *stop)
{
	return 1 + (seat_t)stream_below(stop->whim, stop->setup->seats);
}

void assert_well_worded(const struct stop *stop, const char *text)
{
	struct strings commands = text_words(stop->arena, command_words);

	if (strstr(text, CATALOGUE_GAP))
		fail_msg("a gap in: %.200s", strstr(text, CATALOGUE_GAP));
	for (const char *at = text; *at; at += strspn(at, ".!?\n ")) {
		const char *word = text_lower(stop->arena,
					      text_slice(stop->arena, at, strcspn(at, " ,:.!?\n")));

		if (order_word_find(stop->game->views, word) || strings_contain(commands, word))
			fail_msg("this begins like an order: %.80s", at);
		at += strcspn(at, *at == '[' ? "\n" : ".!?\n");
	}
}

static void assert_in_vocabulary(const struct stop *stop, viewer_t sender, struct strings orders)
{
	struct strings vocabulary = text_words(stop->arena, stop->game->views->vocabulary);
	struct strings names = view_names(stop->arena, stop->game->views, view_at(stop, sender));

	FOR_EACH (name, names)
		PUSH(stop->arena, vocabulary, *name);
	FOR_EACH (order, orders) {
		const char *text = strstr(*order, ": ");
		struct strings words = text_words(
				       stop->arena,
				       text ? text_slice(stop->arena, *order, text - *order)
					    : *order),
			       rest = strings_from(words, 1);

		assert_true(order_word_find(stop->game->views, words.items[0]) ||
			    (stop->game->views->is_bare_order &&
			     stop->game->views->is_bare_order(*order)));
		FOR_EACH (word, rest)
			if (!strpbrk(*word, "0123456789") && !strings_contain(vocabulary, *word))
				fail_msg("\"%s\" is not in the vocabulary", *word);
	}
}

bool is_taken(const struct stop *stop, struct game_state **scratch, seat_t seat,
	      struct strings orders)
{
	struct arena *arena = stop->arena;
	const struct game_views *views = stop->game->views;
	struct strings canonical, again;
	struct refusal refusal, second;
	bool taken = views->check(arena, view_at(stop, seat), orders, &canonical, &refusal);

	enum outcome outcome = try_orders(stop, *scratch, seat, orders, &second);

	assert_int_equal(outcome != ORDERS_REFUSED, taken);
	if (!taken) {
		assert_true(refusal.order < orders.count || refusal.order == WHOLE_SHEET);
		assert_well_worded(stop, message_words(arena, refusal.reason, NULL));
		assert_string_equal(refusal.reason->id, second.reason->id);
		return false;
	}

	const char *spelt = strings_join(arena, canonical, ";");

	assert_in_vocabulary(stop, seat, canonical);
	if (views->in_turns || views->amends_sheet || outcome == ORDERS_ENDED_PHASE)
		*scratch = copy_state(stop, stop->state);
	else
		assert_string_equal(
			strings_join(
				arena,
				views->sheet(arena, stop->game->rules->view(arena, *scratch, seat)),
				";"),
			spelt);
	assert_true(views->check(arena, view_at(stop, seat), canonical, &again, &refusal));
	assert_string_equal(strings_join(arena, again, ";"), spelt);
	return true;
}
