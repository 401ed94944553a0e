#include "referee/check/wording.h"

#include <string.h>

#include "games/lua/orders.h"
#include "i18n/added_phrases.h"
#include "i18n/format.h"
#include "referee/showing.h"
#include "table/commands/commands.h"
#include "table/parse/message.h"

#define QUOTED_LENGTH 70
/* A script that glues values into its strings makes ever new ones. */
#define MOST_TEXTS 2000

static const char *quoted(struct arena *arena, const char *text)
{
	return text_format(
		arena, "“%s”",
		text_shorten(arena, text_slice(arena, text, strcspn(text, "\n")), QUOTED_LENGTH));
}

/* The words that start what a player can ask of the platform. */
static struct strings players_commands(struct arena *arena)
{
	struct strings names = text_words(arena, "also end");

	for (const struct command_spec *const *group = all_commands.groups; *group; group++)
		for (const struct command_spec *spec = *group; spec->name; spec++)
			if ((spec->who & WHO_PLAYER) && !spec->setting)
				PUSH(arena, names, spec->name);
	return names;
}

static const char *missing_value(struct arena *arena, const struct message *words,
				 const char *english)
{
	for (const char *at = english; (at = strchr(at, '{')) && strchr(at, '}'); at++) {
		char *name = text_slice(arena, at + 1, strcspn(at + 1, "}?"));

		*name = g_ascii_tolower(*name);
		if (!message_argument(words, name))
			return name;
	}
	return NULL;
}

static void inspect_own_words(struct trial *trial, const struct message *words, const char *english,
			      const char *place, const char *lines)
{
	struct arena *arena = trial->match.arena;
	struct check *check = trial->check;
	const char *missing = missing_value(arena, words, english);

	if (check->texts.count < MOST_TEXTS && !tally_add(check, "text", words->id))
		PUSH(check->arena, check->texts, text_copy(check->arena, words->id));
	if (!missing || tally_add(check, "gap", place ? place : english))
		return;
	trial_report(
		trial, WEIGHT_FAULT, text_format(arena, "gap %s %s", missing, place ? place : ""),
		place ? place : place_of_text(check, arena, english),
		MESSAGE(arena,
			strstr(english, TYPED_TEXT) ? "checker.typed-in-words" : "checker.no-value",
			ARG_TEXT("words", quoted(arena, english)), ARG_TEXT("name", missing),
			ARG_TEXT("blank", text_format(arena, "{%s}", missing))),
		lines);
}

static void inspect_nested(struct trial *trial, const struct message *words, const char *place,
			   const char *lines)
{
	const char *english = wording_in_id(words->id);

	if (english)
		inspect_own_words(trial, words, english, place, lines);
	FOR_EACH (argument, words->arguments)
		FOR_EACH (inner, argument->list)
			inspect_nested(trial, *inner, place, lines);
}

void inspect_words(struct trial *trial, const struct message *words, const char *place,
		   const char *lines)
{
	struct arena *arena = trial->match.arena;
	struct check *check = trial->check;

	if (!words)
		return;

	const char *english = wording_in_id(words->id), *sentence = NULL;

	if (english && !tally_of(check, "text", words->id))
		sentence = sentence_like_order(arena, check->game->views, players_commands(arena),
					       english);
	if (sentence)
		finding_add_item(check,
				 finding_add(check, WEIGHT_NOTE, "sentences", NULL,
					     MESSAGE(arena, "checker.like-orders")),
				 quoted(arena, sentence));
	inspect_nested(trial, words, place, lines);
}

/* Returns NULL if the platform hands the game just that order. */
static const struct message *misreading(struct trial *trial, seat_t seat, const char *typed,
					const char *order)
{
	struct arena *arena = trial->match.arena;
	const struct script_view *view = state_view(arena, trial_state(trial), seat);
	struct vocabulary vocabulary = {trial->check->game->views,
					.view = (const struct game_view *)view, .seat = seat};
	struct limits limits = {.typed_lines = INT32_MAX, .talk_bytes = INT32_MAX};
	struct parsed_message parsed;
	struct verdict verdict;

	FOR_EACH_SEAT (each, view->position.setup.seats)
		PUSH(arena, vocabulary.nicks, text_format(arena, "nick%d", each));

	const struct message *wrong = message_parse(arena, &all_commands, &vocabulary, WHO_PLAYER,
						    &limits, typed, &parsed);

	if (wrong)
		return MESSAGE(arena, "checker.read-refused", ARG_MESSAGE("reason", wrong));
	if (parsed.commands.count)
		return MESSAGE(arena, "checker.read-as-command",
			       ARG_TEXT("command", parsed.commands.items[0].spec->name));
	if (!parsed.orders.count)
		return MESSAGE(arena, "checker.read-as-chat");
	if (!script_judge(arena, view, parsed.orders, &verdict))
		return MESSAGE(arena, "checker.read-refused",
			       ARG_MESSAGE("reason", verdict.refusal.reason));

	const char *taken = strings_join(arena, verdict.canonical, "; ");

	return text_equal(taken, order)
		       ? NULL
		       : MESSAGE(arena, "checker.read-as-other", ARG_TEXT("order", taken));
}

void inspect_typing(struct trial *trial, seat_t seat, const char *usage, const char *order)
{
	struct arena *arena = trial->match.arena;
	struct check *check = trial->check;

	for (const struct language *language = languages; language->code; language++) {
		const struct language *usual = language_use(language);
		const char *typed = order_words_show(arena, check->game->views->game_id, order);
		const struct message *wrong = misreading(trial, seat, typed, order);

		language_use(usual);
		if (trial_has_failed(trial,
				     MESSAGE(arena, "checker.in-order", ARG_TEXT("order", typed)),
				     text_format(arena, "%d: %s", seat, typed)))
			return;
		if (!wrong)
			continue;
		trial_report(trial, language == ENGLISH ? WEIGHT_FAULT : WEIGHT_NOTE,
			     text_format(arena, "typing %s", usage),
			     place_of_text(check, arena, usage),
			     MESSAGE(arena, "checker.misread", ARG_TEXT("typed", typed),
				     ARG_TEXT("code", language->code), ARG_MESSAGE("how", wrong)),
			     text_format(arena, "show %d", seat));
		return;
	}
}

static void note_missing_translations(struct check *check, const struct language *language)
{
	struct arena *arena = check->arena;

	FOR_EACH (id, check->texts) {
		const char *english = wording_in_id(*id);

		if (!added_phrase_find(language, *id, 0) &&
		    g_regex_match_simple("(^|})[^{]*\\pL", english, 0, 0))
			finding_add_item(check,
					 finding_add(check, WEIGHT_NOTE, language->code, NULL,
						     MESSAGE(arena, "checker.untranslated",
							     ARG_TEXT("code", language->code))),
					 quoted(arena, english));
	}
}

static void take_languages(struct results *results, void *context)
{
	struct check *check = context;
	struct arena *arena = results->arena;

	push_entry(results, "languages");
	machine_call(results->lua, 0, 1);
	TAKE_EACH (results, "languages") {
		const char *code = take_text(at_field(results, "code"), "a language");
		struct strings mismatched = take_texts(at_field(results, "mismatched"), "words");

		tally_add(check, "language", code);
		if (!language_find(code))
			finding_add(check, WEIGHT_NOTE, code, NULL,
				    MESSAGE(arena, "checker.unknown-language",
					    ARG_TEXT("code", code),
					    ARG_TEXT("codes", LANGUAGE_CODES)));
		FOR_EACH (english, mismatched)
			finding_add_item(check,
					 finding_add(check, WEIGHT_NOTE,
						     text_format(arena, "mismatched %s", code),
						     NULL,
						     MESSAGE(arena, "checker.mismatched",
							     ARG_TEXT("code", code))),
					 quoted(arena, *english));
		results_pop(results);
	}
}

void inspect_translations(struct check *check)
{
	struct arena *arena = check->arena;
	const char *ids[] = {check->game->title, check->game->summary, check->game->rulebook};
	struct strings lacking = {0};

	for (size_t i = 0; i < COUNT_OF(ids); i++)
		if (ids[i] && wording_in_id(ids[i]) && !tally_add(check, "text", ids[i]))
			PUSH(arena, check->texts, ids[i]);
	script_run(arena, check->script, (struct script_job){take_languages, check},
		   &(struct game_failure){0});
	for (const struct language *language = ENGLISH + 1; language->code; language++)
		if (tally_of(check, "language", language->code))
			note_missing_translations(check, language);
		else
			PUSH(arena, lacking, language->code);
	if (lacking.count)
		finding_add(check, WEIGHT_NOTE, "languages", NULL,
			    MESSAGE(arena, "checker.no-language",
				    ARG_TEXT("codes", strings_join(arena, lacking, " or "))));
}
