/* Mafia's set-up reader: files as people save them, and what it says of wrong ones. */
#include <glib.h>
#include <sodium.h>

#include "base/assets.h"
#include "games/mafia/mafia.h"
#include "games/mafia/model/terms.h"
#include "i18n/format.h"
#include "referee/match.h"
#include "unit/unit.h"

/* Returns the game master's facts as it starts, or else the refusal. */
static const char *started(struct arena *arena, const char *bytes, size_t size, int seats)
{
	const char *terms = text_format(arena, "mafia players=%d setup=%s", seats,
					option_spell_document(arena, bytes, size));
	struct match_setup match_setup;
	const struct message *wrong =
		match_setup_read(arena, NULL, text_words(arena, terms), &match_setup);

	if (wrong || (wrong = game_check_setup(arena, &mafia, &match_setup.setup)))
		return message_words(arena, wrong, NULL);

	struct match match = match_start(arena, &match_setup, NULL);
	struct facts facts =
		mafia.views->facts(arena, mafia.rules->view(arena, match.state, VIEWER_GM));

	return facts_write(arena, &facts);
}

static const char *replaced(struct arena *arena, const char *text, const char *old, const char *new)
{
	GString *string = g_string_new(text);

	assert_true(g_string_replace(string, old, new, 0) > 0);
	return arena_adopt(arena, g_string_free(string, false), g_free);
}

static void a_setup_reads_the_same_however_it_was_saved(void **state)
{
	struct arena *arena = *state;
	const char *text = option_document(arena, mafia.options, "classic");
	const char *expected = started(arena, text, strlen(text), 7);
	static const char *const changes[][2] = {
		{"\n", "\r\n"},
		{"\n", "\r"},
		{"# Mafia", "\xef\xbb\xbf# Mafia"},
		{"\n", " \n\n\t"},
		{" = ", ": "},
		{" = ", "\xc2\xa0=\t"},
		{"[role ", "[ ROLE: "},
		{"team = Mafia", "Team=MAFIA"},
		{"ends phase = yes", "Ends_Phase = Yes"},
	};
	gsize size;
	char *wide = g_convert(text, -1, "UTF-16", "UTF-8", NULL, &size, NULL);

	assert_non_null(strstr(expected, "cast 1 role = Mobster\n"));
	assert_string_equal(started(arena, arena_adopt(arena, wide, g_free), size, 7), expected);
	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		const char *changed = replaced(arena, text, changes[i][0], changes[i][1]);

		assert_string_equal(started(arena, changed, strlen(changed), 7), expected);
	}
}

static void a_name_matches_in_any_case_and_form(void **state)
{
	assert_string_equal(mf_fold(*state, "ŻÓŁW  Straße"),
			    mf_fold(*state, "z\u0307o\u0301łw STRASSE"));
	assert_string_equal(mf_fold(*state, "ΟΔΌΣ"), mf_fold(*state, "οδός"));
	assert_string_not_equal(mf_fold(*state, "人狼"), mf_fold(*state, "村人"));
	assert_string_not_equal(mf_fold(*state, "-5"), mf_fold(*state, "5"));
}

#define TEAM "[phase Day]\n[team A]\nwins = moderator\n"
#define ROLE TEAM "[role R]\nteam = A\n"
#define BALLOT ROLE "count = rest\n[ballot B]\n"

static void a_wrong_setup_is_refused_with_its_line_and_cause(void **state)
{
	static const struct {
		const char *text;
		int line;
		const char *cause;
	} setups[] = {
		{"title = x\n\n# no more", 3, "without any phase"},
		{"title = caf\xe9\n[phase Day]", 1, "UTF-8"},
		{"[phase Day]\n[rolle R]", 2, "not a heading"},
		{"[phase Day", 1, "not a heading"},
		{"[phase Day]\n[phase DAY]", 2, "twice"},
		{"[phase 12]", 1, "will not do"},
		{"[phase Day]\ntext = one\ntwo", 3, "indent"},
		{"[phase Day]\nperiode = 1d", 2, "text, period"},
		{"[phase Day]\nperiod =\n", 2, "no value"},
		{"[phase Day]\nperiod = 24", 2, "12h"},
		{"order = kill, kill, block, protect\n[phase Day]", 1, "block, protect"},
		{TEAM, 2, "No role has “A”"},
		{TEAM "[role R]\n", 4, "team = "},
		{ROLE "count = 0", 6, "1 per 4"},
		{ROLE "count = 2", 6, "fit no game"},
		{ROLE "count = rest\n[role S]\nteam = A\ncount = rest", 9, "Only one"},
		{ROLE "knows = R S", 6, "commas"},
		{ROLE "[role A]\nteam = A\nknows = A", 8, "“team A”"},
		{ROLE "abilities = fly", 6, "[ability fly]"},
		{ROLE "[ability fly]\ndoes = kill", 6, "No role has “fly”"},
		{BALLOT "[phase Night]", 7, "phase = "},
		{BALLOT "answers = Yes, YES", 8, "twice"},
		{BALLOT "answers = Yes, No\nresult = kill", 9, "has answers"},
		{BALLOT "answers = Yes, No\nresult = end\nif = Maybe", 10, "own answers"},
		{ROLE "like = Cop", 6, "order = natural"},
		{ROLE "count = rest\nabilities = a\n[ability a]\ndoes = swap", 9,
		 "order = natural"},
		{"cast = Goon, 4 Townie\norder = block, protect, investigate, kill", 2, "natural"},
		{"cast = Goon, 4 Town R\n[role R]\nlike = Copp", 3, "[role Copp]"},
		{"cast = Goon, 4 Town R\n[role R]\nlike = R", 3, "[role R]"},
		{"cast = Goon, 4 Town Cop\n[role Cop]\nmodifiers = Lucky", 3, "no modifier"},
		{"cast = Goon, 4 Town Cop\n[ability investigate]\ndoes = swap, kill", 3,
		 "do not go"},
		{"cast = Goon, 4 Townie\n[team Town]\nwins = no threat or", 3, "at most"},
		{"cast = Goon, 4 Townie\nphases = Day", 1, "[phase Night]"},
		{"[variant A]\ncast = Goon, 4 Townie\n[variant B]\ncast = Goon, 5 Townie", 4,
		 "fit no game"},
		{"cast = Goon, 4 Town Witch\nroles = closed", 2, "before dawn"},
		{"cast = Goon, 4 Town Hunter\nroles = closed\non death = team", 2, "last words"},
		{"cast = Goon, 4 Town Lover Universal Backup", 1, "stop being a lover"},
		{"cast = Goon, 4 Town Doctor Jack-of-all-trades", 1, "the ability “protect”"},
		{BALLOT "weights = R", 8, "Mayor 2"},
		{BALLOT "among = non-voters", 8, "nobody to vote for"},
		{BALLOT "voters = R\nends phase = yes", 9, "early end"},
	};

	for (size_t i = 0; i < COUNT_OF(setups); i++) {
		const char *said = started(*state, setups[i].text, strlen(setups[i].text), 5);

		if (!strstr(said, text_format(*state, "line %d.", setups[i].line)) ||
		    !strstr(said, setups[i].cause))
			fail_msg("%s\ngives: %s", setups[i].text, said);
	}
}

static void prose_may_start_with_a_key_that_the_first_release_lacked(void **state)
{
	const char *text =
		"text = Hello.\n  Start: Monday.\n  Talk: freely.\n  Like: ever.\n[phase Day]";

	assert_null(mafia.options->judge_new(*state, text));
	assert_non_null(
		mafia.options->judge_new(*state, replaced(*state, text, "Start", "Rounds")));
}

static void a_closed_cast_has_a_discreet_day_with_no_day_role(void **state)
{
	const char *closed = "cast = Goon, 4 Town Hunter\nroles = closed";
	const char *open = replaced(*state, closed, "closed", "open");

	assert_contains(started(*state, closed, strlen(closed), 5), "discreet = yes\n");
	assert_null(strstr(started(*state, open, strlen(open), 5), "discreet"));
}

static void the_players_must_fit_the_roles(void **state)
{
	const char *classic = option_document(*state, mafia.options, "classic");
	const char *lopsided = replaced(*state, classic, "count = 2", "count = 5");

	assert_non_null(strstr(started(*state, classic, strlen(classic), 8), "is 7, but"));
	assert_non_null(strstr(started(*state, lopsided, strlen(lopsided), 10), "before it began"));
}

static void assert_in_catalogue(struct arena *arena, const char *text)
{
	const struct message *words = mf_words(arena, true, text);

	assert_true(text_starts(words->id, "mafia.shipped."));
	assert_string_equal(message_words(arena, words, NULL), text);
}

/* Otherwise a player would read other words than the file has, or read them untranslated. */
static void the_catalogue_has_each_shipped_text(void **state)
{
	struct arena *arena = *state;

	for (const struct asset *asset = assets; asset->path; asset++) {
		if (!text_starts(asset->path, mafia.options->folder))
			continue;

		const char *text = text_format(arena, "%s\n ", asset->bytes);
		struct strings lines = text_split(arena, replaced(arena, text, "\n ", ""), '\n');

		FOR_EACH (line, lines) {
			if (**line == '[' && !text_starts(*line, "[variant") &&
			    !text_starts(*line, "[ability kill"))
				assert_in_catalogue(
					arena, g_strchomp(g_strdelimit(
						       text_copy(arena, strchr(*line, ' ') + 1),
						       "]", ' ')));
			/* A title with a digit, such as C9, is the same in every language. */
			if (text_starts(*line, "text =") ||
			    (text_starts(*line, "title =") && !strpbrk(*line, "0123456789")) ||
			    text_starts(*line, "question ="))
				assert_in_catalogue(arena, strchr(*line, '=') + 2);
		}
	}
}

/* Games and records of that release have only the name, so these texts must never change. */
static void the_setups_of_the_first_release_are_as_they_were(void **state)
{
	static const struct fact hashes[] = {
		{"ballot", "4781cb1e82dd110339723dec6026df98"},
		{"classic", "b3c95c0cb048873961174318a830ab08"},
		{"werewolf", "0915afaa0d7d3b35abe5f8b852e69625"},
	};

	for (size_t i = 0; i < COUNT_OF(hashes); i++) {
		struct facts stored = {&(struct fact){"setup", hashes[i].key}, 1}, options;
		unsigned char hash[crypto_hash_sha256_BYTES];

		assert_null(options_recall(*state, mafia.options, &stored, &options));

		const char *text = options_document(*state, mafia.options, &options);

		crypto_hash_sha256(hash, (const unsigned char *)text, strlen(text));
		assert_string_equal(text_hex(*state, hash, sizeof hash / 2), hashes[i].value);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_setup_reads_the_same_however_it_was_saved),
		UNIT(a_name_matches_in_any_case_and_form),
		UNIT(a_wrong_setup_is_refused_with_its_line_and_cause),
		UNIT(prose_may_start_with_a_key_that_the_first_release_lacked),
		UNIT(a_closed_cast_has_a_discreet_day_with_no_day_role),
		UNIT(the_players_must_fit_the_roles),
		UNIT(the_catalogue_has_each_shipped_text),
		UNIT(the_setups_of_the_first_release_are_as_they_were),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
