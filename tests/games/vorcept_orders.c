/* How Vorcept's orders may be spelt, and how they are refused. */
#include "games/kit/orders.h"
#include "games/vorcept_match.h"
#include "i18n/format.h"
#include "unit/unit.h"

/* The canonical orders, or the refusal in words. */
static const char *answer_to(const struct match *match, const char *typed)
{
	struct arena *arena = match->arena;
	struct strings canonical;
	struct refusal refusal;

	if (match->match_setup.game->views->check(arena,
						  view_of(arena, match, position_of(match)->turn),
						  orders_split(arena, typed), &canonical, &refusal))
		return strings_join(arena, canonical, "; ");
	return message_words(arena, refusal.reason, NULL);
}

static struct match opened(struct arena *arena)
{
	struct match match = match_on("vorcept", 1);
	const char *const opening[] = {"host c1", "host i9", "drone d2; block b1",
				       "i9-h9; drone i9"};

	arena_adopt(arena, match.arena, (void (*)(void *))arena_free);
	for (size_t i = 0; i < COUNT_OF(opening); i++)
		send_orders(&match, opening[i]);
	return match;
}

static void orders_may_be_spelt_loosely(void **state)
{
	struct match match = opened(*state);
	const char *const spellings[] = {
		"d2-d4; drone d2", "d2 - d4; drone d2", "d2d4; drone d2",    "D2–D4, Drone D2.",
		"d2 d4 drone d2",  "d2->d4;drone d2",   "d2 → d4, drone d2",
	};

	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		assert_string_equal(answer_to(&match, spellings[i]), "d2-d4; drone d2");
		assert_true(vc_is_bare_order(orders_split(*state, spellings[i]).items[0]));
	}
	assert_string_equal(answer_to(&match, "offer draw, d2-d4"), "d2-d4; offer draw");
	assert_true(vc_is_bare_order("d2-4"));
	assert_false(vc_is_bare_order("d2 was a mistake"));
	assert_false(vc_is_bare_order("e-mail me"));
}

static void a_refusal_names_the_rule_and_what_is_legal(void **state)
{
	struct match match = opened(*state);
	const char *const answers[][2] = {
		{"d2-d5", "The Drone moves 2 cells at most, and d5 is further. "
			  "From d2 you can go to b2, c2, d1, d3, d4, e2, e3, f2, f4."},
		{"scout e2",
		 "A summons goes next to your Host, and e2 is not. You can use c2, d1."},
		{"d2-d4; d4-d5",
		 "the one on d4 has just acted or been summoned. You can act from c1. "
		 "You can summon: Drone, Scout, Vector, block."},
		{"d2-d9", "The board has no cell d9."},
		{"d2-d3-d4", "That is not an order."},
		{"accept", "That order is spelt “accept draw”."},
	};

	for (size_t i = 0; i < COUNT_OF(answers); i++)
		assert_contains(answer_to(&match, answers[i][0]), answers[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(orders_may_be_spelt_loosely),
		UNIT(a_refusal_names_the_rule_and_what_is_legal),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
