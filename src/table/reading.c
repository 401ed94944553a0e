#include "table/reading.h"

#include <string.h>

#include "base/marks.h"
#include "games/orders.h"
#include "table/dialect.h"
#include "table/talk_text.h"

#define MAX_QUOTED 120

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
	const char *added = piece_after_also(piece);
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
		if (piece_is_order(state, piece))
			return false;
	return pieces.count && !piece_command(state, pieces.items);
}

/* The end of "go war; thanks!" */
static bool is_courtesy(const struct reader_state *state, const struct piece *piece)
{
	return !piece_is_order(state, piece) &&
	       (piece_is_exclaimed(piece) || is_everyday_word(state->arena, piece->words.items[0]));
}

/* Sets `finished` when talk has taken the rest of the text. */
static const struct message *read_line(const struct reader_state *state, const char *line,
				       struct strings later_lines, bool *finished)
{
	struct arena *arena = state->arena;
	struct pieces pieces = pieces_of_line(state, line);
	bool adding = false;

	if (is_chat(state, pieces)) {
		PUSH(arena, state->reading->unread, reading_quote(arena, line));
		return NULL;
	}
	FOR_EACH (piece, pieces) {
		const struct command_spec *spec = piece_command(state, piece);

		if (!spec && is_courtesy(state, piece)) {
			PUSH(arena, state->reading->unread, reading_quote(arena, piece->typed));
			continue;
		}
		if (!spec) {
			/* In a line of orders, what is not understood goes to the game to be
			 * refused. */
			adding |= piece_after_also(piece) != NULL;
			add_order(state, piece, adding);
			continue;
		}

		struct command command = {spec, piece->typed, strings_from(piece->words, 1),
					  strings_from(piece->typed_words, 1)};
		const struct message *wrong = NULL;

		*finished = spec->traits & TAKES_TEXT;
		if (*finished)
			wrong = read_talk(state, &command, piece->onward, later_lines);
		else if (!piece_has_shape(spec, piece))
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
	struct pieces pieces = pieces_of_line(state, lines.items[0]);
	struct strings later = strings_from(lines, 1);

	if (!pieces.count || !pieces.items[pieces.count - 1].text)
		return NULL;
	FOR_EACH (line, later) {
		pieces = pieces_of_line(state, *line);
		if (!*orders_skip_spaces(*line) ||
		    (pieces.count && piece_is_order(state, pieces.items)))
			break;
		if (pieces.count && piece_command(state, pieces.items))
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
