#include "table/parse/sentences/force.h"

#include <glib.h>

#define DENIALS (WORD_NEGATION | WORD_NO | WORD_INSTEAD)
#define MOST_UNKNOWN_IN_LEAD 2

void mentions_weaken(struct sentence_reader *reader, size_t first, enum force force)
{
	struct mentions mentions = reader->read.mentions;

	for (size_t i = MAX(first, reader->reach[force]); i < mentions.count; i++)
		mentions.items[i].force = MAX(mentions.items[i].force, force);
	reader->reach[force] = mentions.count;
}

static enum force force_of_kinds(kinds_t kinds)
{
	return kinds & (DENIALS | WORD_IRONY)                    ? FORCE_NEGATED
	       : kinds & (CONDITIONS | WORD_CHOICE)              ? FORCE_CONDITIONAL
	       : kinds & WORD_ASKING                             ? FORCE_ASKED
	       : kinds & (WORD_REPORT | WORD_TIME | WORD_OTHERS) ? FORCE_TALK
	       : kinds & WORD_SUGGESTION                         ? FORCE_FAINT
	       : kinds & WORD_HEDGE                              ? FORCE_LIKELY
								 : FORCE_CERTAIN;
}

bool verb_is_first_person(const struct token *verb)
{
	struct strings endings = lexicon_spelling(verb->language, "own-verb-endings");

	FOR_EACH (ending, endings)
		if (text_ends(verb->text, *ending))
			return true;
	return verb->kinds & WORD_SELF;
}

enum force force_of_exact(const struct sentence_reader *reader)
{
	const struct clause_so_far *lead = &reader->clause;
	enum force binds = reader->sentence.binds;

	if (lead->last && (lead->last->kinds & WORD_NEGATION))
		return FORCE_NEGATED;
	if (binds == FORCE_QUOTED)
		return binds;
	return binds > FORCE_LIKELY || reader->list_force ||
			       (lead->kinds &
				(WORD_NEGATION | CONDITIONS | WORD_REPORT | WORD_ASKING)) ||
			       (lead->last && (lead->last->kinds & (WORD_SUGGESTION | WORD_LINK)))
		       ? FORCE_LIKELY
		       : FORCE_CERTAIN;
}

/* "I feel bound to vote Bob" may be an order. "A reason to vote Bob" and "for voting Bob" are not.
 */
static enum force force_of_strange_lead(const struct clause_so_far *lead)
{
	bool is_linked = lead->last && (lead->last->kinds & (WORD_LINK | WORD_ARTICLE)) &&
			 !(lead->kinds & WORD_NEW);
	bool has_subject = lead->kinds & (WORD_SELF | WORD_SUGGESTION);

	if (!lead->unknown)
		return !is_linked || !(lead->kinds & WORD_COURTESY) ? FORCE_CERTAIN
		       : has_subject                                ? FORCE_FAINT
								    : FORCE_TALK;
	return is_linked == has_subject && (has_subject || lead->unknown <= MOST_UNKNOWN_IN_LEAD)
		       ? FORCE_FAINT
		       : FORCE_TALK;
}

bool may_join_condition(const struct token *token)
{
	return token->type == TOKEN_PAUSE ||
	       (token->kinds & (WORD_JOINER | WORD_FILLER)) == WORD_JOINER;
}

enum force force_of_lead(const struct sentence_reader *reader, const struct token *verb,
			 bool is_bold)
{
	const struct clause_so_far *lead = &reader->clause;
	bool is_own = lead->has_own_subject || verb_is_first_person(verb);
	bool stands_out = is_bold && lead->unknown && !(lead->last->kinds & ~IDLE_WORDS);
	/* In "he lied I vote Bob", a comma is missing. */
	bool runs_on = lead->unknown && (lead->has_own_subject || stands_out);
	enum force force = force_of_kinds(lead->kinds & ~(runs_on ? WORD_OTHERS : 0));

	if (verb->is_quoted)
		return FORCE_QUOTED;
	if (lead->has_seat && !lead->has_own_subject && !stands_out)
		force = MAX(force, FORCE_TALK);
	if (!runs_on)
		force = MAX(force, force_of_strange_lead(lead));
	if (((lead->unknown || lead->has_seat) && !stands_out) || reader->sentence.is_reason)
		force = MAX(force, FORCE_LIKELY);
	if (!is_own && !(is_bold && reader->sentence.inherits == FORCE_LIKELY))
		force = MAX(force, reader->sentence.inherits);
	/* "What if he lies? Then I vote Bob." */
	if ((reader->sentence.first->kinds & WORD_JOINER) &&
	    (reader->was_conditional ||
	     (may_join_condition(reader->sentence.first) && !reader->read.mentions.count)))
		force = MAX(force, FORCE_LIKELY);
	return MAX(force, reader->sentence.binds);
}

void judge_tail(struct sentence_reader *reader)
{
	const struct clause_so_far *tail = &reader->clause;
	struct mention *mention = &reader->read.mentions.items[reader->read.mentions.count - 1];
	const struct order_arguments *arguments = &mention->arguments;
	kinds_t kinds = (tail->opening & ~WORD_OTHERS) | (tail->kinds & CONDITIONS);
	bool is_thin = mention->stretch
			       ? !mention->stretch->has_value
			       : !arguments->list.count || arguments->is_guessed ||
					 !mention->openings.count ||
					 arguments->list.items[arguments->list.count - 1].sort ==
						 SORT_NUMBER;

	if (mention->exact)
		return;
	/* "Bob not Dan" and "Bob instead of Dan" */
	if (tail->has_seat && !tail->unknown && (kinds & (WORD_NEGATION | WORD_INSTEAD)))
		kinds &= ~DENIALS;
	else if (tail->has_seat || (tail->kinds & (WORD_OTHERS | WORD_PRONOUN | WORD_INSTEAD)) ||
		 ((tail->kinds & WORD_LINK) && (tail->kinds & WORD_COURTESY)))
		mention->force = MAX(mention->force, FORCE_LIKELY);
	if ((kinds & WORD_PREDICATE) && !(tail->opening & WORD_OTHERS) && !tail->has_seat)
		mention->force = MAX(mention->force, FORCE_TALK);
	if (tail->opening & WORD_OTHERS)
		kinds &= CONDITIONS | WORD_CHOICE;
	if (tail->unknown ||
	    (tail->last && (tail->last->kinds & WORD_LINK) && !arguments->list.count))
		mention->force = MAX(mention->force, is_thin && reader->read.mentions.count == 1
							     ? FORCE_UNCLEAR
						     : is_thin ? FORCE_FAINT
							       : FORCE_LIKELY);
	mentions_weaken(reader, reader->sentence.first_mention,
			tail->kinds & (WORD_RETRACTION | WORD_IRONY) && !tail->unknown
				? FORCE_RETRACTED
				: force_of_kinds(kinds));
}

/* What a clause with no order in it makes of the orders before it. */
static void judge_afterthought(struct sentence_reader *reader, const struct token *end)
{
	const struct clause_so_far *clause = &reader->clause;
	size_t own = reader->sentence.first_mention, count = reader->read.mentions.count;
	bool is_attached = own < count, is_bare = !clause->unknown && !reader->sentence.is_reason;
	size_t first = is_attached ? own : reader->recent;
	kinds_t kinds = clause->kinds & ~(clause->has_seat ? DENIALS : 0);
	/* "Odd, no?" takes nothing back. */
	bool is_statement = token_ends_sentence(end) && end->type != TOKEN_QUESTION;

	if (kinds & (WORD_RETRACTION | WORD_IRONY))
		mentions_weaken(reader, is_bare || is_attached ? first : 0,
				is_bare ? FORCE_RETRACTED : FORCE_LIKELY);
	/* Further down, "just kidding" may be about something else. */
	if ((kinds & WORD_RETRACTION) && first == count)
		mentions_weaken(reader, 0, FORCE_LIKELY);
	if (is_bare && !(kinds & WORD_OTHERS) && (kinds & (WORD_NEGATION | WORD_NO)))
		mentions_weaken(reader, first,
				is_attached || (is_statement && !(kinds & WORD_SELF))
					? FORCE_RETRACTED
					: FORCE_LIKELY);
	else if (is_bare && (kinds & (WORD_REPORT | WORD_TIME | WORD_CHOICE | WORD_HEDGE)))
		mentions_weaken(reader, first,
				is_attached && !(kinds & WORD_PRONOUN) &&
						!(clause->has_seat && (kinds & WORD_TIME))
					? force_of_kinds(kinds & ~WORD_OTHERS)
					: FORCE_LIKELY);
	if (!is_attached) {
		if (clause->opening & WORD_PROVISO)
			mentions_weaken(reader, first, FORCE_LIKELY);
		return;
	}
	if ((clause->first & CONDITIONS) && !reader->sentence.is_reason)
		mentions_weaken(reader, first, FORCE_CONDITIONAL);

	struct mention *last = &reader->read.mentions.items[count - 1];

	/* Bold type ends an order, so "**Vote Bob**, he knew before the flip" has no condition. */
	if ((last->is_bold ? clause->opening : kinds) & (CONDITIONS | WORD_CHOICE))
		mentions_weaken(reader, first, FORCE_LIKELY);
	if (clause->first & WORD_REPORT)
		mentions_weaken(reader, first, FORCE_TALK);
	/* "Shoot, I forgot." */
	if (clause->unknown && last->is_plain && !last->arguments.list.count && !last->exact &&
	    !reader->sentence.is_reason && !reader->tokenizer.vocabulary->views->amends_sheet)
		last->force = MAX(last->force, FORCE_FAINT);
}

/* What a clause with no order in it makes of the orders after it. */
static void judge_preamble(struct sentence_reader *reader, const struct token *end)
{
	const struct clause_so_far *clause = &reader->clause;
	struct sentence_so_far *sentence = &reader->sentence;
	kinds_t last = clause->last ? clause->last->kinds : 0;
	bool is_address = clause->has_seat && !clause->unknown && !(clause->kinds & ~EMPTY_WORDS);
	enum force binds = FORCE_CERTAIN;

	if ((last & WORD_REPORT) ||
	    (end->type == TOKEN_COLON &&
	     ((clause->kinds & WORD_REPORT) || (is_address && !(clause->kinds & WORD_COURTESY)))))
		binds = FORCE_QUOTED;
	else if (clause->kinds & WORD_IRONY || ((last & WORD_NEGATION) && clause->words > 1))
		binds = FORCE_NEGATED;
	else if (clause->opening & CONDITIONS)
		binds = clause->first & CONDITIONS ? FORCE_CONDITIONAL : FORCE_LIKELY;
	else if (end->type == TOKEN_COLON || (!clause->unknown && !clause->has_seat))
		binds = force_of_kinds(
			clause->kinds &
			~(clause->unknown ? 0 : WORD_NO | WORD_NEGATION | WORD_OTHERS));
	else if (clause->kinds & (WORD_REPORT | CONDITIONS))
		binds = FORCE_LIKELY;
	sentence->binds = MAX(sentence->binds, binds);
	if (end->type == TOKEN_COLON && end[1].starts_line && binds > FORCE_FAINT)
		reader->list_force = binds;
	if (is_address && !(clause->kinds & WORD_COURTESY))
		sentence->inherits = MAX(sentence->inherits, FORCE_TALK);
	else if (clause->unknown || (clause->kinds & WORD_OTHERS))
		sentence->inherits = MAX(sentence->inherits, FORCE_LIKELY);
}

static void add_remark(struct sentence_reader *reader, const struct token *end)
{
	const struct passage *passages = reader->passages.items;
	struct mentions mentions = reader->read.mentions;
	struct remark remark = {reader->clause.start, end, reader->sentence.number, mentions.count};

	remark.is_under_mention =
		mentions.count &&
		passages[remark.start->passage].line ==
			passages[mentions.items[mentions.count - 1].passage].line + 1;
	PUSH(reader->tokenizer.arena, reader->remarks, remark);
}

void judge_clause(struct sentence_reader *reader, const struct token *end)
{
	struct sentence_so_far *sentence = &reader->sentence;

	if (reader->clause.follows_mention) {
		judge_tail(reader);
	} else if (reader->clause.words) {
		add_remark(reader, end);
		if (reader->read.mentions.count)
			judge_afterthought(reader, end);
		judge_preamble(reader, end);
	}
	sentence->kinds |= reader->clause.kinds;
	reader->clause = (struct clause_so_far){0};
}

void judge_sentence(struct sentence_reader *reader, const struct token *end, bool ends_line)
{
	struct sentence_so_far *sentence = &reader->sentence;
	struct mentions mentions = reader->read.mentions;
	/* "Vote Bob, who is with me?" */
	bool asks_apart =
		!reader->clause.follows_mention && reader->clause.words >= SHORTEST_CLAUSE;

	judge_clause(reader, end);
	if (end->type == TOKEN_QUESTION)
		mentions_weaken(reader, sentence->first_mention,
				asks_apart ? FORCE_LIKELY : FORCE_ASKED);
	if (!sentence->first)
		return;
	for (size_t i = sentence->first_mention; i < mentions.count; i++)
		mentions.items[i].has_own_line |= ends_line && sentence->first->starts_line;
	/* A list of orders ends with its last order, but a quotation may hold anything. */
	if (sentence->first_mention == mentions.count && reader->list_force != FORCE_QUOTED)
		reader->list_force = FORCE_CERTAIN;
	if (sentence->has_words) {
		reader->recent = sentence->first_mention;
		reader->was_conditional =
			end->type == TOKEN_QUESTION || (sentence->kinds & CONDITIONS);
	}
	*sentence = (struct sentence_so_far){mentions.count, sentence->number + 1};
}
