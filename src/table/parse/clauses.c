#include "table/parse/clauses.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"
#include "model/mail_markers.h"
#include "table/parse/sentences/spelling.h"
#include "table/parse/talk/plain_words.h"
#include "table/parse/talk/ranking_line.h"
#include "table/parse/translate.h"
#include "table/parse/typed.h"

/* Longer than any order, and bounds the work of guessing at typos. */
#define LONGEST_ORDER 400
/* Room for a list of all the seats of a large game. */
#define LONGEST_UNWRAPPED 5000
#define WORDS_IN_A_JOIN 4

/* Whether what stands before a colon is an order that takes free text. */
static bool opens_free_text(const struct reader_state *state, const char *head)
{
	struct arena *arena = state->arena;

	if (vocabulary_has_forms(state->vocabulary))
		return stretch_whole(arena, state->vocabulary,
				     text_shorten(arena, head, LONGEST_ORDER), true);

	struct strings even = orders_split(arena, text_shorten(arena, head, LONGEST_ORDER));
	struct strings words = text_words(
		arena,
		even.count ? translate_to_english(arena, state->vocabulary, even.items[0]) : "");

	words = strings_from(words, words.count && text_equal(words.items[0], "also"));

	const struct order_word *word =
		words.count ? vocabulary_order_word(state->vocabulary, words.items[0]) : NULL;

	return word && word->takes_text &&
	       (words.count == 1 || vocabulary_knows(arena, state->vocabulary, words.items[1]) ||
		!is_everyday_word(arena, words.items[1]));
}

/* How much of a clause is "join NAME as NICK", if a ranking follows; or else all of it. */
static size_t length_before_ranking(const struct reader_state *state, const char *clause,
				    size_t length)
{
	struct arena *arena = state->arena;
	const char *typed = text_slice(arena, clause, length), *rest = typed;

	for (int word = 0; word < WORDS_IN_A_JOIN; word++)
		rest = typed_after_word(rest);
	if (!*rest || !text_equal(translate_to_english(arena, state->vocabulary,
						       typed_first_word(arena, typed)),
				  "join"))
		return length;

	return ranking_after_opening(arena, (struct seat_spellings){0}, rest)
		       ? (size_t)(rest - typed)
		       : length;
}

struct clauses clauses_of_line(const struct reader_state *state, const char *line)
{
	struct arena *arena = state->arena;
	struct clauses clauses = {0};

	for (const char *at = orders_skip_bullet(line); *at; at += *at == ';') {
		size_t head = strcspn(at, ";:");
		bool has_text =
			at[head] == ':' && opens_free_text(state, text_slice(arena, at, head));
		size_t length =
			has_text ? head : length_before_ranking(state, at, strcspn(at, ";"));
		const char *typed = text_trim(arena, text_slice(arena, at, length));
		struct strings even =
			orders_split(arena, text_shorten(arena, typed, LONGEST_ORDER));
		const char *english =
			even.count ? translate_to_english(arena, state->vocabulary, even.items[0])
				   : NULL;

		if (english)
			PUSH(arena, clauses,
			     (struct clause){typed, at, english, text_words(arena, english),
					     text_words(arena, typed),
					     has_text ? at + head + 1 : NULL,
					     at > line && at[-1] == '*'});
		at += has_text ? strlen(at) : length;
	}
	return clauses;
}

bool clause_has_shape(const struct command_spec *spec, const struct clause *clause)
{
	return clause->words.count > spec->min_words && clause->words.count - 1 <= spec->max_words;
}

bool clause_is_exclaimed(const struct clause *clause)
{
	return text_ends(clause->typed, "!") || text_ends(clause->typed, ":");
}

bool word_names_seat(const struct reader_state *state, const char *word)
{
	return vocabulary_seat(state->arena, state->vocabulary,
			       text_slice(state->arena, word, strcspn(word, ":")));
}

bool word_leads_to_seat(struct arena *arena, const char *word)
{
	const char *folded = text_fold(arena, word);

	return word_is_in_any_language(arena, "talk.words.seat", folded) ||
	       word_is_in_any_language(arena, "draft.words.unsigned", folded);
}

bool clause_aims_at_seat(const struct reader_state *state, const struct clause *clause)
{
	struct strings words = strings_from(clause->words, 1);

	FOR_EACH (word, words) {
		if (word_names_seat(state, *word))
			return true;
		if (!word_leads_to_seat(state->arena, *word))
			break;
	}
	return false;
}

static bool follows_join(const struct reader_state *state)
{
	if (state->parsed)
		FOR_EACH (command, state->parsed->commands)
			if (text_equal(command->spec->name, "join"))
				return true;
	return false;
}

const char *clause_ranking(const struct reader_state *state, const struct clause *clause)
{
	const struct vocabulary *vocabulary = state->vocabulary;

	if (follows_join(state))
		return ranking_after_opening(state->arena, (struct seat_spellings){0},
					     clause->typed);
	return vocabulary->is_lobby && vocabulary->seat_spellings.count
		       ? ranking_after_opening(state->arena, vocabulary->seat_spellings,
					       clause->typed)
		       : NULL;
}

const struct command_spec *clause_command(const struct reader_state *state,
					  const struct clause *clause)
{
	const struct command_spec *claimant =
		command_claiming(state->arena, state->commands, clause->typed, state->who);

	if (claimant)
		return claimant;

	const char *verb = typed_first_word(state->arena, clause->even);
	const struct command_spec *spec = command_find(state->commands, verb, state->who);
	const char *second = clause->words.count > 1 ? clause->words.items[1] : "";
	bool chatty = is_everyday_word(state->arena, second) && !word_names_seat(state, second);

	if (clause_ranking(state, clause))
		return command_find(state->commands, "prefer", state->who);
	if (!spec || spec->claims || (spec->traits & RANKS_SEATS) ||
	    text_ends(clause->typed_words.items[0], ","))
		return NULL;
	/* A list may start with any name, and its command may end in a colon. */
	if ((spec->traits & TAKES_LIST) && !text_ends(clause->even, "?") &&
	    (clause->words.count == 1 || strchr(clause->onward, '@')))
		return spec;
	if (spec->traits & TAKES_ORDERS)
		return word_names_seat(state, second) || (!chatty && text_ends(second, ":")) ? spec
											     : NULL;
	if (spec->traits & TAKES_TEXT)
		return (spec->traits & TAKES_SEAT) && chatty ? NULL : spec;
	if (chatty || text_ends(clause->even, "?") || !text_equal(verb, clause->words.items[0]) ||
	    (spec->is_meant && !spec->is_meant(clause->words)))
		return NULL;
	/* "Stop!" and "Watch Ann" are about the game in hand, and these commands are not. */
	if ((spec->who & WHO_OUTSIDER) && spec->max_words &&
	    (word_names_seat(state, second) ||
	     (state->vocabulary->views &&
	      vocabulary_reserves(state->arena, state->vocabulary, second))))
		return NULL;
	if ((spec->traits & NEEDS_YES) && clause_is_exclaimed(clause))
		return NULL;
	return spec->max_words || clause->words.count == 1 ? spec : NULL;
}

bool clauses_give_seat_orders(const struct reader_state *state, struct clauses clauses)
{
	FOR_EACH (clause, clauses) {
		const struct command_spec *spec = clause_command(state, clause);

		if (spec && (spec->traits & TAKES_ORDERS))
			return true;
	}
	return false;
}

size_t lines_unwrap_claimed(const struct reader_state *state, struct strings lines)
{
	if (g_utf8_strlen(lines.items[0], -1) < SHORTEST_WRAPPED)
		return 0;

	struct clauses clauses = clauses_of_line(state, lines.items[0]);
	struct strings later = strings_from(lines, 1);
	size_t taken = 0;

	if (!clauses.count || !command_claiming(state->arena, state->commands,
						clauses.items[clauses.count - 1].typed, state->who))
		return 0;
	FOR_EACH (line, later) {
		bool is_wrapped_too = g_utf8_strlen(*line, -1) >= SHORTEST_WRAPPED;

		clauses = clauses_of_line(state, *line);
		if (!clauses.count || clause_command(state, clauses.items) ||
		    clause_is_order(state, clauses.items))
			break;
		lines.items[0] = text_format(state->arena, "%s %s", lines.items[0], *line);
		*line = "";
		taken++;
		if (!is_wrapped_too || strlen(lines.items[0]) > LONGEST_UNWRAPPED)
			break;
	}
	return taken;
}

const char *clause_after_also(const struct clause *clause)
{
	if (!text_starts(clause->even, "also ") && !text_starts(clause->even, "also: "))
		return NULL;
	return strchr(clause->even, ' ') + 1;
}

static const struct stretch *first_listed(const struct reader_state *state,
					  const struct clause *clause)
{
	const char *typed =
		clause_after_also(clause) ? typed_after_word(clause->typed) : clause->typed;

	return stretch_listed(state->arena, state->vocabulary,
			      text_shorten(state->arena, typed, MAX_QUOTED));
}

bool clause_is_order(const struct reader_state *state, const struct clause *clause)
{
	const char *added = clause_after_also(clause);

	if (vocabulary_has_forms(state->vocabulary) && !clause->text) {
		const struct stretch *listed = first_listed(state, clause);

		return listed && !text_starts(clause->typed, NOT_AN_ORDER) &&
		       !text_ends(clause->even, "?") &&
		       (listed->sort != STRETCH_HINT || !state->vocabulary->view);
	}
	return clause->text ||
	       vocabulary_is_order(state->arena, state->vocabulary, added ? added : clause->even,
				   clause_is_exclaimed(clause));
}

const char *clause_order(const struct reader_state *state, const struct clause *clause)
{
	struct arena *arena = state->arena;
	const char *added = clause_after_also(clause);
	const char *order =
		vocabulary_has_forms(state->vocabulary)
			? stretch_whole(arena, state->vocabulary,
					text_shorten(arena, clause->typed, LONGEST_ORDER),
					clause->text)
			: NULL;

	if (!order)
		order = vocabulary_number_seats(arena, state->vocabulary,
						added ? added : clause->even);
	return clause->text ? orders_add_text(arena, order, marks_scrub(arena, clause->text))
			    : order;
}

/* Whether it is one order in the game's own words, be it legal or not. */
static bool is_in_notation(const struct reader_state *state, const char *order)
{
	const struct vocabulary *vocabulary = state->vocabulary;
	struct strings words = text_words(state->arena, order), rest = strings_from(words, 1);

	FOR_EACH (word, rest)
		if (strpbrk(*word, "0123456789")
			    ? (*word)[strspn(*word, "abcdefghijklmnopqrstuvwxyz0123456789-")] !=
				      '\0'
			    : !vocabulary_knows(state->arena, vocabulary, *word) ||
				      vocabulary_order_word(vocabulary, *word))
			return false;
	return vocabulary_order_word(vocabulary, words.items[0]);
}

bool clause_is_exact(const struct reader_state *state, const struct clause *clause)
{
	if (vocabulary_has_forms(state->vocabulary))
		return clause_is_order(state, clause);

	const char *order = clause_order(state, clause);

	return clause->text || is_in_notation(state, order) ||
	       (state->vocabulary->view &&
		orders_if_legal(state->arena, state->vocabulary, (struct strings){&order, 1}, false)
			.count);
}

struct passage clause_passage(const struct reader_state *state, const struct clause *clause,
			      size_t line)
{
	struct arena *arena = state->arena;
	struct passage passage = {clause->is_starred ? text_format(arena, "*%s", clause->typed)
						     : clause->typed,
				  line};

	/* Forms find the orders within a passage later, since it may have several. */
	if (!state->vocabulary->view ||
	    (vocabulary_has_forms(state->vocabulary) && !clause->text) ||
	    !clause_is_order(state, clause))
		return passage;
	passage.order = clause_order(state, clause);
	passage.adds = clause_after_also(clause);
	passage.is_exact = clause_is_exact(state, clause);
	return passage;
}
