#include "table/parse/post.h"

#include <string.h>

#include "table/parse/clauses.h"
#include "table/parse/forms/sheet_text.h"
#include "table/parse/sentences/markup.h"
#include "table/parse/typed.h"

struct post_reader {
	struct arena *arena;
	const struct vocabulary *vocabulary;
	struct post_orders post;
	struct strings public_orders, secret_orders;
	bool is_certain;
};

/* Any few, but not everyone at once. */
#define ANYONE_IN_PRIVATE audience_with(AUDIENCE_SEATS, VIEWER_GM)

static audience_t known_to(struct arena *arena, const struct vocabulary *vocabulary,
			   const char *order)
{
	return audience_with(view_order_audience(arena, vocabulary->views, vocabulary->view, order),
			     vocabulary->seat);
}

bool order_is_public(struct arena *arena, const struct vocabulary *vocabulary, const char *order)
{
	return vocabulary->view && audience_is_public(known_to(arena, vocabulary, order));
}

static struct passages passages_of(struct arena *arena, const struct vocabulary *vocabulary,
				   const char *text)
{
	struct reader_state state = {arena, .vocabulary = vocabulary};
	struct strings lines = text_split(
		arena, markup_own_words(arena, text_clean(arena, text, strlen(text))), '\n');
	struct passages passages = {0};

	for (size_t i = 0; i < lines.count; i++) {
		struct clauses clauses = clauses_of_line(&state, lines.items[i]);

		FOR_EACH (clause, clauses)
			PUSH(arena, passages, clause_passage(&state, clause, i));
	}
	return passages;
}

/* Whether an order that is not legal now is shaped well enough to give something away. */
static bool is_telling(const struct post_reader *reader, struct spelt_order spelt)
{
	const char *colon = strstr(spelt.order, ": ");

	if (!colon)
		return spelt.force == FORCE_CERTAIN || spelt.mention->opens;

	/* "Use logic: he lied" is not. */
	struct strings words = text_words(
		reader->arena, text_slice(reader->arena, spelt.order, colon - spelt.order));

	return words.count < 2 ||
	       vocabulary_knows(reader->arena, reader->vocabulary, words.items[1]);
}

static void note_secret(struct post_reader *reader, const char *typed, audience_t may_hear)
{
	struct post_orders *post = &reader->post;

	if (!post->secret_line) {
		post->secret_line = typed_quote(reader->arena, typed);
		post->secret_known_to = may_hear;
	}
	post->secret_known_to = audience_common(post->secret_known_to, may_hear);
}

/* "Shall we kill Ann?" gives no order, but in the wrong conversation it gives its writer away. */
static bool weighs_own_deed(struct spelt_order spelt, bool is_legal)
{
	const struct mention *mention = spelt.mention;
	bool has_own_verb = false;

	FOR_EACH (opening, mention->openings)
		has_own_verb |= opening->is_alias && !opening->is_loose;
	return has_own_verb && spelt.force != FORCE_QUOTED &&
	       (is_legal || (mention->is_own && spelt.force <= FORCE_FAINT));
}

static void read_secret(struct post_reader *reader, struct spelt_order spelt, const char *typed,
			bool is_legal)
{
	audience_t knowing = known_to(reader->arena, reader->vocabulary, spelt.order);

	/* "I'll pass" is said in many senses, and gives nothing away. */
	if (!spelt.mention->exact && text_equal(spelt.order, EMPTY_SHEET))
		return;
	if (spelt.force <= FORCE_LIKELY && (is_legal || is_telling(reader, spelt))) {
		note_secret(reader, typed, knowing);
		PUSH(reader->arena, reader->secret_orders, spelt.order);
	} else if (weighs_own_deed(spelt, is_legal)) {
		/* One who acts alone may well take advice in private. */
		note_secret(reader, typed,
			    audience_equal(knowing, AUDIENCE_OF(reader->vocabulary->seat))
				    ? ANYONE_IN_PRIVATE
				    : knowing);
	}
}

static void read_public(struct post_reader *reader, struct spelt_order spelt, const char *typed,
			struct strings legal)
{
	const struct mention *mention = spelt.mention;
	struct strings standing =
		view_sheet(reader->arena, reader->vocabulary->views, reader->vocabulary->view);
	bool stands_out = mention->has_own_line || mention->is_bold || mention->is_last;
	bool is_certain =
		spelt.force == FORCE_CERTAIN && stands_out && !mention->is_doubted_in_post;
	struct strings canonical;
	struct refusal refusal;

	if (spelt.force > FORCE_LIKELY ||
	    (spelt.force == FORCE_LIKELY && !stands_out && !mention->opens)) {
		/* "Vote Robert", where he goes by another name, is taken to have counted. */
		bool is_misspelt =
			spelt.force == FORCE_UNCLEAR && text_words(reader->arena, typed).count == 2;

		if (mention->opens && (standing.count || is_misspelt) &&
		    spelt.force != FORCE_QUOTED)
			reader->post.passed_over =
				why_passed_over(reader->arena, typed, spelt.force);
		return;
	}
	if (!legal.count) {
		if (mention->opens && (is_certain || standing.count) &&
		    !reader->vocabulary->views->check(reader->arena, reader->vocabulary->view,
						      (struct strings){&spelt.order, 1}, &canonical,
						      &refusal))
			reader->post.passed_over =
				MESSAGE(reader->arena, "passed-over.line",
					ARG_TEXT("line", typed_quote(reader->arena, typed)),
					ARG_MESSAGE("reason", refusal.reason));
		return;
	}

	struct strings *orders = &reader->public_orders;
	bool repeats = orders->count ? text_equal(orders->items[orders->count - 1], legal.items[0])
				     : strings_contain(standing, legal.items[0]);

	if (repeats && !is_certain)
		return;
	/* Two votes in a row may be a list of the choices. */
	if (reader->is_certain && !repeats &&
	    order_replaces(legal.items[0], orders->items[orders->count - 1])) {
		orders->count--;
		is_certain = false;
	}
	/* What was doubtful gives way to what follows it for certain. */
	if (is_certain && !reader->is_certain)
		*orders = (struct strings){0};
	if (!repeats || !orders->count)
		PUSH(reader->arena, *orders, legal.items[0]);
	reader->is_certain = is_certain;
	reader->post.public_line = typed;
}

/* By day a wolf's "Let's kill Ann" may be about the vote, or be meant for the other wolves. */
static bool may_be_for_team(const struct post_reader *reader, struct spelt_order spelt)
{
	const struct vocabulary *vocabulary = reader->vocabulary;
	struct openings openings = spelt.mention->openings;

	return openings.count && openings.items[0].is_loose && openings.items[0].is_alias &&
	       spelt.force != FORCE_QUOTED &&
	       view_talk_channels(reader->arena, vocabulary->views, vocabulary->view)
		       .channels.count;
}

static void read_mention(struct post_reader *reader, const struct mention *mention,
			 const char *typed)
{
	struct arena *arena = reader->arena;

	if (!mention->exact && !mention->openings.count)
		return;

	struct spelt_order spelt = mention_spell(arena, reader->vocabulary, mention);

	spelt.order = spelt.order ? spelt.order : mention->openings.items[0].words;

	struct strings legal = orders_if_legal(arena, reader->vocabulary,
					       (struct strings){&spelt.order, 1}, false);

	if (!order_is_public(arena, reader->vocabulary, spelt.order)) {
		read_secret(reader, spelt, typed, legal.count);
		return;
	}
	read_public(reader, spelt, typed, legal);
	if (legal.count && may_be_for_team(reader, spelt))
		note_secret(reader, typed, ANYONE_IN_PRIVATE);
}

/*
 * Such a game's players propose orders to each other, so no post gives one. But a post that opens
 * with a list of its writer's legal orders may have been sent to the wrong place.
 */
static void read_own_list(struct post_reader *reader, struct passages passages)
{
	struct meaning meaning = meaning_by_forms(reader->arena, reader->vocabulary, passages);
	const struct mention *first = meaning.sentences.mentions.items;

	if (!meaning.orders.count || meaning.is_guess || !first->stretch || !first->exact ||
	    memchr(meaning.sentences.has_prose, true, first->passage + (meaning.orders.count == 1)))
		return;
	reader->post.secret =
		orders_if_legal(reader->arena, reader->vocabulary, meaning.orders, false);
	if (reader->post.secret.count)
		note_secret(reader, meaning.typed.items[0], ANYONE_IN_PRIVATE);
}

struct post_orders post_read(struct arena *arena, const struct vocabulary *vocabulary,
			     const char *text)
{
	if (!vocabulary->view)
		return (struct post_orders){0};

	struct post_reader reader = {arena, vocabulary};
	struct passages passages = passages_of(arena, vocabulary, text);

	if (passages.count && vocabulary_has_forms(vocabulary))
		read_own_list(&reader, passages);
	if (!passages.count || vocabulary_has_forms(vocabulary))
		return reader.post;

	struct mentions mentions = sentences_read(arena, vocabulary, passages).mentions;
	bool only_exact = mentions_are_too_many(mentions);

	FOR_EACH (mention, mentions)
		if (mention->exact || !only_exact)
			read_mention(&reader, mention, passages.items[mention->passage].text);
	*(reader.is_certain ? &reader.post.certain : &reader.post.likely) = reader.public_orders;
	if (reader.public_orders.count)
		reader.post.passed_over = NULL;
	reader.post.secret = orders_if_legal(arena, vocabulary, reader.secret_orders, false);
	return reader.post;
}
