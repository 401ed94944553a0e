#include "table/talk_text.h"

#include <glib.h>
#include <string.h>

#include "base/marks.h"
#include "games/orders.h"
#include "table/dialect.h"

/* However it is punctuated or mistyped, what was meant for a few must not go out to more. */
static bool opens_private_talk(const struct reader_state *state, const struct piece *piece)
{
	const char *verb = reading_first_word(state->arena, piece->even);

	if (piece->words.count < 2)
		return false;
	return dialect_is_near(state->arena, verb, "gm", g_utf8_strlen(verb, -1) > 3) ||
	       dialect_is_near(state->arena, verb, "team", 1) ||
	       (dialect_is_near(state->arena, verb, "tell", 1) &&
		word_names_seat(state, piece->words.items[1]));
}

/* "Kill Bo" is no order of this player's, but gives as much away. */
static bool aims_at_seat(const struct reader_state *state, const struct piece *piece)
{
	const struct lexicon *lexicon = state->lexicon;
	const char *verb = reading_first_word(state->arena, piece->even);

	return lexicon->views && piece->words.count == 2 &&
	       word_names_seat(state, piece->words.items[1]) && !piece_is_exclaimed(piece) &&
	       !lexicon_order_word(lexicon, verb) &&
	       (order_word_find(lexicon->views, verb) || strings_contain(lexicon->names, verb));
}

static bool is_out_of_place_in_talk(const struct reader_state *state, const struct piece *piece)
{
	const struct command_spec *spec = piece_command(state, piece);

	return piece_is_order(state, piece) || opens_private_talk(state, piece) ||
	       aims_at_seat(state, piece) || (spec && piece_has_shape(spec, piece));
}

/* What follows the `say` of "say team: ..." or "say to Bo: ...", but not of "say Team work!". */
static bool addresses_a_few(const struct reader_state *state, const struct piece *piece)
{
	struct arena *arena = state->arena;
	const char *verb = reading_first_word(arena, piece->even);
	const char *second = piece->words.count > 1 ? piece->words.items[1] : "";

	if (text_equal(verb, "team") || text_equal(verb, "gm"))
		return text_ends(piece->words.items[0], ":") ||
		       !text_equal(verb, reading_first_word(arena, piece->typed));
	if (text_equal(verb, "to") || dialect_lists(arena, "chat.prepositions", verb))
		return text_ends(second, ":") && word_names_seat(state, second);
	return text_equal(verb, "tell") && word_names_seat(state, second);
}

/* Returns the first piece that `fits`, as typed, or NULL. Some write a language they never set. */
static const char *find_in_any_language(const struct reader_state *state, const char *line,
					bool (*fits)(const struct reader_state *,
						     const struct piece *))
{
	const struct language *own = language_in_use();
	const char *found = NULL;

	for (const struct language *language = languages; language->code; language++) {
		if (language == ENGLISH && own != ENGLISH)
			continue;
		language_use(language);

		struct pieces pieces = pieces_of_line(state, line);

		FOR_EACH (piece, pieces)
			if (!found && fits(state, piece))
				found = piece->typed;
	}
	language_use(own);
	return found;
}

static const char *after_word(const char *text)
{
	text = orders_skip_spaces(text);
	while (*text && *text != ':' && orders_skip_spaces(text) == text)
		text = g_utf8_next_char(text);
	return text + (*text == ':');
}

const struct message *read_talk(const struct reader_state *state, struct command *command,
				const char *opening, struct strings later_lines)
{
	struct arena *arena = state->arena;
	struct buffer text = {arena};
	const char *semicolon = strchr(opening, ';');
	struct strings checked = {0};

	opening = after_word(opening);
	buffer_add(&text, command->spec->traits & TAKES_SEAT ? after_word(opening) : opening);
	if (semicolon)
		PUSH(arena, checked, semicolon + 1);
	FOR_EACH (line, later_lines) {
		buffer_format(&text, "\n%s", *line);
		PUSH(arena, checked, *line);
	}
	command->text = marks_scrub(arena, text_trim(arena, buffer_text(&text)));
	if (strlen(command->text) > (size_t)state->limits->talk_bytes)
		return MESSAGE(arena, "limit.talk", ARG_NUMBER("n", state->limits->talk_bytes));

	const char *stray = text_equal(command->spec->name, "say")
				    ? find_in_any_language(state, opening, addresses_a_few)
				    : NULL;

	for (size_t i = 0; i < checked.count && !stray; i++)
		stray = find_in_any_language(state, checked.items[i], is_out_of_place_in_talk);
	if (stray)
		return reading_refusal(arena, stray,
				       MESSAGE(arena, "refusal.ambiguous",
					       ARG_ORDERS("command", command->spec->name)));
	return *command->text ? NULL : command_misused(arena, command);
}
