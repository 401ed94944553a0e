#include "unit.h"

#include <pthread.h>

#include "i18n/format.h"
#include "i18n/order_words.h"
#include "i18n/time_text.h"
#include "table/commands/commands.h"

static const char *days_in(struct arena *arena, int n)
{
	return message_words(arena, MESSAGE(arena, "duration.days", ARG_NUMBER("n", n)), NULL);
}

static const char *weeks_in(struct arena *arena, const char *code, const int counts[6])
{
	const struct language *previous = language_use(language_find(code));
	struct strings all = {0};

	for (int i = 0; i < 6; i++)
		PUSH(arena, all,
		     message_words(arena,
				   MESSAGE(arena, "duration.weeks", ARG_NUMBER("n", counts[i])),
				   NULL));
	language_use(previous);
	return strings_join(arena, all, ", ");
}

static void each_language_has_its_own_plurals(void **state)
{
	static const int counts[] = {1, 2, 5, 12, 21, 22};

	assert_string_equal(weeks_in(*state, "ru", counts),
			    "1 неделя, 2 недели, 5 недель, 12 недель, 21 неделя, 22 недели");
	assert_string_equal(
		weeks_in(*state, "pl", counts),
		"1 tydzień, 2 tygodnie, 5 tygodni, 12 tygodni, 21 tygodni, 22 tygodnie");
	assert_string_equal(weeks_in(*state, "en", counts),
			    "1 week, 2 weeks, 5 weeks, 12 weeks, 21 weeks, 22 weeks");
}

static void dates_and_commands_are_worded(void **state)
{
	language_use(language_find("ru"));
	assert_string_equal(time_words(*state, 1814468400, "Europe/Moscow"),
			    "чт, 1 июля 2027, 22:00 MSK");
	assert_string_equal(order_words_show(*state, NULL, "F bot - swe"), "F bot - swe");
	assert_string_equal(order_words_show(*state, NULL, "join NAME as NICK"),
			    "вступить НАЗВАНИЕ как НИК");
	language_use(language_find("pl"));
	assert_string_equal(time_words(*state, 1814468400, NULL), "czw., 1 lipca 2027, 19:00 UTC");
	language_use(ENGLISH);
}

static void diacritics_fold_away(void **state)
{
	assert_string_equal(text_fold(*state, "ZAŻÓŁĆ gęślą jaźń"), "zazolc gesla jazn");
	assert_string_equal(text_fold(*state, "Ещё z\xcc\x87"), "еще z");
}

static void a_browser_gets_its_best_language(void **state)
{
	static const char *const cases[][2] = {{"pl-PL,pl;q=0.9,en;q=0.8", "pl"},
					       {"de, en;q=0.5, RU;q=0.7", "ru"},
					       {"en-GB, ru", "en"},
					       {"ru;q=0, fr", NULL},
					       {"\xff;q=,,", NULL},
					       {NULL, NULL}};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_ptr_equal(language_preferred(*state, cases[i][0]),
				 language_find(cases[i][1]));
}

struct speaker {
	const char *code, *expected;
	pthread_barrier_t *all_chosen;
	int slips;
};

static void *speak(void *context)
{
	struct speaker *speaker = context;
	struct arena *arena = arena_new();

	language_use(language_find(speaker->code));
	pthread_barrier_wait(speaker->all_chosen);
	for (int i = 0; i < 1000; i++)
		speaker->slips += !text_equal(days_in(arena, 5), speaker->expected);
	arena_free(arena);
	return NULL;
}

static void threads_keep_their_languages(void **state)
{
	pthread_barrier_t barrier;
	struct speaker speakers[] = {
		{"en", "5 days", &barrier}, {"ru", "5 дней", &barrier}, {"pl", "5 dni", &barrier}};
	pthread_t threads[COUNT_OF(speakers)];

	(void)state;
	pthread_barrier_init(&barrier, NULL, COUNT_OF(speakers));
	for (size_t i = 0; i < COUNT_OF(speakers); i++)
		assert_int_equal(pthread_create(&threads[i], NULL, speak, &speakers[i]), 0);
	for (size_t i = 0; i < COUNT_OF(speakers); i++) {
		pthread_join(threads[i], NULL);
		assert_int_equal(speakers[i].slips, 0);
	}
	pthread_barrier_destroy(&barrier);
}

/* The parser knows a command's name from the catalogue. */
static void every_command_is_in_the_catalogue(void **state)
{
	size_t commands = 0;

	(void)state;
	for (const struct command_spec *const *group = all_commands.groups; *group; group++)
		for (const struct command_spec *spec = *group; spec->name; spec++, commands++)
			assert_true(is_platform_word(spec->name));
	assert_true(commands > 40);
	assert_false(is_platform_word("hello"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(threads_keep_their_languages),     UNIT(each_language_has_its_own_plurals),
		UNIT(dates_and_commands_are_worded),    UNIT(diacritics_fold_away),
		UNIT(a_browser_gets_its_best_language), UNIT(every_command_is_in_the_catalogue),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
