#include "table/parse/talk_text.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"
#include "model/mail_markers.h"
#include "table/parse/sentences/spelling.h"
#include "table/parse/translate.h"
#include "table/parse/typed.h"

/* However it is punctuated or mistyped, what was meant for a few must not go out to more. */
static bool opens_private_talk(const struct reader_state *state, const struct clause *clause)
{
	const char *verb = typed_first_word(state->arena, clause->even);

	if (clause->words.count < 2)
		return false;
	return is_near_command(state->arena, verb, "gm", g_utf8_strlen(verb, -1) > 3) ||
	       is_near_command(state->arena, verb, "team", 1) ||
	       (is_near_command(state->arena, verb, "tell", 1) &&
		clause_aims_at_seat(state, clause));
}

/* "Kill Bo" is no order of this player's, but gives as much away. */
static bool aims_at_seat(const struct reader_state *state, const struct clause *clause)
{
	const struct vocabulary *vocabulary = state->vocabulary;
	const char *verb = typed_first_word(state->arena, clause->even);

	return vocabulary->views && clause->words.count == 2 &&
	       word_names_seat(state, clause->words.items[1]) && !clause_is_exclaimed(clause) &&
	       !vocabulary_order_word(vocabulary, verb) &&
	       (order_word_find(vocabulary->views, verb) ||
		strings_contain(vocabulary->names, verb));
}

/* "A mun - bur", from a writer who has no such army, is a proposal to the one who has. */
static bool is_anothers_order(const struct reader_state *state, const struct clause *clause)
{
	const struct vocabulary *vocabulary = state->vocabulary;

	if (!vocabulary->view || !vocabulary_has_forms(vocabulary) || clause->text)
		return false;

	struct stretches stretches =
		stretches_find(&(struct matcher){state->arena, vocabulary},
			       text_shorten(state->arena, clause->typed, MAX_QUOTED));

	FOR_EACH (stretch, stretches)
		if (stretch->is_listed &&
		    (stretch->sort != STRETCH_ORDER || stretch->corrections.count ||
		     orders_if_legal(state->arena, vocabulary, (struct strings){&stretch->order, 1},
				     false)
			     .count))
			return false;
	return true;
}

static bool is_out_of_place_in_talk(const struct reader_state *state, const struct clause *clause)
{
	const struct command_spec *spec = clause_command(state, clause);

	return (clause_is_order(state, clause) && !is_anothers_order(state, clause)) ||
	       opens_private_talk(state, clause) || aims_at_seat(state, clause) ||
	       (spec && clause_has_shape(spec, clause));
}

/* A public order may stand in what is said to all, and may count there. */
static bool is_out_of_place_in_public(const struct reader_state *state, const struct clause *clause)
{
	return is_out_of_place_in_talk(state, clause) &&
	       !(clause_is_order(state, clause) &&
		 order_is_public(state->arena, state->vocabulary,
				 vocabulary_correct(state->arena, state->vocabulary,
						    clause_order(state, clause))));
}

/* What follows the `say` of "say team: ..." or "say to Bo: ...", but not of "say Team work!". */
static bool addresses_a_few(const struct reader_state *state, const struct clause *clause)
{
	struct arena *arena = state->arena;
	const char *verb = typed_first_word(arena, clause->even);
	const char *second = clause->words.count > 1 ? clause->words.items[1] : "";

	if (text_equal(verb, "team") || text_equal(verb, "gm"))
		return text_ends(clause->words.items[0], ":") ||
		       !text_equal(verb, typed_first_word(arena, clause->typed));
	if (text_equal(verb, "to") || word_is_listed(arena, "chat.prepositions", verb))
		return text_ends(second, ":") && word_names_seat(state, second);
	return text_equal(verb, "tell") && clause_aims_at_seat(state, clause);
}

/* Returns the first clause that `fits`, as typed, or NULL. Some write a language they never set. */
static const char *find_in_any_language(const struct reader_state *state, const char *line,
					bool (*fits)(const struct reader_state *,
						     const struct clause *))
{
	const struct language *own = language_in_use();
	const char *found = NULL;

	for (const struct language *language = languages; language->code; language++) {
		if (language == ENGLISH && own != ENGLISH)
			continue;
		language_use(language);

		struct clauses clauses = clauses_of_line(state, line);

		FOR_EACH (clause, clauses)
			if (!found && fits(state, clause))
				found = clause->typed;
	}
	language_use(own);
	return found;
}

const struct message *read_talk(const struct reader_state *state, struct command *command,
				const char *opening, struct strings later_lines)
{
	struct arena *arena = state->arena;
	struct buffer text = {arena};
	const char *semicolon = strchr(opening, ';');
	struct strings checked = {0};
	const char *whole = opening;

	opening = typed_after_word(opening);

	const char *start =
		command->spec->traits & TAKES_SEAT ? typed_after_word(opening) : opening;

	/* Bold that opened before the command goes on into its text. */
	if (*whole == '*' && strchr(start, '*') && !memchr(whole + 1, '*', start - whole - 1))
		start = text_format(arena, "*%s", orders_skip_spaces(start));
	buffer_add(&text, start);
	if (semicolon)
		PUSH(arena, checked, semicolon + 1);
	FOR_EACH (line, later_lines) {
		buffer_format(&text, "\n%s", *line);
		PUSH(arena, checked, *line);
	}
	command->text = marks_scrub(arena, text_trim(arena, buffer_text(&text)));
	if (strlen(command->text) > (size_t)state->limits->talk_bytes)
		return MESSAGE(arena, "limit.talk", ARG_NUMBER("n", state->limits->talk_bytes));

	bool is_public = text_equal(command->spec->name, "say");
	const char *stray =
		is_public ? find_in_any_language(state, opening, addresses_a_few) : NULL;

	for (size_t i = 0; i < checked.count && !stray; i++)
		stray = find_in_any_language(state, checked.items[i],
					     is_public ? is_out_of_place_in_public
						       : is_out_of_place_in_talk);
	if (stray)
		return typed_refusal(arena, stray,
				     MESSAGE(arena, "refusal.ambiguous",
					     ARG_ORDERS("command", command->spec->name)));
	return NULL;
}
