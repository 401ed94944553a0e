#include "table/parse/talk/thread_reply.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"
#include "table/parse/talk/addressees.h"
#include "table/parse/talk/courtesy.h"
#include "table/parse/talk/plain_words.h"
#include "table/parse/translate.h"
#include "table/parse/typed.h"

enum line_sort {
	LINE_BLANK,
	LINE_PROSE,
	LINE_COURTESY,
	LINE_ORDERS,
	LINE_COMMAND,
	LINE_BARE_COMMAND, /* one word, which may as well open a sentence on the next line */
};

static bool starts_small(const char *text)
{
	return g_unichar_islower(g_utf8_get_char(text));
}

static bool continues_sentence(struct strings lines, size_t index)
{
	const char *before = index ? lines.items[index - 1] : "";

	return *before && g_utf8_strlen(before, -1) >= SHORTEST_WRAPPED &&
	       starts_small(lines.items[index]) && !strchr(".!?:", before[strlen(before) - 1]);
}

static bool trails_off(const char *typed)
{
	return strpbrk(typed, "?!") || strstr(typed, "..") || strstr(typed, "…");
}

static bool has_known_arguments(const struct reader_state *state, const struct clause *clause,
				const char *usage)
{
	struct strings arguments = strings_from(clause->words, 1);

	FOR_EACH (word, arguments)
		if (!vocabulary_knows(state->arena, state->vocabulary, *word) &&
		    !language_find(*word) &&
		    !strings_contain(plain_words(state->arena, usage, SIZE_MAX), *word))
			return false;
	return true;
}

/* The commands that can tell their arguments from talk have done so, in `is_meant`. */
static bool has_arguments_of_command(const struct reader_state *state,
				     const struct command_spec *spec, const struct clause *clause)
{
	FOR_EACH (word, clause->words)
		if (word_is_listed(state->arena, "talk.words.no-argument", *word))
			return false;
	return starts_small(clause->typed) || strpbrk(clause->typed, "0123456789/") ||
	       (spec->is_meant && spec->is_meant != is_word_and_one_more) ||
	       has_known_arguments(state, clause, spec->usage);
}

/* Such as "Revive Ann", which would give much away if it were posted. */
static bool is_masters_order(const struct reader_state *state, const struct clause *clause)
{
	if (!state->vocabulary->for_master || !clause_is_order(state, clause))
		return false;

	const struct order_word *word =
		vocabulary_order_word(state->vocabulary, clause->words.items[0]);

	return word && word->giver != GIVER_SEAT &&
	       !(clause->words.count > 1 && !clause->text &&
		 is_everyday_word(state->arena, clause->words.items[1])) &&
	       (clause->text ||
		(!trails_off(clause->typed) &&
		 (starts_small(clause->typed) || has_known_arguments(state, clause, ""))));
}

static enum line_sort sort_of_clause(const struct reader_state *state, const struct clause *clause)
{
	const struct command_spec *spec = clause_command(state, clause);

	if (!spec)
		return is_masters_order(state, clause) ? LINE_COMMAND
		       : !vocabulary_has_forms(state->vocabulary) &&
				       clause_passage(state, clause, 0).is_exact
			       ? LINE_ORDERS
			       : LINE_PROSE;
	if (spec->traits & TAKES_TEXT)
		return LINE_PROSE;
	if (spec->claims)
		return LINE_COMMAND;
	/* An address or a correction must not be posted, even in a command that is miswritten. */
	if (strchr(clause->typed, '=') || strchr(clause->typed + 1, '@'))
		return LINE_COMMAND;
	if (!clause_has_shape(spec, clause) || trails_off(clause->typed))
		return LINE_PROSE;
	if (clause->words.count == 1)
		return text_ends(clause->typed, ",") ? LINE_PROSE : LINE_BARE_COMMAND;
	return has_arguments_of_command(state, spec, clause) ? LINE_COMMAND : LINE_PROSE;
}

static enum line_sort sort_of_line(const struct reader_state *state, struct strings lines,
				   size_t index)
{
	if (!*orders_skip_spaces(lines.items[index]))
		return LINE_BLANK;
	if (continues_sentence(lines, index))
		return LINE_PROSE;

	struct clauses clauses = clauses_of_line(state, lines.items[index]);
	enum line_sort sort = LINE_PROSE;
	bool has_command = false;

	/* However they go on, a seat's orders must not be posted. */
	if (clauses_give_seat_orders(state, clauses))
		return LINE_COMMAND;
	FOR_EACH (clause, clauses) {
		if ((sort = sort_of_clause(state, clause)) == LINE_PROSE)
			break;
		has_command |= sort != LINE_ORDERS;
	}
	if (sort == LINE_PROSE)
		return text_is_courtesy(state, lines.items[index]) ? LINE_COURTESY : LINE_PROSE;
	return clauses.count > 1 && has_command ? LINE_COMMAND : sort;
}

/* "Wait" above "that cannot be right" is talk, and so is "Stop" below a post. */
static enum line_sort sort_of_bare_word(const struct reader_state *state, const char *line,
					const enum line_sort *sort,
					const enum line_sort *last_prose)
{
	const struct clause *clause = clauses_of_line(state, line).items;
	bool is_small = starts_small(clause->typed);

	if (last_prose && last_prose > sort)
		return is_small && sort[1] != LINE_PROSE ? LINE_COMMAND : LINE_PROSE;
	return !last_prose || is_small || !(clause_command(state, clause)->traits & NEEDS_YES)
		       ? LINE_COMMAND
		       : LINE_PROSE;
}

/* "Say what?", "Tell me why" and "Team, listen" only start like commands. */
static bool is_command_of_talk(const struct reader_state *state, const struct command_spec *spec,
			       const struct clause *clause, struct strings words)
{
	if (spec->traits & TAKES_SEAT)
		return clause_aims_at_seat(state, clause);
	if (text_equal(spec->name, "say"))
		return !word_is_listed(state->arena, "talk.words.after-say", words.items[1]);
	return text_equal(spec->name, "announce") || text_equal(spec->name, "unsigned") ||
	       opening_addresses_a_few(state, (struct strings){0}, clause->typed);
}

/* The colon follows the command's word, or the last seat that it names. */
static bool has_colon_after_address(const struct reader_state *state,
				    const struct command_spec *spec, const struct clause *clause)
{
	size_t head = strcspn(clause->typed, ":");
	struct strings words =
		plain_words(state->arena, text_slice(state->arena, clause->typed, head), SIZE_MAX);

	if (!clause->typed[head] || !(spec->traits & TAKES_SEAT))
		return clause->typed[head] && words.count == 1;
	for (size_t i = 1; i < words.count; i++)
		if (!word_names_seat(state, words.items[i]) &&
		    !word_leads_to_seat(state->arena, words.items[i]) &&
		    !word_is_listed(state->arena, "talk.words.and", words.items[i]))
			return false;
	return words.count > 1;
}

static enum address_form form_of_address(const struct reader_state *state,
					 const struct command_spec *spec,
					 const struct clause *clause)
{
	struct strings words = plain_words(state->arena, clause->typed, 2);

	if (has_colon_after_address(state, spec, clause))
		return ADDRESS_COLON;
	if (words.count < 2 || !is_command_of_talk(state, spec, clause, words))
		return ADDRESS_NONE;
	/* Only the English words for these commands are also the way to start a sentence. */
	return starts_small(clause->typed) || !text_equal(words.items[0], spec->name)
		       ? ADDRESS_PLAIN
		       : ADDRESS_CAPITAL;
}

/* A line may hold several sentences, but within it only a colon makes an address. */
static bool line_addresses_a_few(const struct reader_state *state, struct strings channels,
				 const char *line, bool is_continued)
{
	for (const char *at = line; *at; at += strcspn(at, ";.!?"), at += *at != '\0') {
		const char *piece =
			text_trim(state->arena, text_slice(state->arena, at, strcspn(at, ";.!?")));
		bool opens = at == line ? !is_continued : at[-1] == ';';

		if ((opens || strchr(piece, ':')) &&
		    opening_addresses_a_few(state, channels, orders_skip_bullet(piece)))
			return true;
	}
	return false;
}

static bool has_post(const struct reader_state *state, const char *text)
{
	struct parsed_message parsed;

	return message_parse(state->arena, state->commands, state->vocabulary, state->who,
			     state->limits, text, &parsed) ||
	       !parsed.is_courtesy;
}

/* The first command of talk decides, if nothing but orders, commands and greetings precede it. */
static enum address_form opening_address(const struct reader_state *state, const char *text,
					 struct strings lines)
{
	size_t offset = 0;

	FOR_EACH (line, lines) {
		struct clauses clauses = clauses_of_line(state, *line);

		FOR_EACH (clause, clauses) {
			const struct command_spec *spec = clause_command(state, clause);

			if (spec && (spec->traits & TAKES_TEXT))
				return has_post(state,
						text_slice(state->arena, text,
							   offset + (clause->onward - *line)))
					       ? ADDRESS_NONE
					       : form_of_address(state, spec, clause);
		}
		offset += strlen(*line) + 1;
	}
	return ADDRESS_NONE;
}

static bool names_own_team(struct arena *arena, struct strings channels, const char *line)
{
	struct strings first = plain_words_and_names(arena, channels, line, SIZE_MAX);

	return first.count && names_team(arena, channels, first.items[0]);
}

struct thread_reply thread_reply_read(const struct reader_state *state, struct strings channels,
				      const char *text)
{
	struct arena *arena = state->arena;
	struct strings lines = text_split(arena, text, '\n'), post = {0}, commands = {0};
	enum line_sort *sorts = arena_alloc(arena, (lines.count + 1) * sizeof *sorts);
	struct thread_reply reply = {.form = opening_address(state, text, lines)};
	const enum line_sort *last_prose = NULL;
	bool has_orders = false;

	for (size_t i = 0; i < lines.count; i++) {
		sorts[i] = sort_of_line(state, lines, i);
		if (sorts[i] == LINE_COMMAND)
			for (size_t taken = lines_unwrap_claimed(state, strings_from(lines, i));
			     taken; taken--)
				sorts[++i] = LINE_COMMAND;
		last_prose = sorts[i] == LINE_PROSE ? &sorts[i] : last_prose;
		has_orders |= sorts[i] == LINE_ORDERS;
	}
	for (size_t i = 0; i < lines.count; i++) {
		const char *line = lines.items[i];

		if (sorts[i] == LINE_BARE_COMMAND)
			sorts[i] = sort_of_bare_word(state, line, &sorts[i], last_prose);
		if (sorts[i] == LINE_COMMAND) {
			PUSH(arena, commands, line);
			continue;
		}
		PUSH(arena, post, line);
		if (reply.is_for_team == (reply.private_line != NULL) &&
		    line_addresses_a_few(state, channels, line, continues_sentence(lines, i))) {
			reply.private_line = typed_quote(arena, line);
			reply.is_for_team = names_own_team(arena, channels, line);
		}
	}
	reply.is_only_orders = has_orders && !last_prose;
	reply.post = text_trim(arena, strings_join(arena, post, "\n"));
	reply.commands = strings_join(arena, commands, "\n");
	return reply;
}
