#include "table/reading.h"

#include <glib.h>
#include <string.h>

#include "base/marks.h"
#include "games/orders.h"
#include "table/dialect.h"

#define MAX_QUOTED 120

/* Longer than any order, and bounds the work of guessing at typos. */
#define LONGEST_ORDER 400

struct reader_state {
	struct arena *arena;
	const struct lexicon *lexicon;
	unsigned who;
	const struct limits *limits;
	struct reading *reading;
};

/* What lies between two semicolons. */
struct piece {
	const char *typed;
	const char *onward; /* from here to the end of its line */
	const char *even;   /* as orders_split gives it, and in English */
	struct strings words, typed_words;
	const char *text; /* an order's free text, which `even` leaves out; or NULL */
};

struct pieces {
	struct piece *items;
	size_t count;
};

const char *reading_quote(struct arena *arena, const char *typed)
{
	return text_shorten(arena, marks_scrub(arena, text_trim(arena, typed)), MAX_QUOTED);
}

const struct message *reading_refusal(struct arena *arena, const char *typed,
				      const struct message *reason)
{
	return MESSAGE(arena, "refusal.line", ARG_TEXT("line", reading_quote(arena, typed)),
		       ARG_MESSAGE("reason", reason));
}

const char *reading_first_word(struct arena *arena, const char *line)
{
	struct strings orders = orders_split(arena, text_shorten(arena, line, MAX_QUOTED));

	return orders.count ? text_slice(arena, orders.items[0], strcspn(orders.items[0], " :"))
			    : "";
}

/* Whether what stands before a colon is an order that takes free text. */
static bool opens_free_text(const struct reader_state *state, const char *head)
{
	struct arena *arena = state->arena;
	struct strings even = orders_split(arena, text_shorten(arena, head, LONGEST_ORDER));
	struct strings words = text_words(
		arena, even.count ? dialect_translate(arena, state->lexicon, even.items[0]) : "");

	words = strings_from(words, words.count && text_equal(words.items[0], "also"));

	const struct order_word *word =
		words.count ? lexicon_order_word(state->lexicon, words.items[0]) : NULL;

	return word && word->takes_text &&
	       (words.count == 1 || lexicon_knows(arena, state->lexicon, words.items[1]) ||
		!is_everyday_word(arena, words.items[1]));
}

static struct pieces cut_line(const struct reader_state *state, const char *line)
{
	struct arena *arena = state->arena;
	struct pieces pieces = {0};

	for (const char *at = orders_skip_bullet(line); *at; at += *at == ';') {
		size_t head = strcspn(at, ";:");
		bool has_text =
			at[head] == ':' && opens_free_text(state, text_slice(arena, at, head));
		size_t length = has_text ? head : strcspn(at, ";");
		const char *typed = text_trim(arena, text_slice(arena, at, length));
		struct strings even =
			orders_split(arena, text_shorten(arena, typed, LONGEST_ORDER));
		const char *english =
			even.count ? dialect_translate(arena, state->lexicon, even.items[0]) : NULL;

		if (english)
			PUSH(arena, pieces,
			     (struct piece){typed, at, english, text_words(arena, english),
					    text_words(arena, typed),
					    has_text ? at + head + 1 : NULL});
		at += has_text ? strlen(at) : length;
	}
	return pieces;
}

static bool has_its_shape(const struct command_spec *spec, const struct piece *piece)
{
	return piece->words.count > spec->min_words && piece->words.count - 1 <= spec->max_words;
}

static bool is_exclaimed(const struct piece *piece)
{
	return text_ends(piece->typed, "!") || text_ends(piece->typed, ":");
}

static bool names_seat(const struct reader_state *state, const char *word)
{
	return lexicon_seat(state->arena, state->lexicon,
			    text_slice(state->arena, word, strcspn(word, ":")));
}

/* Returns the command that a piece is meant as, rightly written or not, or NULL for chat. */
static const struct command_spec *command_meant(const struct reader_state *state,
						const struct piece *piece)
{
	const char *verb = reading_first_word(state->arena, piece->even);
	const struct command_spec *spec = command_find(verb, state->who);
	const char *second = piece->words.count > 1 ? piece->words.items[1] : "";
	bool chatty = is_everyday_word(state->arena, second) && !names_seat(state, second);

	if (!spec || text_ends(piece->typed_words.items[0], ","))
		return NULL;
	if (spec->traits & TAKES_TEXT)
		return (spec->traits & TAKES_SEAT) && chatty ? NULL : spec;
	if (chatty || text_ends(piece->even, "?") || !text_equal(verb, piece->words.items[0]) ||
	    (spec->is_meant && !spec->is_meant(piece->words)))
		return NULL;
	/* "Stop!" and "Watch Ann" are about the game in hand, and these commands are not. */
	if ((spec->who & WHO_OUTSIDER) && spec->max_words &&
	    (names_seat(state, second) ||
	     (state->lexicon->views && lexicon_reserves(state->arena, state->lexicon, second))))
		return NULL;
	if ((spec->traits & NEEDS_YES) && is_exclaimed(piece))
		return NULL;
	return spec->max_words || piece->words.count == 1 ? spec : NULL;
}

/* The piece without a leading `also`, or NULL if it has none. */
static const char *after_also(const struct piece *piece)
{
	if (!text_starts(piece->even, "also ") && !text_starts(piece->even, "also: "))
		return NULL;
	return strchr(piece->even, ' ') + 1;
}

static bool is_order(const struct reader_state *state, const struct piece *piece)
{
	const char *added = after_also(piece);

	return piece->text || lexicon_is_order(state->arena, state->lexicon,
					       added ? added : piece->even, is_exclaimed(piece));
}

/* However it is punctuated or mistyped, what was meant for a few must not go out to more. */
static bool opens_private_talk(const struct reader_state *state, const struct piece *piece)
{
	const char *verb = reading_first_word(state->arena, piece->even);

	if (piece->words.count < 2)
		return false;
	return dialect_is_near(state->arena, verb, "gm", g_utf8_strlen(verb, -1) > 3) ||
	       dialect_is_near(state->arena, verb, "team", 1) ||
	       (dialect_is_near(state->arena, verb, "tell", 1) &&
		names_seat(state, piece->words.items[1]));
}

/* "Kill Bo" is no order of this player's, but gives as much away. */
static bool aims_at_seat(const struct reader_state *state, const struct piece *piece)
{
	const struct lexicon *lexicon = state->lexicon;
	const char *verb = reading_first_word(state->arena, piece->even);

	return lexicon->views && piece->words.count == 2 &&
	       names_seat(state, piece->words.items[1]) && !is_exclaimed(piece) &&
	       !lexicon_order_word(lexicon, verb) &&
	       (order_word_find(lexicon->views, verb) || strings_contain(lexicon->names, verb));
}

static bool is_out_of_place_in_talk(const struct reader_state *state, const struct piece *piece)
{
	const struct command_spec *spec = command_meant(state, piece);

	return is_order(state, piece) || opens_private_talk(state, piece) ||
	       aims_at_seat(state, piece) || (spec && has_its_shape(spec, piece));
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
		return text_ends(second, ":") && names_seat(state, second);
	return text_equal(verb, "tell") && names_seat(state, second);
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

		struct pieces pieces = cut_line(state, line);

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

/* Talk runs to the end of the text, so nothing in it may look as if it was meant as an order. */
static const struct message *read_talk(const struct reader_state *state, struct command *command,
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

/* A game master's orders take their place among the commands, and so happen as they were listed. */
static void add_masters_order(const struct reader_state *state, const struct piece *piece,
			      const char *order)
{
	struct reading *reading = state->reading;
	size_t count = reading->commands.count;

	if (!count || reading->commands.items[count - 1].spec != &masters_orders)
		PUSH(state->arena, reading->commands,
		     (struct command){&masters_orders, piece->typed});

	struct command *command = &reading->commands.items[reading->commands.count - 1];

	PUSH(state->arena, command->words, order);
	PUSH(state->arena, command->typed_words, piece->typed);
}

static void add_order(const struct reader_state *state, const struct piece *piece, bool adding)
{
	struct arena *arena = state->arena;
	const char *added = after_also(piece);
	const char *order =
		lexicon_number_seats(arena, state->lexicon, added ? added : piece->even);
	const struct order_word *word = lexicon_order_word(state->lexicon, order);
	const struct command_spec *status = command_find("status", state->who);

	if (piece->text)
		order = orders_add_text(arena, order, marks_scrub(arena, piece->text));
	if (word && word->only_looks && status) {
		PUSH(arena, state->reading->commands, (struct command){status, piece->typed});
	} else if (state->lexicon->for_master) {
		add_masters_order(state, piece, order);
	} else {
		PUSH(arena, state->reading->orders, order);
		PUSH(arena, state->reading->typed, piece->typed);
		state->reading->replaces_sheet |= !adding;
	}
}

/* Half of a sheet must never be taken, so a line with any order in it is not passed over. */
static bool is_chat(const struct reader_state *state, struct pieces pieces)
{
	FOR_EACH (piece, pieces)
		if (is_order(state, piece))
			return false;
	return pieces.count && !command_meant(state, pieces.items);
}

/* The end of "go war; thanks!" */
static bool is_courtesy(const struct reader_state *state, const struct piece *piece)
{
	return !is_order(state, piece) &&
	       (is_exclaimed(piece) || is_everyday_word(state->arena, piece->words.items[0]));
}

/* Sets `finished` when talk has taken the rest of the text. */
static const struct message *read_line(const struct reader_state *state, const char *line,
				       struct strings later_lines, bool *finished)
{
	struct arena *arena = state->arena;
	struct pieces pieces = cut_line(state, line);
	bool adding = false;

	if (is_chat(state, pieces)) {
		PUSH(arena, state->reading->unread, reading_quote(arena, line));
		return NULL;
	}
	FOR_EACH (piece, pieces) {
		const struct command_spec *spec = command_meant(state, piece);

		if (!spec && is_courtesy(state, piece)) {
			PUSH(arena, state->reading->unread, reading_quote(arena, piece->typed));
			continue;
		}
		if (!spec) {
			/* In a line of orders, what is not understood goes to the game to be
			 * refused. */
			adding |= after_also(piece) != NULL;
			add_order(state, piece, adding);
			continue;
		}

		struct command command = {spec, piece->typed, strings_from(piece->words, 1),
					  strings_from(piece->typed_words, 1)};
		const struct message *wrong = NULL;

		*finished = spec->traits & TAKES_TEXT;
		if (*finished)
			wrong = read_talk(state, &command, piece->onward, later_lines);
		else if (!has_its_shape(spec, piece))
			wrong = command_misused(arena, &command);
		PUSH(arena, state->reading->commands, command);
		if (wrong || *finished)
			return wrong;
	}
	return NULL;
}

static bool is_end(struct arena *arena, const char *line)
{
	struct strings orders = orders_split(arena, text_shorten(arena, line, MAX_QUOTED));

	return orders.count == 1 && dialect_is_near(arena, orders.items[0], "end", 0);
}

/*
 * Mail clients break long lines, so free text runs on to a blank line or the next order. A line
 * that may be either more of the text or a command is refused: `say` would publish it.
 */
static const struct message *join_free_text(const struct reader_state *state, struct strings lines)
{
	struct pieces pieces = cut_line(state, lines.items[0]);
	struct strings later = strings_from(lines, 1);

	if (!pieces.count || !pieces.items[pieces.count - 1].text)
		return NULL;
	FOR_EACH (line, later) {
		pieces = cut_line(state, *line);
		if (!*orders_skip_spaces(*line) || (pieces.count && is_order(state, pieces.items)))
			break;
		if (pieces.count && command_meant(state, pieces.items))
			return reading_refusal(state->arena, *line,
					       MESSAGE(state->arena, "refusal.text-or-command"));
		lines.items[0] = text_format(state->arena, "%s %s", lines.items[0], *line);
		*line = "";
		if (strlen(lines.items[0]) > (size_t)state->limits->talk_bytes)
			return MESSAGE(state->arena, "limit.talk",
				       ARG_NUMBER("n", state->limits->talk_bytes));
	}
	return NULL;
}

const struct message *reading_make(struct arena *arena, const struct lexicon *lexicon, unsigned who,
				   const struct limits *limits, const char *text,
				   struct reading *reading)
{
	struct reader_state state = {arena, lexicon, who, limits, reading};
	struct strings lines = text_split(arena, text_clean(arena, text, strlen(text)), '\n');
	int64_t typed_lines = 0;
	bool finished = false;

	*reading = (struct reading){0};
	for (size_t i = 0; i < lines.count; i++) {
		if (is_end(arena, lines.items[i])) {
			lines.count = i;
			break;
		}
		/* Each order of a line counts, or one line could hold any number. */
		typed_lines += *orders_skip_spaces(lines.items[i]) != '\0';
		for (const char *at = lines.items[i]; (at = strchr(at, ';')); at++)
			typed_lines++;
		if (typed_lines > limits->typed_lines)
			return MESSAGE(arena, "limit.lines", ARG_NUMBER("n", limits->typed_lines));
	}
	for (size_t i = 0; i < lines.count && !finished; i++) {
		const struct message *wrong = join_free_text(&state, strings_from(lines, i));

		if (wrong || (wrong = read_line(&state, lines.items[i], strings_from(lines, i + 1),
						&finished)))
			return wrong;
	}
	return NULL;
}
