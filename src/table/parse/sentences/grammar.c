#include "table/parse/sentences/grammar.h"

#include <glib.h>

#include "table/parse/sentences/force.h"

#define BOUNDARIES (WORD_JOINER | WORD_CONTRAST | WORD_REASON)
/* Before a verb, these are as good as unknown. */
#define CONTENT_WORDS (WORD_PREDICATE | WORD_PRONOUN | WORD_FROM | WORD_CHOOSE)

static void note_seat(struct sentence_reader *reader, const struct token *token)
{
	if (!token->seat || token->seat == reader->named)
		return;
	reader->named = token->seat;
	reader->seats_named++;
}

/* "Will" and "want to" are the writer's only where nobody else has been named. */
static bool names_writer(const struct clause_so_far *clause, const struct token *token)
{
	return (!clause->unknown && !clause->has_seat && !(clause->kinds & WORD_OTHERS)) ||
	       strings_contain(lexicon_spelling(token->language, "own-subjects"), token->text);
}

static void add_word(struct sentence_reader *reader, const struct token *token)
{
	struct clause_so_far *clause = &reader->clause;
	bool is_seat = token->seat && (!token->kinds || token->is_capital);
	/* "Thanks, Annie" */
	bool is_greeted = (reader->was_courteous && !token->kinds &&
			   (token->seat || token->is_capital) && !token[1].is_verb) ||
			  (token->seat && token->seat == reader->tokenizer.vocabulary->seat &&
			   !clause->words && token[1].type == TOKEN_STOP);
	kinds_t kinds = is_greeted ? WORD_COURTESY : token->kinds;
	/* Without its diacritic, the Polish for "her" is "I". */
	kinds &= kinds & WORD_SELF ? ~WORD_PRONOUN : UINT32_MAX;

	bool is_unknown = !is_seat &&
			  (!(kinds & ~CONTENT_WORDS) || (token->is_verb && !(kinds & ~WORD_HEDGE)));

	if (!clause->first && !clause->unknown && !clause->has_seat && !is_seat &&
	    !(kinds & (EMPTY_WORDS | WORD_CONTRAST)))
		clause->first = kinds;
	clause->opening |= clause->unknown ? 0 : kinds;
	clause->kinds |= kinds;
	clause->unknown += is_unknown;
	clause->has_seat |= is_seat && !is_greeted;
	if (is_unknown || is_seat || (kinds & WORD_OTHERS))
		clause->has_own_subject = false;
	else if (kinds & WORD_SELF)
		clause->has_own_subject |= names_writer(clause, token);
	if (token->argument && !is_greeted && (is_seat || !token->kinds))
		clause->argument = token;
	clause->start = clause->words++ ? clause->start : token;
	clause->last = token;
	reader->was_courteous = kinds & WORD_COURTESY;
	if (!is_greeted)
		note_seat(reader, token);
	if (kinds & EMPTY_WORDS)
		return;
	reader->sentence.has_words = true;
	if (is_unknown || (kinds & ~(WORD_SELF | WORD_HEDGE | WORD_SUGGESTION | WORD_NEW)) ||
	    is_seat)
		reader->read.has_prose[token->passage] = reader->has_prose = true;
	else if (token[1].type >= TOKEN_COMMA)
		reader->read.is_courtesy = false;
}

static void add_mention(struct sentence_reader *reader, const struct token *token,
			struct mention mention)
{
	struct sentence_so_far *sentence = &reader->sentence;
	const struct clause_so_far *lead = &reader->clause;

	mention.passage = token->passage;
	mention.sentence = sentence->number;
	mention.concludes = lead->words && (lead->start->kinds & WORD_JOINER) &&
			    !may_join_condition(lead->start);
	mention.adds |= (lead->kinds | sentence->kinds) & WORD_ALSO;
	mention.opens = mention.exact ||
			(!sentence->has_words && (mention.openings.count || mention.stretch));
	mention.is_own = lead->has_own_subject || (token->is_verb && token->language != ENGLISH &&
						   verb_is_first_person(token));
	mention.is_plain = !lead->words && !mention.arguments.has_links;
	if (lead->follows_mention)
		judge_tail(reader);
	else if ((lead->kinds & WORD_RETRACTION) && reader->read.mentions.count)
		mentions_weaken(reader, reader->recent, FORCE_RETRACTED);
	PUSH(reader->tokenizer.arena, reader->read.mentions, mention);
	sentence->inherits = mention.force == FORCE_UNCLEAR ? FORCE_LIKELY : mention.force;
	if (lead->kinds & (CONDITIONS | WORD_REPORT))
		sentence->binds = MAX(sentence->binds,
				      lead->kinds & CONDITIONS ? FORCE_CONDITIONAL : FORCE_LIKELY);
	if ((lead->first & (CONDITIONS | WORD_CHOICE)) && !mention.exact)
		mentions_weaken(reader, sentence->first_mention, FORCE_CONDITIONAL);
	sentence->has_words = true;
	reader->was_courteous = false;
	reader->clause = (struct clause_so_far){.follows_mention = true};
}

static bool stands_alone(const struct token *verb)
{
	FOR_EACH (opening, verb->openings)
		if (opening->stands_alone)
			return true;
	return false;
}

static struct order_arguments arguments_after(const struct sentence_reader *reader,
					      const struct token *token)
{
	return order_arguments_read(&reader->tokenizer, token,
				    reader->seats_named == 1 ? reader->named : 0);
}

/* "Bob gets my vote" and "за Боба голосую" */
static bool take_object_before(struct sentence_reader *reader, const struct token *verb,
			       struct order_arguments *arguments)
{
	struct clause_so_far *lead = &reader->clause;
	const struct token *object = lead->argument;

	if (!object || lead->unknown > !object->seat ||
	    !(verb->is_phrase || object->is_inflected || lead->has_own_subject ||
	      ((lead->kinds & WORD_LINK || !object->seat) && verb_is_first_person(verb))))
		return false;
	PUSH(reader->tokenizer.arena, arguments->list,
	     (struct order_argument){object->argument, argument_sort(object)});
	arguments->is_doubtful = true;
	lead->has_seat = false;
	lead->unknown = 0;
	return true;
}

/* Whether the order could well be another than these words make. */
static bool is_open_to_doubt(const struct sentence_reader *reader, const struct token *verb,
			     const struct order_arguments *arguments)
{
	const struct game_views *views = reader->tokenizer.vocabulary->views;
	const struct clause_so_far *lead = &reader->clause;
	const struct order_argument *only =
		arguments->list.count == 1 ? arguments->list.items : NULL;

	if (verb->is_doubtful || arguments->is_doubtful || (verb->kinds & WORD_HEDGE) ||
	    !verb->openings.count)
		return true;
	/* "The vote is on Bob" */
	if (lead->last && (lead->last->kinds & WORD_ARTICLE) && !(lead->kinds & WORD_NEW))
		return true;
	/* "I vote at 5" */
	if (only && only->sort == SORT_NUMBER && views->amends_sheet && arguments->has_links)
		return true;
	/* "Drone to d2" may be a move, and would be played as a summons. */
	return only && views->is_bare_order && *verb->openings.items[0].words &&
	       arguments->has_links && only->sort == SORT_PLACE && !(lead->kinds & WORD_NEW);
}

/* "Give me a minute" does, but "Vote him out" may well be meant to count. */
static bool opens_chat(const struct sentence_reader *reader, const struct token *verb,
		       const struct token *next)
{
	struct arena *arena = reader->tokenizer.arena;
	const struct vocabulary *vocabulary = reader->tokenizer.vocabulary;

	return is_everyday_word(arena, next->text) &&
	       (verb->openings.items[0].is_loose ||
		!audience_is_public(view_order_audience(arena, vocabulary->views, vocabulary->view,
							verb->openings.items[0].words)));
}

/* These return the token after what they have taken, or NULL if they took nothing. */

static const struct token *take_verb(struct sentence_reader *reader, const struct token *token)
{
	const struct clause_so_far *lead = &reader->clause;
	const struct token *next = token + 1;
	struct token verb = *token;

	if (token_is_unknown(token) && !lead->unknown && !lead->has_seat &&
	    !(lead->follows_mention && lead->words == 0) &&
	    (next->argument || (next->kinds & WORD_LINK) || next->type == TOKEN_COLON ||
	     reader->passages.items[token->passage].order))
		token_correct(&reader->tokenizer, &verb, true);
	if (!verb.is_verb && !(verb.kinds & WORD_CHOOSE))
		return NULL;
	/* "Move my drone from e2 to e4" names the piece, which the order does not. */
	if (verb.openings.count && !*verb.openings.items[0].words) {
		const struct token *piece = next + !!(next->kinds & (WORD_SELF | WORD_ARTICLE));

		next = piece->is_verb ? piece + 1 : next;
	}

	struct order_arguments arguments = arguments_after(reader, next);
	bool is_complete = arguments.list.count || stands_alone(&verb) ||
			   take_object_before(reader, &verb, &arguments);
	bool is_foreign = !verb.openings.count && verb.is_verb && !(verb.kinds & WORD_CHOOSE);

	/* The first verb of "I'll go shoot" and "I vote to lynch Bob" only leads to the second. */
	if (!is_complete && !is_foreign && !verb.is_doubtful &&
	    (next->is_verb || ((next->kinds & WORD_LINK) && next[1].is_verb)))
		return next + !next->is_verb;
	if (!is_complete || is_foreign) {
		if (verb.is_doubtful || reader->sentence.has_words ||
		    !reader->sentence.first->starts_line ||
		    (is_foreign ? !is_complete || arguments.is_guessed
				: !verb.is_verb || opens_chat(reader, &verb, next)))
			return NULL;
		reader->read.has_prose[token->passage] = reader->has_prose = true;
		add_mention(reader, token,
			    (struct mention){.force = FORCE_UNCLEAR, .openings = verb.openings});
		reader->read.mentions.items[reader->read.mentions.count - 1].opens = true;
		return arguments.end;
	}

	bool is_bold = verb.is_bold && arguments.end[-1].is_bold;
	enum force force = force_of_lead(reader, &verb, is_bold);

	if (is_open_to_doubt(reader, &verb, &arguments))
		force = MAX(force, FORCE_LIKELY);
	if (verb.is_doubtful && token_is_unknown(arguments.end))
		return NULL;
	add_mention(reader, token,
		    (struct mention){.force = force,
				     .openings = verb.openings,
				     .arguments = arguments,
				     .is_bold = is_bold});
	return arguments.end;
}

/* An order that starts with no word, as "e2-e4" does, or arguments with no verb at all. */
static const struct token *take_bare(struct sentence_reader *reader, const struct token *token)
{
	const struct vocabulary *vocabulary = reader->tokenizer.vocabulary;
	const struct clause_so_far *lead = &reader->clause;
	bool is_move = token->argument && vocabulary->views->is_bare_order &&
		       vocabulary->views->is_bare_order(token->argument);
	bool is_alone =
		token_is_unknown(token) && token->starts_line && token[1].type == TOKEN_STOP;
	struct mention mention = {0};

	if (!is_move &&
	    (!(is_alone || (token->argument && !(token->kinds & (WORD_LINK | WORD_JOINER)))) ||
	     lead->unknown || lead->has_seat || lead->follows_mention || reader->was_courteous ||
	     (token->seat && token->seat == vocabulary->seat) ||
	     (lead->kinds & ~(EMPTY_WORDS | WORD_HEDGE | WORD_RETRACTION | WORD_FROM | WORD_SELF |
			      WORD_SUGGESTION))))
		return NULL;
	mention.arguments = arguments_after(reader, token);

	const struct token *end = mention.arguments.end;
	bool corrects = (lead->kinds | reader->sentence.kinds) &
			(WORD_CORRECTION | WORD_RETRACTION | WORD_NO);

	while (end < mention.arguments.end + SHORTEST_CLAUSE &&
	       (end->kinds & (IDLE_WORDS | WORD_LINK | WORD_HEDGE)) && !end->is_verb)
		end++;
	if (!mention.arguments.list.count)
		return NULL;
	mention.force = force_of_lead(reader, token, false);
	if (is_move) {
		PUSH(reader->tokenizer.arena, mention.openings, (struct opening){""});
	} else {
		/* "Bob, why did you lie?" speaks to him, and "Bob, he lied" of him. */
		const struct token *after =
			end + (end->type >= TOKEN_COMMA && !token_ends_sentence(end));

		if ((token->kinds & (WORD_YES | WORD_NO)) &&
		    (reader->read.mentions.count || !token_ends_sentence(end)))
			return NULL;
		if (!token_ends_sentence(after) && !(after->is_verb && !token->seat) &&
		    !(after->kinds & (BOUNDARIES | IDLE_WORDS | WORD_HEDGE)) &&
		    !(after > end && (after->kinds & WORD_OTHERS) && (after->kinds & WORD_PRONOUN)))
			return NULL;
		/* "I think Bob and Cat are lying" */
		if (token->seat && (after->kinds & WORD_JOINER) && after[1].seat)
			return NULL;
		if (end == mention.arguments.end && end == after && after->is_verb)
			return NULL;
		mention.force =
			MAX(mention.force,
			    corrects && reader->read.mentions.count ? FORCE_LIKELY : FORCE_FAINT);
		if (reader->has_prose && !corrects)
			return NULL;
	}
	add_mention(reader, token, mention);
	if (!is_move)
		reader->sentence.inherits = token->seat ? FORCE_TALK : FORCE_LIKELY;
	return mention.arguments.end;
}

static void take_stretch(struct sentence_reader *reader, const struct token *token)
{
	const struct stretch *stretch = token->stretch;
	const struct clause_so_far *lead = &reader->clause;
	struct mention mention = {.stretch = stretch, .is_bold = token->is_bold};

	if (stretch->is_listed) {
		mention.exact = stretch->order;
		mention.force = token->is_quoted || reader->list_force == FORCE_QUOTED
					? FORCE_QUOTED
					: force_of_exact(reader);
	} else {
		mention.force = force_of_lead(reader, token, token->is_bold);
	}
	/* "It is a draw" */
	if (!mention.exact && !stretch->has_value && lead->last &&
	    (lead->last->kinds & WORD_ARTICLE))
		mention.force = MAX(mention.force, FORCE_FAINT);
	add_mention(reader, token, mention);
}

static const struct token *take_word(struct sentence_reader *reader, const struct token *token)
{
	const struct token *next = NULL;

	if (token->kinds & BOUNDARIES) {
		judge_clause(reader, token);
		reader->sentence.is_reason = token->kinds & WORD_REASON;
	}
	if (!reader->sentence.first) {
		const struct passage *passage = &reader->passages.items[token->passage];

		if (token->passage && token->starts_line && passage->line > passage[-1].line + 1)
			reader->list_force = FORCE_CERTAIN;
		reader->sentence.first = token;
		reader->sentence.binds = MAX(reader->sentence.binds,
					     reader->list_force ? FORCE_LIKELY : FORCE_CERTAIN);
	}
	if (token->type == TOKEN_EXACT && token->stretch) {
		take_stretch(reader, token);
		return token + 1;
	}
	if (token->type == TOKEN_EXACT) {
		add_mention(reader, token,
			    (struct mention){.force = force_of_exact(reader),
					     .exact = token->text,
					     .adds = reader->passages.items[token->passage].adds,
					     .has_own_line = true});
		return token + 1;
	}
	if (reader->tokenizer.vocabulary->view && !reader->tokenizer.matcher &&
	    ((next = take_verb(reader, token)) || (next = take_bare(reader, token))))
		return next;
	add_word(reader, token);
	return token + 1;
}

/* Whether no more words follow on this line. */
static bool ends_its_line(const struct token *token, const struct token *end)
{
	for (token++; token < end && !token->starts_line; token++)
		if (token->type <= TOKEN_EXACT)
			return false;
	return true;
}

struct sentences sentences_read(struct arena *arena, const struct vocabulary *vocabulary,
				struct passages passages)
{
	struct sentence_reader reader = {
		tokenizer_for(arena, vocabulary),
		passages,
		{.has_prose = arena_alloc(arena, passages.count + 1), .is_courtesy = true}};
	struct tokens tokens = tokens_read(&reader.tokenizer, passages);
	const struct token *end = tokens.count ? tokens.items + tokens.count : NULL;

	for (const struct token *token = tokens.items; token && token < end;) {
		if (token->type <= TOKEN_EXACT) {
			token = take_word(&reader, token);
			continue;
		}
		if (token_ends_sentence(token))
			judge_sentence(&reader, token,
				       reader.sentence.first && ends_its_line(token, end));
		else
			judge_clause(&reader, token);
		token++;
	}
	for (size_t i = reader.recent; i < reader.read.mentions.count; i++)
		reader.read.mentions.items[i].is_last = true;
	reader.read.is_courtesy &= !reader.has_prose;
	surroundings_judge(&reader.tokenizer, reader.remarks, reader.read.mentions);
	return reader.read;
}
