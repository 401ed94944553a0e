#include "table/parse/sentences/surroundings.h"

#include <string.h>

#include "table/parse/forms/headings.h"
#include "table/parse/sentences/force.h"

#define COURTESIES (WORD_FILLER | WORD_COURTESY | WORD_FOOTER | WORD_ALSO | WORD_YES | WORD_JOINER)
/* These take back what precedes them, and so do nothing to what follows. */
#define SECOND_THOUGHTS (WORD_CORRECTION | WORD_RETRACTION | WORD_NO)
#define RESERVATIONS (SECOND_THOUGHTS | WORD_IRONY | WORD_CONTRAST | WORD_PROVISO | WORD_CHOICE)
#define BEFORE_GROUNDS (COURTESIES | WORD_SELF | WORD_NEGATION | WORD_HEDGE | WORD_ARTICLE)

enum bearing {
	BEARS_NOTHING,    /* "Thanks, Ann" */
	BEARS_ON_EARLIER, /* "No, wait" */
	BEARS_GROUNDS,    /* "he is too quiet" */
	BEARS_ANYTHING,
};

struct reading {
	enum bearing bearing;
	kinds_t kinds;
	audience_t addressed; /* "Sorry, Bob" may correct a vote for Dan */
	audience_t excluded;  /* "not Bob" */
	bool has_pointer, has_verb, is_fragment, is_signature;
};

static bool is_seat(const struct token *token)
{
	return token->seat && (!token->kinds || token->is_capital);
}

/* "Bob", "he" or "his". Without its diacritic, the Polish for "her" is "I". */
static bool is_player(const struct token *token)
{
	return is_seat(token) || (token->kinds & (WORD_PRONOUN | WORD_SELF)) == WORD_PRONOUN ||
	       (token->is_grounds && (token->kinds & WORD_OTHERS));
}

/* "Hi Sam" and "Thanks,\nAnnie", but not "Sorry. Mistake." */
static bool is_greeted(const struct remark *remark, const struct remark *previous,
		       const struct token *token)
{
	if (!token_is_unknown(token) || !token->is_capital)
		return false;
	if (token > remark->start)
		return token[-1].kinds & WORD_COURTESY;
	return previous && previous->mentions_before == remark->mentions_before &&
	       (previous->end[-1].kinds & WORD_COURTESY) &&
	       (token->starts_line || previous->sentence == remark->sentence);
}

/*
 * Grounds open with a player or with one of the catalogue's words for them. An unknown word before
 * that could be a condition, as in "providing he lied", and "she shouts" could end a quotation.
 */
static bool gives_grounds(const struct remark *remark, kinds_t kinds)
{
	const struct token *head = NULL, *last = remark->end - 1;
	bool has_grounds = false, has_player = false, has_unknown = false, is_own = false;

	if (remark->start->kinds & WORD_REASON)
		return true;
	for (const struct token *token = remark->start; token <= last; token++) {
		has_grounds |= token->is_grounds;
		has_unknown |= !token->is_grounds && !token->kinds;
		has_player |= is_player(token);
		if (!head && (is_player(token) || token->is_grounds))
			head = token;
		if (!head && !(token->kinds & BEFORE_GROUNDS))
			return false;
		is_own |= !head && (token->kinds & WORD_SELF);
	}
	if (!head || (!has_player && (is_own || has_unknown)) || (kinds & CONDITIONS) ||
	    (last->kinds & WORD_REPORT))
		return false;
	return has_grounds || (!is_seat(head) && !is_own && !last->is_pointer &&
			       last - head + 1 >= SHORTEST_CLAUSE);
}

static struct reading read_remark(const struct remark *remark, const struct remark *previous,
				  seat_t writer)
{
	struct reading reading = {0};
	size_t strange = 0;
	bool excludes = false;

	for (const struct token *token = remark->start; token < remark->end; token++) {
		reading.kinds |= token->kinds;
		reading.has_pointer |= token->is_pointer;
		reading.has_verb |= token->openings.count > 0;
		if (is_greeted(remark, previous, token) ||
		    (is_seat(token) && token->seat == writer))
			reading.is_signature |= token->starts_line;
		else if (is_seat(token))
			audience_add(excludes ? &reading.excluded : &reading.addressed,
				     token->seat);
		else if (is_seat(remark->end - 1) &&
			 (token->kinds & (WORD_NEGATION | WORD_INSTEAD | WORD_LINK)))
			excludes |= !(token->kinds & WORD_LINK);
		else if (token->kinds & SECOND_THOUGHTS)
			reading.bearing = BEARS_ON_EARLIER;
		else
			strange += !(token->kinds & COURTESIES);
	}
	reading.is_fragment = remark->end - remark->start < SHORTEST_CLAUSE;
	if (!strange && !(reading.kinds & WORD_IRONY))
		return reading;
	reading.addressed = reading.excluded = AUDIENCE_NONE;
	reading.is_signature &= reading.is_fragment;
	reading.bearing =
		!(reading.kinds & RESERVATIONS & ~WORD_NO) && gives_grounds(remark, reading.kinds)
			? BEARS_GROUNDS
			: BEARS_ANYTHING;
	return reading;
}

static struct reading *read_remarks(const struct tokenizer *tokenizer, struct remarks remarks)
{
	struct reading *readings =
		arena_alloc(tokenizer->arena, (remarks.count + 1) * sizeof *readings);

	for (size_t i = 0; i < remarks.count; i++) {
		const struct remark *remark = &remarks.items[i];
		struct reading *reading = &readings[i];

		*reading = read_remark(remark, i ? remark - 1 : NULL, tokenizer->vocabulary->seat);
		if (!i || reading->bearing != BEARS_ANYTHING || reading->has_pointer ||
		    remark[-1].mentions_before != remark->mentions_before ||
		    (reading->kinds & (RESERVATIONS | WORD_CONDITION | WORD_SELF | WORD_OTHERS)))
			continue;
		/* "He lied and then dodged" */
		if (reading[-1].bearing == BEARS_GROUNDS && remark[-1].end == remark->start &&
		    may_join_condition(remark->start))
			reading->bearing = BEARS_GROUNDS;
		/* A surname, a firm or a number under the writer's name */
		reading->is_signature |= reading[-1].is_signature && !reading->kinds;
	}
	return readings;
}

static audience_t seats_aimed_at(struct arena *arena, const struct mention *mention)
{
	struct strings words =
		text_words(arena, mention->exact && !mention->stretch ? mention->exact : "");
	audience_t seats = {0};
	int64_t seat;

	FOR_EACH (argument, mention->arguments.list)
		PUSH(arena, words, argument->words);
	FOR_EACH (word, words)
		if (text_number(*word, 1, LAST_SEAT, &seat))
			audience_add(&seats, seat);
	return seats;
}

/* Whether a remark on another line than an exact order could be about it. */
static bool may_refer_back(const struct remark *remark, const struct reading *reading)
{
	return (remark->is_under_mention && remark->end->type != TOKEN_QUESTION) ||
	       reading->has_pointer || reading->has_verb || reading->is_fragment ||
	       (remark->start->kinds & (WORD_JOINER | WORD_PREDICATE | WORD_LINK)) ||
	       (reading->kinds & (RESERVATIONS | WORD_NEGATION | WORD_SELF));
}

/* A post is an argument, so only a remark that plainly is about its vote puts that in doubt. */
static bool plainly_refers_back(const struct remark *remark, const struct reading *reading)
{
	return (remark->start->kinds & WORD_PREDICATE && !remark->start->is_capital) ||
	       ((reading->is_fragment ? reading->kinds : remark->start->kinds) &
		(WORD_CORRECTION | WORD_RETRACTION)) ||
	       (remark->start->is_pointer && remark->start + 1 < remark->end &&
		(remark->start[1].kinds & (WORD_TIME | WORD_REPORT)) &&
		(reading->kinds & WORD_REPORT || is_seat(remark->start + 2)));
}

/* "Ignore these" and "This is not final", but not "Hope this works". */
static bool may_take_list_back(const struct reading *reading)
{
	return (reading->kinds & (WORD_RETRACTION | WORD_CORRECTION | WORD_IRONY)) ||
	       (reading->has_pointer && !(reading->kinds & WORD_CONDITION) &&
		(reading->kinds & (WORD_NEGATION | WORD_REPORT | WORD_PROVISO)));
}

static bool is_in_list(const struct mention *mention)
{
	return mention->stretch && mention->exact;
}

/* What the text holds after the mention in hand. */
struct sequel {
	size_t strange_sentence; /* the nearest with a remark that is not harmless, or SIZE_MAX */
	audience_t addressed, excluded;
	audience_t named_next; /* by a bare name straight after it */
	bool may_refer_back, plainly_refers_back, takes_list_back;
	bool is_bracketed;   /* that nearest remark is */
	bool has_void_order; /* which may have been meant as the rest of a sheet */
};

static void add_to_sequel(struct sequel *sequel, const struct remark *remark,
			  const struct reading *reading)
{
	sequel->addressed = audience_union(sequel->addressed, reading->addressed);
	if (!audience_is_empty(reading->addressed) || reading->bearing >= BEARS_GROUNDS)
		sequel->named_next =
			token_ends_sentence(remark->end) ? reading->addressed : AUDIENCE_NONE;
	sequel->excluded = audience_union(sequel->excluded, reading->excluded);
	if (reading->bearing == BEARS_GROUNDS)
		sequel->plainly_refers_back = false;
	if (reading->bearing == BEARS_NOTHING || reading->bearing == BEARS_GROUNDS ||
	    reading->is_signature)
		return;
	sequel->strange_sentence = remark->sentence;
	sequel->is_bracketed = remark->start->is_bracketed;
	sequel->takes_list_back |= !remark->start->is_bracketed && may_take_list_back(reading);
	sequel->may_refer_back |= may_refer_back(remark, reading);
	sequel->plainly_refers_back = plainly_refers_back(remark, reading);
}

static void judge_by_what_follows(const struct tokenizer *tokenizer, struct remarks remarks,
				  const struct reading *readings, struct mentions mentions)
{
	struct sequel sequel = {SIZE_MAX};
	size_t next = remarks.count;
	bool amends = tokenizer->vocabulary->views->amends_sheet;
	size_t listed = 0;

	FOR_EACH (mention, mentions)
		listed += is_in_list(mention);
	for (size_t i = mentions.count; i--;) {
		struct mention *mention = &mentions.items[i];
		audience_t aimed_at = seats_aimed_at(tokenizer->arena, mention);

		for (; next && remarks.items[next - 1].mentions_before > i; next--)
			add_to_sequel(&sequel, &remarks.items[next - 1], &readings[next - 1]);

		bool is_aimed = !audience_is_empty(aimed_at);
		bool runs_on = sequel.strange_sentence == mention->sentence;

		mention->is_doubted = runs_on || sequel.may_refer_back ||
				      (!mention->exact && sequel.strange_sentence != SIZE_MAX) ||
				      (is_aimed && !audience_within(sequel.addressed, aimed_at)) ||
				      audience_meets(sequel.excluded, aimed_at) ||
				      (sequel.has_void_order && !amends && (!mention->exact || !i));
		/* A sheet is full of comments, and an unanswered question would lose all of it. */
		if (is_in_list(mention))
			mention->is_doubted = sequel.takes_list_back ||
					      sequel.plainly_refers_back ||
					      (runs_on && !sequel.is_bracketed && listed == 1);
		mention->is_doubted_in_post =
			(runs_on && !mention->is_bold) || sequel.plainly_refers_back ||
			(is_aimed && !audience_within(sequel.named_next, aimed_at));
		/* "Vote Dan. Bob." and "Vote Dan. I won't vote Dan." */
		sequel.named_next =
			mention->exact || mention->openings.count ? AUDIENCE_NONE : aimed_at;
		sequel.addressed = audience_union(sequel.addressed, sequel.named_next);
		/* "Vote Dan. Please make the vote Bob." */
		if (mention->force >= FORCE_FAINT && i && mention[-1].sentence < mention->sentence)
			sequel.addressed = audience_union(sequel.addressed, aimed_at);
		sequel.has_void_order |= mention->force > FORCE_LIKELY;
		sequel.may_refer_back |= mention->force == FORCE_UNCLEAR ||
					 mention->force == FORCE_NEGATED ||
					 mention->force == FORCE_ASKED;
	}
}

/* Whether a remark in an earlier sentence could make an example or a quotation of an order. */
static bool may_introduce(const struct remark *remark, const struct reading *reading)
{
	return reading->has_pointer || reading->is_fragment ||
	       (remark->end[-1].kinds & WORD_TIME) ||
	       (reading->kinds & (WORD_REPORT | WORD_NEGATION | CONDITIONS));
}

/* "Look at this" does, and so does "Only a fool would" with no full stop. "This is odd" does not.
 */
static bool may_lead_to_quotation(const struct remark *remark, const struct reading *reading)
{
	const struct token *last = remark->end - 1;

	for (const struct token *token = remark->start; token <= last; token++)
		if (token->is_showing && (!token->is_pointer || token == last))
			return true;
	return (reading->kinds & WORD_REPORT) ||
	       (reading->bearing == BEARS_ANYTHING && remark->end->is_line_break &&
		(last->kinds & WORD_TIME));
}

/* Whether the last sentence of these remarks may give the mention as another's words. */
static bool is_given_as_quotation(struct arena *arena, const struct remark *remarks,
				  const struct reading *readings, size_t count,
				  const struct mention *mention)
{
	size_t sentence = remarks[count - 1].sentence;
	bool leads = false;

	if (mention->concludes || (sentence == mention->sentence && !mention->has_own_line))
		return false;
	for (; count && remarks[count - 1].sentence == sentence; count--)
		leads |= may_lead_to_quotation(&remarks[count - 1], &readings[count - 1]);

	/* What Bob said is grounds for a vote against Bob, and hardly that vote itself. */
	const struct token *subject = remarks[count].start;

	return leads &&
	       !(is_seat(subject) && audience_has(seats_aimed_at(arena, mention), subject->seat));
}

/* "Here are my orders for the club game", but not "Bob's orders" or "my old orders". */
static bool announces_list(const struct remark *remark, const struct reading *reading)
{
	bool has_heading = false;

	for (const struct token *token = remark->start; token < remark->end; token++) {
		if (is_seat(token) || (token->is_pointer && !token->is_showing) ||
		    (token_is_unknown(token) && strchr(token->text, '\'')))
			return false;
		has_heading |= is_heading_word(token->text);
	}
	return has_heading &&
	       !(reading->kinds & (WORD_REPORT | WORD_NEGATION | WORD_OTHERS | CONDITIONS));
}

static void judge_by_what_precedes(struct arena *arena, struct remarks remarks,
				   const struct reading *readings, struct mentions mentions)
{
	bool is_introduced = false, is_listed = false, is_quoted = false;

	for (size_t i = 0, next = 0; i < mentions.count; i++) {
		struct mention *mention = &mentions.items[i];
		size_t first = next, sentence_before = mention->sentence;
		bool runs_on = false;

		for (; next < remarks.count && remarks.items[next].mentions_before == i; next++)
			if (remarks.items[next].sentence < mention->sentence)
				sentence_before = remarks.items[next].sentence;
		/* What introduces an order introduces those straight after it too. */
		if (next > first) {
			is_introduced = is_listed = false;
			is_quoted = is_given_as_quotation(arena, remarks.items + first,
							  readings + first, next - first, mention);
		}
		if (next > first && is_in_list(mention) &&
		    announces_list(&remarks.items[next - 1], &readings[next - 1])) {
			is_quoted = false;
			continue;
		}
		for (size_t at = first; at < next; at++) {
			const struct remark *remark = &remarks.items[at];
			/* A letter's opening line ends in a comma. */
			bool is_apart = remark->sentence < mention->sentence ||
					(mention->exact && remark->end->type == TOKEN_COMMA);

			/* "He stays silent, then I vote Dan." */
			runs_on |= !is_apart && readings[at].bearing == BEARS_GROUNDS &&
				   at + 1 == next && !mention->concludes &&
				   may_join_condition(remark->end +
						      (remark->end->type == TOKEN_COMMA));
			if (readings[at].bearing != BEARS_ANYTHING ||
			    remark->sentence < sentence_before)
				continue;
			is_listed |= !is_apart && remark->end->type == TOKEN_COLON;
			runs_on |= !is_apart && !mention->concludes;
			is_introduced |= is_apart && (remark->end[-1].passage == mention->passage ||
						      may_introduce(remark, &readings[at]));
		}
		mention->is_doubted |= is_listed || is_quoted ||
				       (!is_in_list(mention) && (runs_on || is_introduced));
		mention->is_doubted_in_post |=
			is_quoted || ((runs_on || is_listed) && !mention->is_bold);
	}
}

void surroundings_judge(const struct tokenizer *tokenizer, struct remarks remarks,
			struct mentions mentions)
{
	if (!mentions.count)
		return;

	const struct reading *readings = read_remarks(tokenizer, remarks);

	judge_by_what_follows(tokenizer, remarks, readings, mentions);
	judge_by_what_precedes(tokenizer->arena, remarks, readings, mentions);
}
