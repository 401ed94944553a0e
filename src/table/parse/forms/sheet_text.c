#include "table/parse/forms/sheet_text.h"

#include <glib.h>
#include <string.h>

#include "table/parse/typed.h"

/* Each costs the game a call. Past so many, only what is listed is read. */
#define MOST_CHECKS 300
#define MOST_NAMED 5

struct candidate {
	const struct mention *mention;
	const char *order, *typed;
	enum force force;
	bool is_guess, is_taken;
};

struct sheet_reader {
	struct arena *arena;
	const struct vocabulary *vocabulary;
	struct strings standing;
	LIST_OF(struct candidate) candidates;
	size_t checks, named;
	struct meaning meaning;
};

static struct strings legal(struct sheet_reader *reader, struct strings orders)
{
	return orders.count && reader->checks++ < MOST_CHECKS
		       ? orders_if_legal(reader->arena, reader->vocabulary, orders, false)
		       : (struct strings){0};
}

/* In its canonical spelling, or NULL. */
static const char *legal_alone(struct sheet_reader *reader, const char *order)
{
	struct strings canonical = legal(reader, (struct strings){&order, 1});

	return canonical.count ? canonical.items[0] : NULL;
}

static const char *only_legal_one(struct sheet_reader *reader, struct strings orders)
{
	const char *found = NULL;

	FOR_EACH (order, orders) {
		const char *canonical = legal_alone(reader, *order);

		if (canonical && found && !text_equal(canonical, found))
			return NULL;
		found = canonical ? canonical : found;
	}
	return found;
}

/* The order with this value in the last of its places where that is legal; or NULL. */
static const char *with_value(struct sheet_reader *reader, const char *order, const char *value)
{
	struct strings words = text_words(reader->arena, order && !strchr(order, ':') ? order : "");

	for (size_t i = words.count; i--;) {
		const char *old = words.items[i];

		words.items[i] = value;

		const char *changed = legal_alone(reader, strings_join(reader->arena, words, " "));

		if (changed)
			return changed;
		words.items[i] = old;
	}
	return NULL;
}

/* "Make that Picardy" is about the latest order that it fits, in this message or on the sheet. */
static const char *corrected(struct sheet_reader *reader, const char *value)
{
	const char *order = NULL;

	for (size_t i = reader->candidates.count; i-- && !order && reader->checks < MOST_CHECKS;) {
		struct candidate *earlier = &reader->candidates.items[i];

		if ((order = with_value(reader, legal_alone(reader, earlier->order), value)))
			earlier->force = FORCE_RETRACTED;
	}
	for (size_t i = reader->standing.count; i-- && !order && !reader->candidates.count;)
		order = with_value(reader, reader->standing.items[i], value);
	return order;
}

static enum force force_of(const struct sheet_reader *reader, const struct mention *mention)
{
	const struct stretch *stretch = mention->stretch;
	enum force force = mention->force;

	if (stretch && stretch->is_copied)
		force = FORCE_QUOTED;
	/* With nothing else said, the quotation marks came with our own example. */
	if (force == FORCE_QUOTED && reader->meaning.sentences.is_courtesy)
		return FORCE_LIKELY;
	/* A comment may be a condition or only a reason, and the writer knows which. */
	if (mention->exact &&
	    (force == FORCE_FAINT || force == FORCE_TALK || force == FORCE_CONDITIONAL))
		return FORCE_LIKELY;
	if (stretch && (stretch->is_comment || stretch->is_partial))
		return MAX(force, stretch->is_comment ? FORCE_TALK : FORCE_UNCLEAR);
	return force;
}

static void add_candidate(struct sheet_reader *reader, const struct mention *mention,
			  const char *passage)
{
	const struct stretch *stretch = mention->stretch;
	struct candidate candidate = {mention, mention->exact, passage, force_of(reader, mention),
				      mention->is_doubted};

	if (stretch) {
		const char *meant = stretch->sort == STRETCH_VALUE
					    ? corrected(reader, stretch->order)
					    : only_legal_one(reader, stretch->corrections);

		if (!meant && stretch->longer && (meant = legal_alone(reader, stretch->longer)))
			candidate.is_guess = true;
		if (!meant && stretch->is_faint)
			return;
		if (!meant && stretch->sort == STRETCH_VALUE)
			candidate.force = FORCE_UNCLEAR;
		candidate.order = meant ? meant : stretch->order;
		candidate.typed =
			text_slice(reader->arena, stretch->start, stretch->stop - stretch->start);
		candidate.is_guess |= stretch->is_guess || stretch->sort == STRETCH_VALUE;
	}
	/* "I'll pass" is said in many senses, and would empty the sheet. */
	candidate.is_guess |=
		candidate.force > FORCE_CERTAIN || (!mention->exact && reader->standing.count &&
						    text_equal(candidate.order, EMPTY_SHEET));
	PUSH(reader->arena, reader->candidates, candidate);
}

static struct strings taken_orders(const struct sheet_reader *reader)
{
	struct strings orders = {0};

	FOR_EACH (candidate, reader->candidates)
		if (candidate->is_taken)
			PUSH(reader->arena, orders, candidate->order);
	return orders;
}

static bool is_only_hint(const struct candidate *candidate)
{
	return candidate->mention->stretch && candidate->mention->stretch->sort == STRETCH_HINT;
}

static void pass_over(struct sheet_reader *reader, const struct candidate *candidate,
		      const char *passage)
{
	const struct message *earlier = reader->meaning.passed_over;

	if (reader->named++ >= MOST_NAMED)
		return;

	const struct message *why = why_passed_over(
		reader->arena, candidate->mention->exact ? candidate->typed : passage,
		candidate->force);

	reader->meaning.passed_over =
		earlier ? MESSAGE(reader->arena, "passed-over.more", ARG_MESSAGE("first", earlier),
				  ARG_MESSAGE("second", why))
			: why;
}

static void doubt(struct sheet_reader *reader, const char *typed)
{
	reader->meaning.is_guess = true;
	reader->meaning.doubted = reader->meaning.doubted ? reader->meaning.doubted : typed;
}

/* "Don't move Paris to Burgundy", below that very order */
static void take_back(struct sheet_reader *reader, const struct candidate *denial,
		      const char *order)
{
	for (struct candidate *earlier = reader->candidates.items;
	     earlier < denial && order && reader->checks < MOST_CHECKS; earlier++)
		if (earlier->is_taken && text_equal(legal_alone(reader, earlier->order), order))
			earlier->is_taken = false;
}

/* Sees to a mention that is not simply a listed order. `listed` has those, if they are legal. */
static void weigh(struct sheet_reader *reader, struct candidate *candidate, const char *passage,
		  struct strings listed, bool has_listed)
{
	const struct mention *mention = candidate->mention;
	const char *order = legal_alone(reader, candidate->order);
	bool is_denied = candidate->force >= FORCE_NEGATED;
	bool is_value = mention->stretch && mention->stretch->sort == STRETCH_VALUE;
	bool is_broken = mention->stretch && mention->stretch->sort == STRETCH_BROKEN;
	bool has_value = !mention->stretch || mention->stretch->has_value;

	/* A number under a signature is no order. */
	if (has_listed && !mention->exact && mention->stretch && mention->stretch->is_faint)
		return;
	if (is_only_hint(candidate) && (has_listed || !mention->exact)) {
		if (has_value && mention->exact)
			pass_over(reader, candidate, passage);
		return;
	}
	if (!order && mention->stretch && mention->stretch->is_comment)
		return;
	if (order && !is_denied && strings_contain(listed, order)) {
		reader->meaning.has_order[mention->passage] |= mention->exact != NULL;
		return;
	}
	if (candidate->force <= FORCE_LIKELY || (candidate->force == FORCE_FAINT && !has_listed)) {
		candidate->is_taken =
			order || mention->exact || candidate->force == FORCE_CERTAIN ||
			(mention->opens && has_value && candidate->force == FORCE_LIKELY);
		return;
	}
	if (is_denied)
		take_back(reader, candidate, order);
	if (is_value || candidate->force == FORCE_RETRACTED ||
	    (is_denied && has_value && (order || is_broken)))
		doubt(reader, passage);
	if (candidate->force != FORCE_RETRACTED &&
	    (mention->exact || is_value ||
	     (has_value && (order || mention->opens || mention->stretch->is_partial || is_broken))))
		pass_over(reader, candidate, passage);
}

/* An order in a sentence may be a change of mind, where the game would refuse it beside another. */
static void drop_replaced(struct sheet_reader *reader, struct passages passages)
{
	if (legal(reader, taken_orders(reader)).count)
		return;
	FOR_EACH (later, reader->candidates) {
		if (!later->is_taken || later->mention->exact || !legal_alone(reader, later->order))
			continue;
		for (struct candidate *earlier = reader->candidates.items;
		     earlier < later && reader->checks + 2 < MOST_CHECKS; earlier++) {
			const char *both[] = {earlier->order, later->order};

			if (earlier->is_taken && !legal(reader, (struct strings){both, 2}).count &&
			    legal_alone(reader, earlier->order)) {
				earlier->is_taken = false;
				doubt(reader, passages.items[later->mention->passage].text);
			}
		}
	}
}

struct meaning meaning_by_forms(struct arena *arena, const struct vocabulary *vocabulary,
				struct passages passages)
{
	struct sheet_reader reader = {
		arena, vocabulary, view_sheet(arena, vocabulary->views, vocabulary->view),
		.meaning = {.replaces_sheet = true,
			    .has_order = arena_alloc(arena, passages.count + 1),
			    .sentences = sentences_read(arena, vocabulary, passages)}};
	struct meaning *meaning = &reader.meaning;
	bool is_plain = true;

	FOR_EACH (mention, meaning->sentences.mentions)
		add_candidate(&reader, mention, passages.items[mention->passage].text);
	FOR_EACH (candidate, reader.candidates) {
		candidate->is_taken = candidate->mention->exact &&
				      candidate->force == FORCE_CERTAIN && !is_only_hint(candidate);
		is_plain &= candidate->is_taken;
	}
	if (!is_plain) {
		struct strings listed = taken_orders(&reader), canonical = legal(&reader, listed);

		FOR_EACH (candidate, reader.candidates)
			if (!candidate->is_taken)
				weigh(&reader, candidate,
				      passages.items[candidate->mention->passage].text, canonical,
				      listed.count);
		drop_replaced(&reader, passages);
	}
	FOR_EACH (candidate, reader.candidates) {
		if (!candidate->is_taken)
			continue;
		PUSH(arena, meaning->orders, candidate->order);
		PUSH(arena, meaning->typed, candidate->typed);
		meaning->has_order[candidate->mention->passage] = true;
		if (candidate->is_guess)
			doubt(&reader, passages.items[candidate->mention->passage].text);
	}
	meaning->is_guess &= meaning->orders.count > 0;
	return *meaning;
}
