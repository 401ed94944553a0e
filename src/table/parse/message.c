#include "table/parse/message.h"

#include <glib.h>
#include <string.h>

#include "games/api/free_text.h"
#include "games/kit/orders.h"
#include "table/parse/forms/wrapping.h"
#include "table/parse/prose.h"
#include "table/parse/sentences/markup.h"
#include "table/parse/sentences/meaning.h"
#include "table/parse/talk/ranking_line.h"
#include "table/parse/talk_text.h"
#include "table/parse/translate.h"
#include "table/parse/typed.h"

/* Nobody types so much, and reading sentences takes far more memory than the text does. */
#define LONGEST_READ_AS_SENTENCES 100000
/* In words, as in "And for Bo:". */
#define LONGEST_ADDRESS 3

/* A game master's orders take their place among the commands, and so happen as they were listed. */
static void add_masters_order(const struct reader_state *state, const struct clause *clause,
			      const char *order)
{
	struct parsed_message *parsed = state->parsed;
	size_t count = parsed->commands.count;

	if (!count || parsed->commands.items[count - 1].spec != state->commands->masters_orders)
		PUSH(state->arena, parsed->commands,
		     (struct command){state->commands->masters_orders, clause->typed});

	struct command *command = &parsed->commands.items[parsed->commands.count - 1];

	PUSH(state->arena, command->words, order);
	PUSH(state->arena, command->typed_words, clause->typed);
}

static void add_passage(const struct reader_state *state, struct passage passage)
{
	PUSH(state->arena, *state->passages, passage);
}

/* A player's chat may yet turn out to hold orders. */
static void add_chat(const struct reader_state *state, struct clauses clauses, const char *typed)
{
	FOR_EACH (clause, clauses)
		add_passage(state, clause_passage(state, clause, state->line));
	if (!state->vocabulary->view)
		PUSH(state->arena, state->parsed->unread, typed_quote(state->arena, typed));
}

static void add_order(const struct reader_state *state, const struct clause *clause, bool adding)
{
	struct arena *arena = state->arena;
	const char *order = clause_order(state, clause);
	const struct order_word *word = vocabulary_order_word(state->vocabulary, order);
	const struct command_spec *status = command_find(state->commands, "status", state->who);

	if (word && word->only_looks && status) {
		PUSH(arena, state->parsed->commands, (struct command){status, clause->typed});
	} else if (state->vocabulary->for_master) {
		add_masters_order(state, clause, order);
	} else if (state->vocabulary->view) {
		struct passage passage = clause_passage(state, clause, state->line);

		passage.adds = adding;
		/* The end of "go war; dance" */
		if (vocabulary_has_forms(state->vocabulary) ||
		    (clause->words.count <= LONGEST_STRAY_ORDER &&
		     !state->vocabulary->views->amends_sheet))
			passage.order = order;
		add_passage(state, passage);
	} else {
		PUSH(arena, state->parsed->orders, order);
		PUSH(arena, state->parsed->typed, clause->typed);
		state->parsed->replaces_sheet |= !adding;
	}
}

/* Half of a sheet must never be taken, so a line with any order in it is not passed over. */
static bool is_chat(const struct reader_state *state, struct clauses clauses)
{
	FOR_EACH (clause, clauses)
		if (clause_is_order(state, clause))
			return false;
	return clauses.count && !clause_command(state, clauses.items);
}

/* The end of "go war; thanks!" */
static bool is_courtesy(const struct reader_state *state, const struct clause *clause)
{
	return !clause_is_order(state, clause) &&
	       (clause_is_exclaimed(clause) ||
		is_everyday_word(state->arena, clause->words.items[0]));
}

static bool is_command(const struct reader_state *state, const struct clause *clause)
{
	const struct command_spec *spec = clause_command(state, clause);

	return spec && clause_has_shape(spec, clause);
}

/*
 * A pasted list runs over semicolons and line ends, as far as its last address before a command or
 * an empty line. Returns the list, and takes it out of `clauses` and the later lines.
 */
static const char *take_list(const struct reader_state *state, struct clause *first,
			     struct clauses clauses, struct strings later_lines,
			     struct clause **last)
{
	struct arena *arena = state->arena;
	struct buffer list = {arena};
	size_t lines_taken = 0;

	buffer_add(&list, strings_join(arena, strings_from(first->typed_words, 1), " "));
	for (*last = first; *last + 1 < clauses.items + clauses.count; ++*last) {
		if (is_command(state, *last + 1))
			return buffer_text(&list);
		buffer_format(&list, ";%s", (*last)[1].typed);
	}
	for (size_t i = 0; i < later_lines.count; i++) {
		struct clauses line = clauses_of_line(state, later_lines.items[i]);

		if (line.count ? is_command(state, line.items) : list.length || lines_taken)
			break;
		if (strchr(later_lines.items[i], '@'))
			lines_taken = i + 1;
	}
	for (size_t i = 0; i < lines_taken; i++) {
		struct clauses line = clauses_of_line(state, later_lines.items[i]);

		later_lines.items[i] = "";
		FOR_EACH (clause, line) {
			if (is_command(state, clause)) {
				later_lines.items[i] = clause->onward;
				return buffer_text(&list);
			}
			buffer_format(&list, "%c%s", clause == line.items ? '\n' : ';',
				      clause->typed);
		}
		if (line.count && text_ends(text_trim(arena, line.items->onward), ";"))
			buffer_add(&list, ";");
	}
	return buffer_text(&list);
}

/* Before a `join` is carried out the seats' names are not known, and only the layout can tell. */
static bool continues_ranking(const struct reader_state *state, const char *so_far,
			      const char *next)
{
	struct clauses clauses = clauses_of_line(state, next);

	if (ranking_goes_on(state->arena, state->vocabulary->seat_spellings, next))
		return true;
	if (!clauses.count || is_command(state, clauses.items))
		return false;
	return !*so_far || text_ends(so_far, ",") ||
	       (text_ends(so_far, ";") && clauses.items->words.count == 1) ||
	       orders_skip_bullet(next) != orders_skip_spaces(next);
}

/* Returns a ranking that may run over semicolons and lines, and moves `clause` to its last one. */
static const char *take_ranking(const struct reader_state *state, struct clauses clauses,
				struct strings later_lines, struct clause **clause)
{
	struct arena *arena = state->arena;
	const char *list = clause_ranking(state, *clause);

	for (; *clause + 1 < clauses.items + clauses.count; ++*clause) {
		if (!continues_ranking(state, text_format(arena, "%s;", list), (*clause)[1].typed))
			return list;
		list = text_format(arena, "%s, %s", list, (*clause)[1].typed);
	}
	FOR_EACH (line, later_lines) {
		if (!*list && !*orders_skip_spaces(*line))
			continue;
		if (!continues_ranking(state, list, *line))
			break;
		list = text_trim(arena, text_format(arena, "%s %s", list, *line));
		*line = "";
	}
	return list;
}

/* Returns what follows the seat's name, and takes that out of the later lines. */
static const char *take_seat_orders(const struct reader_state *state, const struct clause *clause,
				    struct strings later_lines)
{
	struct buffer orders = {state->arena};

	buffer_add(&orders, typed_after_word(typed_after_word(clause->onward)));
	FOR_EACH (line, later_lines) {
		struct clauses clauses = clauses_of_line(state, *line);

		if (clauses.count &&
		    clause_command(state, clauses.items) == clause_command(state, clause))
			break;
		buffer_format(&orders, "\n%s", *line);
		*line = "";
	}
	return text_trim(state->arena, buffer_text(&orders));
}

/* Sets `finished` when talk has taken the rest of the text. */
static const struct message *read_line(const struct reader_state *state, const char *line,
				       struct strings later_lines, bool *finished)
{
	struct arena *arena = state->arena;
	struct clauses clauses = clauses_of_line(state, line);
	bool adding = false;

	if (is_chat(state, clauses)) {
		add_chat(state, clauses, line);
		return NULL;
	}
	FOR_EACH (clause, clauses) {
		const struct command_spec *spec = clause_command(state, clause);

		if (!spec && is_courtesy(state, clause)) {
			add_chat(state, (struct clauses){clause, 1}, clause->typed);
			continue;
		}
		if (!spec) {
			/* In a line of orders, what is not understood goes to the game to be
			 * refused. */
			adding |= clause_after_also(clause) != NULL;
			add_order(state, clause, adding);
			continue;
		}

		struct command command = {spec, clause->typed, strings_from(clause->words, 1),
					  strings_from(clause->typed_words, 1)};
		const struct message *wrong = NULL;

		*finished = spec->traits & TAKES_TEXT;
		if (*finished)
			wrong = read_talk(
				state, &command,
				*line == '*' && clause->onward == line + 1 ? line : clause->onward,
				later_lines);
		else if (spec->traits & TAKES_LIST)
			command.text = take_list(state, clause, clauses, later_lines, &clause);
		else if (spec->traits & RANKS_SEATS)
			command.text = take_ranking(state, clauses, later_lines, &clause);
		else if (spec->traits & TAKES_ORDERS)
			command.text = take_seat_orders(state, clause, later_lines);
		else if (!clause_has_shape(spec, clause))
			wrong = command_misused(arena, &command);
		PUSH(arena, state->parsed->commands, command);
		if (wrong || *finished || (spec->traits & TAKES_ORDERS))
			return wrong;
	}
	return NULL;
}

/* `end` with a full stop, or any other mark, may be a line of talk. */
static bool is_end(struct arena *arena, const char *line, bool only_bare)
{
	struct strings orders = orders_split(arena, text_shorten(arena, line, MAX_QUOTED));

	return orders.count == 1 && is_near_command(arena, orders.items[0], "end", 0) &&
	       (!only_bare ||
		text_equal(text_lower(arena, text_trim(arena, line)), orders.items[0]));
}

static void cut_at_end(const struct reader_state *state, struct strings *lines, size_t end)
{
	const char *rest = typed_quote(
		state->arena, strings_join(state->arena, strings_from(*lines, end + 1), "\n"));

	if (*rest)
		state->parsed->after_end = rest;
	lines->count = end;
}

/* "Tell Bo the truth" starts a paragraph like any other, and as a command would be sent. */
static bool may_be_prose(const struct command_spec *spec, const struct clause *clause)
{
	return (spec->traits & TAKES_TEXT) && g_unichar_isupper(g_utf8_get_char(clause->typed)) &&
	       !text_ends(clause->typed_words.items[0], ":") &&
	       !((spec->traits & TAKES_SEAT) && clause->typed_words.count > 1 &&
		 text_ends(clause->typed_words.items[1], ":"));
}

static bool is_order_in_own_words(const struct reader_state *state, const char *line)
{
	struct post_orders post = post_read(state->arena, state->vocabulary, line);

	return post.certain.count || post.likely.count || post.secret.count;
}

/* "To Bo: ..." may be meant for another reader than the text above it. */
static bool addresses_a_seat(const struct reader_state *state, const struct clause *clause)
{
	for (size_t i = 0; i < MIN(clause->typed_words.count, LONGEST_ADDRESS); i++)
		if (text_ends(clause->typed_words.items[i], ":"))
			return i < clause->words.count &&
			       !g_ascii_isdigit(*clause->words.items[i]) &&
			       word_names_seat(state, clause->words.items[i]);
	return false;
}

enum sequel {
	MORE_TEXT,
	AFTER_TEXT,
	MAY_BE_EITHER,
};

static enum sequel sequel_of(const struct reader_state *state, const char *line, bool follows_gap)
{
	struct clauses clauses = clauses_of_line(state, line);
	const struct command_spec *spec =
		clauses.count ? clause_command(state, clauses.items) : NULL;

	if (clauses.count && clause_is_order(state, clauses.items))
		return !follows_gap || clause_is_exact(state, clauses.items) ? AFTER_TEXT
									     : MAY_BE_EITHER;
	if (!follows_gap)
		return spec ? MAY_BE_EITHER : MORE_TEXT;
	if (spec)
		return may_be_prose(spec, clauses.items) ? MAY_BE_EITHER : AFTER_TEXT;
	if (state->vocabulary->for_master && clauses.count &&
	    addresses_a_seat(state, clauses.items))
		return MAY_BE_EITHER;
	return is_order_in_own_words(state, line) ? MAY_BE_EITHER : MORE_TEXT;
}

static bool has_paragraphs(const struct reader_state *state, const struct clause *clause)
{
	const char *order = clause_order(state, clause);
	const struct order_word *word = vocabulary_order_word(
		state->vocabulary, text_slice(state->arena, order, strcspn(order, " :")));

	return word && word->has_paragraphs;
}

/*
 * Free text runs on to the next order, or to a command after an empty line. Mail clients break long
 * lines, so only paragraphs and the items of a list keep their breaks.
 */
static const struct message *join_free_text(const struct reader_state *state, struct strings lines)
{
	struct clauses clauses = clauses_of_line(state, lines.items[0]);
	struct strings later = strings_from(lines, 1);
	bool follows_gap = false;

	if (!clauses.count || !clauses.items[clauses.count - 1].text ||
	    clauses_give_seat_orders(state, clauses))
		return NULL;

	bool has_text = *orders_skip_spaces(clauses.items[clauses.count - 1].text);
	bool keeps_breaks = has_paragraphs(state, &clauses.items[clauses.count - 1]);

	FOR_EACH (line, later) {
		const char *start = orders_skip_spaces(*line);

		if (!*start && !keeps_breaks)
			break;
		if (!*start) {
			follows_gap = true;
			continue;
		}

		enum sequel sequel = sequel_of(state, *line, follows_gap);
		const char *joint = follows_gap ? FREE_TEXT_BREAK FREE_TEXT_BREAK
				    : orders_skip_bullet(start) != start ? FREE_TEXT_BREAK
									 : " ";

		if (sequel == AFTER_TEXT)
			break;
		if (sequel == MAY_BE_EITHER)
			return typed_refusal(state->arena, *line,
					     MESSAGE(state->arena, "refusal.text-or-command"));
		lines.items[0] =
			text_format(state->arena, "%s%s%s", text_trim(state->arena, lines.items[0]),
				    has_text && keeps_breaks ? joint : " ", start);
		*line = "";
		follows_gap = false;
		has_text = true;
		if (strlen(lines.items[0]) > (size_t)state->limits->talk_bytes)
			return MESSAGE(state->arena, "limit.talk",
				       ARG_NUMBER("n", state->limits->talk_bytes));
	}
	return NULL;
}

/* Talk and free text are passed on whole, whatever is struck out in them. */
static bool is_read_as_written(const struct reader_state *state, const char *line, const char *own)
{
	if (text_equal(line, own))
		return true;

	struct clauses clauses = clauses_of_line(state, line);

	if (!text_equal(typed_first_word(state->arena, line), typed_first_word(state->arena, own)))
		return false;
	FOR_EACH (clause, clauses) {
		const struct command_spec *spec = clause_command(state, clause);

		if (clause->text ||
		    (spec &&
		     (spec->claims || (spec->traits & (TAKES_TEXT | TAKES_LIST | TAKES_ORDERS)))))
			return true;
	}
	return false;
}

static const struct message *cut_and_count(const struct reader_state *state, struct strings *lines)
{
	int64_t typed_lines = 0, most = state->limits->typed_lines;

	for (size_t i = 0; i < lines->count; i++) {
		if (is_end(state->arena, lines->items[i], true)) {
			cut_at_end(state, lines, i);
			break;
		}
		/* Each order of a line counts, or one line could hold any number. */
		typed_lines += *orders_skip_spaces(lines->items[i]) != '\0';
		for (const char *at = lines->items[i]; (at = strchr(at, ';')); at++)
			typed_lines++;
		if (typed_lines > most)
			return MESSAGE(state->arena, "limit.lines", ARG_NUMBER("n", most));
	}
	return NULL;
}

/* Leaves in `lines` only those that prose_read is to see. */
static const struct message *read_lines(struct reader_state *state, struct strings *lines,
					struct strings own_lines)
{
	const struct parsed_message *parsed = state->parsed;
	bool finished = false, has_orders = false;

	for (size_t i = 0; i < lines->count; i++) {
		size_t passages = state->passages->count, commands = parsed->commands.count;
		const char **line = &lines->items[i];

		if (has_orders && is_end(state->arena, *line, false)) {
			cut_at_end(state, lines, i);
			break;
		}
		state->line = i;
		if (state->vocabulary->view && vocabulary_has_forms(state->vocabulary) &&
		    i + 1 < lines->count && text_equal(line[0], own_lines.items[i]) &&
		    text_equal(line[1], own_lines.items[i + 1]) &&
		    lines_unwrap_order(state, strings_from(*lines, i)))
			memcpy((void *)&own_lines.items[i], (const void *)line, 2 * sizeof *line);

		bool is_whole = !**line || is_read_as_written(state, *line, own_lines.items[i]);
		bool was_wrapped = is_whole && lines_unwrap_claimed(state, strings_from(*lines, i));
		const struct message *wrong =
			is_whole ? join_free_text(state, strings_from(*lines, i)) : NULL;

		if (wrong || (wrong = read_line(state, is_whole ? *line : own_lines.items[i],
						strings_from(*lines, i + 1), &finished)))
			return wrong;
		if (was_wrapped && parsed->commands.count)
			parsed->commands.items[parsed->commands.count - 1].was_wrapped = true;
		for (size_t added = passages; added < state->passages->count; added++)
			has_orders |= state->passages->items[added].order != NULL;
		has_orders |= parsed->orders.count > 0;
		if (commands < parsed->commands.count ||
		    (passages == state->passages->count && is_whole &&
		     *typed_first_word(state->arena, *line)))
			*line = NULL;
		if (finished)
			lines->count = i + 1;
	}
	return NULL;
}

bool message_has_command(const struct parsed_message *parsed, const struct message *wrong)
{
	size_t count = parsed->commands.count;

	return count && (!wrong || parsed->commands.items[count - 1].words.count == 1);
}

void message_add_post(struct arena *arena, struct parsed_message *parsed,
		      const struct post_orders *post)
{
	struct strings orders =
		post->certain.count || parsed->orders.count ? post->certain : post->likely;
	size_t own = parsed->orders.count;

	FOR_EACH (order, orders) {
		if (strings_contain((struct strings){parsed->orders.items, own}, *order))
			continue;
		/* One vote above the post and another in it. */
		if (own && order_replaces(*order, parsed->orders.items[own - 1])) {
			parsed->orders.items[own - 1] = *order;
			parsed->typed.items[own - 1] = post->public_line;
			parsed->is_guess = true;
			continue;
		}
		PUSH(arena, parsed->orders, *order);
		PUSH(arena, parsed->typed, post->public_line);
		parsed->is_guess |= !post->certain.count;
	}
	if (!parsed->passed_over && !own)
		parsed->passed_over = post->passed_over;
}

const struct message *message_parse(struct arena *arena, const struct command_table *commands,
				    const struct vocabulary *vocabulary, unsigned who,
				    const struct limits *limits, const char *text,
				    struct parsed_message *parsed)
{
	const char *clean = text_clean(arena, text, strlen(text));
	bool is_vast = strlen(clean) > LONGEST_READ_AS_SENTENCES;
	struct vocabulary exact = *vocabulary;
	struct passages passages = {0};
	struct reader_state state = {arena,  commands, is_vast ? &exact : vocabulary, who, limits,
				     parsed, &passages};
	struct strings lines = text_split(arena, clean, '\n');

	exact.view = NULL;
	*parsed = (struct parsed_message){.prose = ""};

	const struct message *wrong = cut_and_count(&state, &lines);

	if (vocabulary->view || vocabulary->for_master)
		clean = markup_own_words(arena, clean);
	if (wrong || (wrong = read_lines(&state, &lines, text_split(arena, clean, '\n'))) ||
	    (!is_vast && (wrong = prose_read(&state, lines, passages))))
		return wrong;
	FOR_EACH (command, parsed->commands) {
		if (!text_equal(command->spec->name, "say"))
			continue;

		struct post_orders post = post_read(arena, vocabulary, command->text);

		message_add_post(arena, parsed, &post);
	}
	return NULL;
}
