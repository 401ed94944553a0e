/* Mafia's library of roles, its casts and its shipped set-ups. */
#include <sodium.h>

#include "games/mafia/mafia.h"
#include "games/mafia/rules/setup/library.h"
#include "games/random_cast.h"
#include "i18n/format.h"
#include "i18n/language.h"
#include "unit/unit.h"

static const char *secrets_of(const struct match *match, seat_t seat)
{
	struct briefing briefing = mafia.views->describe(
		match->arena, (const struct game_view *)mafia_view(match, seat), DEPTH_RECENT);
	struct buffer text = {match->arena};

	FOR_EACH (secret, briefing.secrets)
		buffer_format(&text, "%s\n", message_words(match->arena, *secret, NULL));
	return buffer_text(&text);
}

static void assert_explained(struct arena *arena, const char *entry)
{
	struct match match = mafia_started(
		arena,
		text_format(arena, "mafia players=9 deal=listed cast=Town %s, Goon, 7 Townie",
			    entry));

	for (const struct language *language = languages; language->code; language++) {
		language_use(language);

		const char *text = secrets_of(&match, 1);

		if (strstr(text, CATALOGUE_GAP) || (text_equal(language->code, "ru") &&
						    strpbrk(text, "abcdefghijklmnopqrstuvwxyz")))
			fail_msg("%s", text);
	}
	language_use(ENGLISH);
}

static void every_role_and_modifier_is_explained_in_every_language(void **state)
{
	struct strings roles = library_roles(*state);

	FOR_EACH (role, roles)
		assert_explained(*state, *role);
	for (int modifier = 0; mf_modifiers[modifier]; modifier++)
		assert_explained(*state,
				 text_format(*state, "%s %s", mf_modifiers[modifier],
					     modifier == ACTIVATED ? "Bulletproof" : "Cop"));
	assert_explained(*state, "2-shot Night-3 Macho Cop");

	struct match match = mafia_started(
		*state,
		"mafia players=5 deal=listed cast=Town 2-shot Odd-night Jailkeeper, Goon, 3 Townie");

	assert_contains(
		secrets_of(&match, 1),
		"All the target's actions fail. It stops every kill on the target. It works only in odd rounds. Uses left: 2.");
}

static void a_wrong_cast_is_refused_with_its_cause(void **state)
{
	static const struct fact casts[] = {
		{"Goon, Town Docter, 3 Townie", "nearest role is “Doctor”"},
		{"Goon, Cop, 3 Townie", "needs a team"},
		{"Goon, Town Cop 1-shot, 3 Townie", "must end in a role"},
		{"Goon, Town Cop 3 Townie", "commas"},
		{"1-shot Goon, 4 Townie", "fits none"},
		{"Goon, Town Activated Cop, 3 Townie", "fits none"},
		{"Goon, 5 Townie", "is 6, but"},
		{"3 Goon, 2 Townie", "before it began"},
		{"rest Goon, rest Townie", "Only one"},
		{"Goon, 4 Townie setup=werewolf", "no role can have"},
	};

	for (size_t i = 0; i < COUNT_OF(casts); i++) {
		struct match_setup match_setup;

		assert_null(match_setup_read(
			*state, NULL,
			text_words(*state,
				   text_format(*state, "mafia players=5 cast=%s", casts[i].key)),
			&match_setup));
		assert_contains(message_words(*state,
					      game_check_setup(*state, &mafia, &match_setup.setup),
					      NULL),
				casts[i].value);
	}
}

static struct talk_channels talk_of(const struct match *match, seat_t seat)
{
	return mafia.views->talk_channels(match->arena,
					  (const struct game_view *)mafia_view(match, seat));
}

static void a_hunter_joins_the_dead_only_after_choosing(void **state)
{
	struct match match = mafia_started(
		*state,
		"mafia players=7 deal=listed start=night cast=Goon, Town Vigilante, Town Hunter, 4 Townie");
	struct refusal refusal;

	(void)!match_apply(&match, 1, text_split(*state, "kill 4", ';'), NULL, &refusal);
	(void)!match_apply(&match, 2, text_split(*state, "use 3", ';'), NULL, &refusal);
	match_resolve(&match, NULL);
	assert_true(audience_equal(talk_of(&match, 4).open.audience, AUDIENCE_OF(4)));
	assert_null(talk_of(&match, 4).open.why_closed);
	assert_true(audience_equal(talk_of(&match, 3).open.audience, AUDIENCE_OF(3)));
	assert_null(talk_of(&match, 3).open.name);
	assert_non_null(talk_of(&match, 3).open.why_closed);
	assert_non_null(talk_of(&match, 3).why_no_whispers);
	match_resolve(&match, NULL);
	assert_true(
		audience_equal(talk_of(&match, 4).open.audience, audience_with(AUDIENCE_OF(3), 4)));
	assert_null(talk_of(&match, 3).open.why_closed);
}

static void bots_finish_every_shipped_setup(void **state)
{
	static const char *const games[] = {"c9 players=7",
					    "f11 players=9",
					    "matrix6 players=9",
					    "newd3 players=9",
					    "mountainous players=13",
					    "nightless players=12",
					    "whiteflag players=13",
					    "lovers players=6",
					    "vengeful players=5",
					    "friends-and-enemies players=13",
					    "jungle-republic players=12",
					    "fire-and-ice players=13",
					    "village players=6",
					    "village players=12"};

	(void)state;
	for (size_t i = 0; i < 3 * COUNT_OF(games); i++) {
		struct arena *arena = arena_new();
		struct match match = mafia_started(
			arena, text_format(arena, "mafia setup=%s seed=%zu", games[i / 3], i));

		FOR_EACH_SEAT (seat, match.match_setup.setup.seats)
			assert_null(strstr(secrets_of(&match, seat), CATALOGUE_GAP));
		while (!match_is_over(&match))
			assert_null(match_let_bots_play(&match));
		assert_in_range(mafia_view(&match, VIEWER_GM)->round, 1, 29);
		arena_free(arena);
	}
}

static void the_seed_draws_a_variant_that_nobody_is_shown(void **state)
{
	struct strings drawn = {0};
	const char *shown = NULL;

	for (int seed = 0; seed < 24; seed++) {
		struct match match = mafia_started(
			*state,
			text_format(*state, "mafia players=7 setup=c9 deal=listed seed=%d", seed));
		const struct mf_view *all = mafia_view(&match, VIEWER_GM);
		const char *variant = text_format(*state, "%s %s", all->roles[3], all->roles[4]);
		const char *seen = facts_write(*state, &mafia_view(&match, 7)->facts);

		if (!strings_contain(drawn, variant))
			PUSH(*state, drawn, variant);
		assert_string_equal(seen, shown ? shown : seen);
		assert_contains(seen, "variant = D");
		shown = seen;
	}
	assert_int_equal(drawn.count, 4);
}

/*
 * If this fails for a released version N, keep its text as library-N.txt, raise the rules version,
 * and add a hash. Version 1 was released with no library.
 */
static void each_rules_version_keeps_its_library(void **state)
{
	static const char *const hashes[] = {[2] = "6d1fb250db7e009fb7c2b8ebb359cf3d"};

	assert_int_equal(COUNT_OF(hashes), mafia.rules_version + 1);
	for (int version = 2; version < (int)COUNT_OF(hashes); version++) {
		const char *text = mf_library_text(*state, version);
		unsigned char hash[crypto_hash_sha256_BYTES];

		crypto_hash_sha256(hash, (const unsigned char *)text, strlen(text));
		assert_string_equal(text_hex(*state, hash, sizeof hash / 2), hashes[version]);
	}
}

static const char *dealt(struct arena *arena, const char *cast)
{
	struct match match = mafia_started(
		arena, text_format(arena, "mafia players=7 deal=listed cast=%s", cast));

	return facts_write(arena, &mafia_view(&match, VIEWER_GM)->facts);
}

static void a_cast_is_read_as_people_write_it(void **state)
{
	static const char *const casts[] = {
		"two mafia goons, a town one-shot vig, a town role blocker and three vanilla townies",
		"2x Scum Goon; Town (1 shot) Vigilante; Town RB; Vanilla Townie x3",
		"2 MAFIA GOON + Town 1-Shot Vigilante + Town Role-blocker + 3 Vanilla VT,",
	};
	const char *expected = dealt(
		*state, "2 Mafia Goon, Town 1-shot Vigilante, Town Roleblocker, 3 Vanilla Townie");

	for (size_t i = 0; i < COUNT_OF(casts); i++)
		assert_string_equal(dealt(*state, casts[i]), expected);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(each_rules_version_keeps_its_library),
		UNIT(a_cast_is_read_as_people_write_it),
		UNIT(every_role_and_modifier_is_explained_in_every_language),
		UNIT(a_wrong_cast_is_refused_with_its_cause),
		UNIT(a_hunter_joins_the_dead_only_after_choosing),
		UNIT(bots_finish_every_shipped_setup),
		UNIT(the_seed_draws_a_variant_that_nobody_is_shown),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
