#include "games/lua/declaration.h"

#include <glib.h>
#include <string.h>

#include "games/lua/describe.h"
#include "games/lua/drawing.h"
#include "games/lua/orders.h"
#include "games/lua/rules.h"
#include "i18n/po_file.h"
#include "model/mail_markers.h"
#include "sandbox/key_order.h"

#define HOST_VERSION 1
#define USUAL_SEATS 4
#define LONGEST_KEY 8

struct declaring {
	struct script *script;
	struct added_phrases texts; /* under the edition's scope */
	struct added_phrases words; /* of orders, under its words_scope */
	struct strings own_words, blanks;
};

static struct phase_info phase_info(const struct game_view *view)
{
	const struct position *position = &script_view_of(view)->position;

	return (struct phase_info){position->awaited, position->out};
}

struct asked_team {
	int seats;
	audience_t team;
};

static void take_team(struct results *results, void *into)
{
	struct asked_team *asked = into;

	asked->team = audience_seats(take_audience(results, asked->seats));
}

static audience_t team(const struct game_view *opaque)
{
	const struct script_view *view = script_view_of(opaque);
	struct asked_team asked = {view->position.setup.seats};
	struct arena *arena = arena_new();

	if (viewer_is_seat(view->viewer))
		view_call(arena, view, (struct view_call){"team", take_team, &asked});
	arena_free(arena);
	return audience_is_empty(asked.team) ? asked.team : audience_with(asked.team, view->viewer);
}

static void add_english(struct results *results, struct declaring *declaring, const char *id,
			const char *english)
{
	PUSH(results->arena, declaring->texts, (struct added_phrase){ENGLISH, id, {english}});
}

/* Takes a text for which the platform wants an id. */
static const char *take_id(struct results *results, struct declaring *declaring, const char *usual)
{
	const char *english = take_nothing(results) ? usual : take_text(results, "a text");
	const char *id = english ? script_text_id(results->arena, results->script, english) : NULL;

	if (id)
		add_english(results, declaring, id, english);
	return id;
}

/* Words `id` as `other` is worded, in every language that has that. */
static void add_alias(struct results *results, struct declaring *declaring, const char *id,
		      const char *other)
{
	for (size_t i = 0, count = declaring->texts.count; i < count; i++) {
		struct added_phrase phrase = declaring->texts.items[i];

		if (text_equal(phrase.id, other)) {
			phrase.id = id;
			PUSH(results->arena, declaring->texts, phrase);
		}
	}
}

static void add_order_word(struct results *results, struct declaring *declaring,
			   const char *english, struct added_phrase phrase)
{
	const char *game = results->script->words_scope;

	if (strchr(phrase.forms[0], ' ') || phrase.language == ENGLISH)
		return;
	if (strings_contain(declaring->blanks, english))
		phrase.id = text_format(results->arena, "%s.blank.%s", game,
					text_lower(results->arena, english));
	else if (strings_contain(declaring->own_words, english))
		phrase.id = text_format(results->arena, "%s.word.%s", game, english);
	else
		return;
	PUSH(results->arena, declaring->words, phrase);
}

static void add_words_for_pass(struct results *results, struct declaring *declaring)
{
	struct arena *arena = results->arena;
	const char *id = text_format(arena, "%s.word." EMPTY_SHEET, results->script->words_scope);

	for (const struct language *language = ENGLISH + 1; language->code; language++) {
		const char *ways = phrase_find(language, WAYS_TO_PASS, 1);

		PUSH(arena, declaring->words,
		     (struct added_phrase){language, id, {text_split(arena, ways, ',').items[0]}});
	}
}

static void take_translations(struct results *results, struct declaring *declaring,
			      const struct language *language)
{
	if (take_nothing(results))
		return;
	results_length(results, "a language's words");
	push_ordered_keys(results->lua, -1);
	TAKE_EACH (results, "words") {
		lua_pushvalue(results->lua, -1);

		const char *english = take_text(results, "a key of words");
		struct added_phrase phrase = {
			language, script_text_id(results->arena, results->script, english)};

		if (lua_rawget(results->lua, -3) == LUA_TTABLE) {
			struct strings forms = take_texts(results, "a plural form");

			if (!forms.count || forms.count > MAX_PLURAL_FORMS)
				results_fail(results, "%s needs 1 to 3 forms", english);
			memcpy(phrase.forms, forms.items, forms.count * sizeof *forms.items);
		} else {
			phrase.forms[0] = take_text(results, "a translation");
		}
		PUSH(results->arena, declaring->texts, phrase);
		add_order_word(results, declaring, english, phrase);
	}
	results_pop(results);
}

static void take_option_values(struct results *results, struct declaring *declaring,
			       struct option_spec *spec)
{
	struct arena *arena = results->arena;
	struct strings words = take_texts(at_field(results, "words"), "an option's word");

	if (!words.count) {
		spec->min = take_integer(at_field(results, "from"), "from", INT32_MIN, INT32_MAX);
		spec->max = take_integer(at_field(results, "to"), "to", spec->min, INT32_MAX);
		spec->fallback = text_format(arena, "%d",
					     (int)take_integer(at_field(results, "default"),
							       "default", spec->min, spec->max));
		return;
	}
	spec->kind = OPTION_WORD;
	spec->words = strings_join(arena, words, " ");
	spec->fallback = take_text(at_field(results, "default"), "default");
	if (!strings_contain(words, spec->fallback))
		results_fail(results, "the default of %s must be one of its words", spec->name);
	FOR_EACH (word, words) {
		const char *id = text_format(arena, "%s.%s", spec->help, *word);

		if (!g_regex_match_simple("^[a-z0-9-]+$", *word, G_REGEX_DOLLAR_ENDONLY, 0))
			results_fail(results, "the words of %s must be in small letters",
				     spec->name);
		add_english(results, declaring, id, *word);
		add_alias(results, declaring, id, script_text_id(arena, results->script, *word));
	}
}

static const struct option_spec *take_options(struct results *results, struct declaring *declaring)
{
	struct arena *arena = results->arena;
	LIST_OF(struct option_spec) specs = {0};

	PUSH(arena, specs,
	     (struct option_spec){SCRIPT_OPTION, OPTION_FIXED, results->script->hash,
				  .help = "script.option"});
	TAKE_EACH (results, "options") {
		struct option_spec spec = {
			take_text(at_field(results, "name"), "an option's name")};

		if (!g_regex_match_simple("^[a-z][a-z0-9_-]*$", spec.name, G_REGEX_DOLLAR_ENDONLY,
					  0))
			results_fail(results, "an option's name must be one word in small letters");
		FOR_EACH (earlier, specs)
			if (text_equal(earlier->name, spec.name))
				results_fail(results, "there is already an option %s", spec.name);

		const char *label = take_id(at_field(results, "label"), declaring, spec.name);
		const char *help = take_id(at_field(results, "help"), declaring, NULL);

		spec.help = text_format(arena, "%s.option.%s", results->script->scope, spec.name);
		add_alias(results, declaring, spec.help, help ? help : label);
		add_alias(results, declaring, text_format(arena, "%s.label", spec.help), label);
		take_option_values(results, declaring, &spec);
		PUSH(arena, specs, spec);
		results_pop(results);
	}
	PUSH(arena, specs, (struct option_spec){0});
	return specs.items;
}

static void take_seat_names(struct results *results, struct declaring *declaring)
{
	struct script *script = declaring->script;
	struct strings names = take_texts(results, "a seat's name"), ids = {0};

	if (names.count && names.count != (size_t)script->game.max_seats)
		results_fail(results, "seat_names needs a name for each of %d seats",
			     script->game.max_seats);
	FOR_EACH_SEAT (seat, script->game.max_seats) {
		const char *name = names.count ? names.items[seat - 1] : NULL;

		PUSH(script->arena, script->sides,
		     name ? g_strdelimit(text_lower(script->arena, name), " ", '-')
			  : text_format(script->arena, "seat-%d", seat));
		if (name) {
			PUSH(script->arena, ids, script_text_id(script->arena, script, name));
			add_english(results, declaring, ids.items[seat - 1], name);
		}
	}
	script->game.seat_names = ids.items;
}

static struct showing take_showing(struct results *results)
{
	const char *key = take_text(at_field(results, "key"), "a key of shown");
	struct showing showing = {text_words(results->arena, key),
				  .is_function = take_flag(at_field(results, "is_function"))};

	if (!showing.key.count || showing.key.count > LONGEST_KEY)
		results_fail(results, "a key of shown has 1 to %d words", LONGEST_KEY);
	at_field(results, "audience");
	for (size_t i = 1; i < showing.key.count && lua_type(results->lua, -1) == LUA_TSTRING; i++)
		if (is_blank(showing.key.items[i]) &&
		    text_equal(showing.key.items[i], lua_tostring(results->lua, -1)))
			showing.seat_word = i;
	if (showing.is_function || showing.seat_word)
		results_pop(results);
	else
		showing.audience = take_audience(results, MOST_SCRIPT_SEATS);
	results_pop(results);
	return showing;
}

static const struct order_word *take_order_words(struct results *results)
{
	LIST_OF(struct order_word) words = {0};

	TAKE_EACH (results, "orders") {
		struct order_word word = {take_text(at_field(results, "word"), "a word")};

		word.stands_alone = take_flag(at_field(results, "stands_alone"));
		word.takes_text = take_flag(at_field(results, "takes_text"));
		PUSH(results->arena, words, word);
		results_pop(results);
	}
	if (!results->script->views.in_turns)
		PUSH(results->arena, words, (struct order_word){EMPTY_SHEET, .stands_alone = true});
	PUSH(results->arena, words, (struct order_word){0});
	return words.items;
}

static bool has(struct results *results, const char *field)
{
	return take_flag(at_field(results, field));
}

/* The script's own table is on top. */
static void read_fields(struct results *results, struct declaring *declaring)
{
	struct script *script = declaring->script;
	struct game *game = &script->game;

	at_field(results, "words");
	for (const struct language *language = languages; language->code; language++)
		take_translations(at_field(results, language->code), declaring, language);
	results_pop(results);
	game->title = take_id(at_field(results, "title"), declaring, game->id);
	game->summary = take_id(at_field(results, "summary"), declaring, NULL);
	game->rulebook = take_id(at_field(results, "rules"), declaring, NULL);
	game->options = take_options(at_field(results, "options"), declaring);
	if (!take_nothing(at_field(results, "settings")))
		game->usual_settings = take_text(results, "settings");
	take_seat_names(at_field(results, "seat_names"), declaring);
	script->primer = take_words_list(at_field(results, "primer"), "the primer");
	if (!script->primer.count) {
		if (game->summary)
			PUSH_MESSAGE(script->arena, script->primer, game->summary);
		PUSH_MESSAGE(script->arena, script->primer,
			     has(results, "turns") ? "script.primer.in-turns"
						   : "script.primer.at-once");
	}
	game->summary = game->summary ? game->summary : "script.summary";
	script->has_awaited = has(results, "awaited");
	script->has_bot = has(results, "bot");
	script->has_describe = has(results, "describe");
	script->has_secrets = has(results, "secrets");
	script->views = (struct game_views){
		.game_id = script->words_scope,
		.in_turns = has(results, "turns"),
		.amends_sheet = !has(results, "turns"),
		.facts = script_view_facts,
		.read = script_view_read,
		.check = script_check,
		.phase_info = phase_info,
		.moves = has(results, "turns") ? script_moves : NULL,
		.sheet = has(results, "turns") ? NULL : script_sheet,
		.is_sheet_complete = has(results, "complete") ? script_is_sheet_complete : NULL,
		.menus = script_menus,
		.describe = script_describe,
		.draw = has(results, "draw") ? script_draw : NULL,
		.follow_clicks = has(results, "draw") ? script_follow_clicks : NULL,
		.team = has(results, "team") ? team : NULL,
		.bot = script_bot,
	};
}

static void read_summary(struct results *results, void *context)
{
	struct declaring *declaring = context;
	struct script *script = declaring->script;
	struct game *game = &script->game;
	struct game_views *views = &script->views;

	push_entry(results, "declaration");
	machine_call(results->lua, 0, 1);
	at_field(results, "players");
	game->min_seats = (int)take_integer(at_item(results, 1), "players", 1, MOST_SCRIPT_SEATS);
	game->max_seats = (int)take_integer(at_item(results, 2), "players", game->min_seats,
					    MOST_SCRIPT_SEATS);
	game->demo_seats = CLAMP(USUAL_SEATS, game->min_seats, game->max_seats);
	results_pop(results);
	declaring->own_words = take_texts(at_field(results, "own_words"), "a word");
	declaring->blanks = take_texts(at_field(results, "blanks"), "a blank's name");
	read_fields(at_field(results, "game"), declaring);
	results_pop(results);
	views->order_words = take_order_words(at_field(results, "order_words"));
	views->vocabulary = strings_join(script->arena, declaring->own_words, " ");
	script->usages = take_words_list(at_field(results, "usages"), "a label");
	views->names_seats = has(results, "names_seats");
	views->forms = take_order_forms(at_field(results, "forms"));
	if (!views->in_turns)
		add_words_for_pass(results, declaring);
	at_field(results, "shown");
	TAKE_EACH (results, "shown") {
		struct showing showing = take_showing(results);

		PUSH(script->arena, script->shown, showing);
		/* Nothing says which of its orders would give a seat's secret away. */
		if (!audience_is_public(showing.audience))
			views->telling_words = views->vocabulary;
	}
}

/* Only the rulebook keeps its line breaks. */
static void make_texts_harmless(struct script *script, struct added_phrases phrases)
{
	FOR_EACH (phrase, phrases)
		for (size_t i = 0; i < MAX_PLURAL_FORMS && phrase->forms[i]; i++)
			phrase->forms[i] = text_equal(phrase->id, script->game.rulebook)
						   ? marks_scrub(script->arena, phrase->forms[i])
						   : script_line(script->arena, phrase->forms[i]);
}

const struct message *declaration_read(struct arena *arena, struct script *script)
{
	struct declaring declaring = {script};
	struct game_failure failure;

	if (!script_run(script->arena, script, (struct script_job){read_summary, &declaring},
			&failure))
		return message_from_store(arena,
					  message_write(arena, game_failure_words(arena, failure)));
	script->game.rules_version = HOST_VERSION;
	script->game.rules = &script_rules;
	script->game.views = &script->views;
	make_texts_harmless(script, declaring.texts);
	make_texts_harmless(script, declaring.words);
	phrases_add(script->arena, script->scope, declaring.texts);
	phrases_add(script->arena, script->words_scope, declaring.words);
	return NULL;
}
