#include "table/parse/sentences/meaning.h"

#include <string.h>

#include "table/parse/typed.h"

#define MOST_MENTIONS 100

struct judge {
	struct arena *arena;
	const struct vocabulary *vocabulary;
	struct passages passages;
	struct strings standing;
	bool amends;
};

const struct message *why_passed_over(struct arena *arena, const char *typed, enum force force)
{
	static const char *const reasons[] = {
		[FORCE_UNCLEAR] = "passed-over.unclear",
		[FORCE_TALK] = "passed-over.talk",
		[FORCE_QUOTED] = "passed-over.quoted",
		[FORCE_ASKED] = "passed-over.asked",
		[FORCE_CONDITIONAL] = "passed-over.conditional",
		[FORCE_NEGATED] = "passed-over.negated",
		[FORCE_RETRACTED] = "passed-over.negated",
	};

	return MESSAGE(
		arena, "passed-over.line", ARG_TEXT("line", typed_quote(arena, typed)),
		ARG_MESSAGE(
			"reason",
			MESSAGE(arena, reasons[force < FORCE_UNCLEAR ? FORCE_UNCLEAR : force])));
}

bool mentions_are_too_many(struct mentions mentions)
{
	size_t count = 0;

	FOR_EACH (mention, mentions)
		count += !mention->exact;
	return count > MOST_MENTIONS;
}

static struct strings legal_alone(const struct judge *judge, const char *order)
{
	return orders_if_legal(judge->arena, judge->vocabulary, (struct strings){&order, 1}, false);
}

static struct spelt_orders spell_all(const struct judge *judge, struct sentences sentences)
{
	bool only_exact = mentions_are_too_many(sentences.mentions);
	struct spelt_orders orders = {0};

	FOR_EACH (mention, sentences.mentions) {
		/* With nothing else said, the quotation marks came with our own example. */
		bool is_copied = mention->force == FORCE_QUOTED && sentences.is_courtesy &&
				 sentences.mentions.count == 1;

		/* The first name of "Eve and Dan vote Bob" is no choice of the writer's. */
		if (mention->force == FORCE_FAINT && !mention->openings.count && judge->amends &&
		    sentences.mentions.count > 1)
			continue;
		if ((mention->force > FORCE_FAINT && !is_copied) || (only_exact && !mention->exact))
			continue;

		struct spelt_order spelt = mention_spell(judge->arena, judge->vocabulary, mention);

		spelt.force = is_copied ? FORCE_LIKELY : spelt.force;
		if (spelt.order)
			PUSH(judge->arena, orders, spelt);
	}
	return orders;
}

bool order_replaces(const char *later, const char *earlier)
{
	const char *choice = strrchr(later, ' ');

	return choice && strrchr(earlier, ' ') == earlier + (choice - later) &&
	       !strncmp(later, earlier, choice - later);
}

static bool is_replaced(const struct judge *judge, const char *order, const char *later)
{
	struct strings one = legal_alone(judge, order), other = legal_alone(judge, later);

	return one.count && other.count && order_replaces(other.items[0], one.items[0]);
}

/* Whether another of the orders makes this one needless, or shows that it was only talk. */
static bool yields_to(const struct judge *judge, const struct spelt_order *order,
		      const struct spelt_order *other)
{
	const struct mention *mention = order->mention;

	if (text_equal(order->order, other->order) && !mention->exact &&
	    (judge->amends || !mention->is_plain))
		return other->mention->exact || other->force < order->force ||
		       (other->force == order->force && other < order);
	if (order->force == FORCE_FAINT)
		return judge->amends ||
		       (other->force < FORCE_FAINT && !mention->opens &&
			mention->passage != other->mention->passage && mention->openings.count);
	return judge->amends && other > order && other->force < FORCE_FAINT &&
	       is_replaced(judge, order->order, other->order);
}

static bool is_only_talk(const struct judge *judge, const struct spelt_order *order,
			 struct spelt_orders all)
{
	bool is_exact = order->mention->exact && order->force == FORCE_CERTAIN;

	if (all.count > MOST_MENTIONS)
		return false;
	FOR_EACH (other, all)
		if (other != order && !(is_exact && other->force == FORCE_CERTAIN) &&
		    yields_to(judge, order, other))
			return true;
	if (!judge->amends || order->mention->opens ||
	    (order->force == FORCE_CERTAIN && all.count == 1))
		return false;

	/* "I'll protect Dan", said by day, must not have the vote beside it refused. */
	struct strings legal = legal_alone(judge, order->order);

	return !legal.count || (order->force > FORCE_CERTAIN && all.count == 1 &&
				strings_contain(judge->standing, legal.items[0]));
}

static void take(const struct judge *judge, struct meaning *meaning, const char *order,
		 size_t passage)
{
	PUSH(judge->arena, meaning->orders, order);
	PUSH(judge->arena, meaning->typed, judge->passages.items[passage].text);
	meaning->has_order[passage] = true;
}

static void take_guess(const struct judge *judge, struct meaning *meaning, struct strings orders)
{
	meaning->is_guess = true;
	meaning->orders = orders;
	while (meaning->typed.count < orders.count)
		PUSH(judge->arena, meaning->typed, meaning->typed.items[0]);
}

/* Returns whether the orders that it took are legal. */
static bool take_orders(const struct judge *judge, struct spelt_orders orders,
			struct meaning *meaning)
{
	struct arena *arena = judge->arena;
	bool is_meant = false, is_exact = true;

	FOR_EACH (order, orders) {
		take(judge, meaning, order->order, order->mention->passage);
		meaning->replaces_sheet |= !order->mention->adds;
		meaning->is_guess |= order->force > FORCE_CERTAIN || order->mention->is_doubted;
		is_meant |= order->force == FORCE_CERTAIN ||
			    (order->mention->opens && order->force == FORCE_LIKELY);
		is_exact &= order->mention->is_plain;
	}

	bool adds = !meaning->replaces_sheet;
	struct strings legal = orders_if_legal(arena, judge->vocabulary, meaning->orders, adds);

	if (legal.count || !orders.count) {
		meaning->orders = judge->amends ? legal : meaning->orders;
		return true;
	}
	/* "I'll train there", after a sheet that only went there */
	if (!is_exact && !judge->amends && judge->standing.count &&
	    orders_if_legal(arena, judge->vocabulary, meaning->orders, true).count) {
		meaning->replaces_sheet = false;
		meaning->is_guess = true;
		return true;
	}
	if (orders_mend(arena, judge->vocabulary, orders, adds, &legal)) {
		take_guess(judge, meaning, legal);
		return true;
	}
	if (!is_meant) {
		memset(meaning->has_order, 0, judge->passages.count);
		*meaning = (struct meaning){.has_order = meaning->has_order,
					    .sentences = meaning->sentences};
	}
	return false;
}

/* A remark that would spoil a sheet of exact orders is passed over, and listed as not read. */
static bool take_only_exact(const struct judge *judge, struct spelt_orders orders,
			    struct meaning *meaning)
{
	struct meaning without = {.has_order = arena_alloc(judge->arena, judge->passages.count + 1),
				  .sentences = meaning->sentences};
	struct spelt_orders exact = {0};

	FOR_EACH (order, orders) {
		if (order->mention->exact)
			PUSH(judge->arena, exact, *order);
		else if (order->mention->opens)
			return false;
	}
	if (!exact.count || exact.count == orders.count || !take_orders(judge, exact, &without))
		return false;
	*meaning = without;
	return true;
}

/* Sees to the mentions that never count. Returns, by passage, whether it has one. */
static const bool *tell_of_the_rest(const struct judge *judge, struct meaning *meaning)
{
	bool *is_explained = arena_alloc(judge->arena, judge->passages.count + 1);
	bool has_orders = meaning->orders.count, has_counted = false;

	FOR_EACH (mention, meaning->sentences.mentions) {
		const struct passage *passage = &judge->passages.items[mention->passage];
		enum force force = mention->force;
		bool is_taken = meaning->has_order[mention->passage];

		has_counted |= force <= FORCE_FAINT;
		/* It is not known how far back "scratch that" reaches. */
		meaning->is_guess |= force == FORCE_RETRACTED && has_counted && has_orders;
		is_explained[mention->passage] |= force > FORCE_UNCLEAR;
		/* "Go war and train if there is time" */
		meaning->is_guess |= is_taken && !judge->amends && force > FORCE_FAINT &&
				     force != FORCE_RETRACTED && force != FORCE_QUOTED;
		if (!mention->opens || is_taken || meaning->passed_over ||
		    (has_orders && (force == FORCE_RETRACTED || force <= FORCE_UNCLEAR)) ||
		    (passage->order && force <= FORCE_UNCLEAR) ||
		    !(has_orders || judge->standing.count || passage->order ||
		      force == FORCE_CONDITIONAL))
			continue;
		meaning->passed_over = why_passed_over(judge->arena, passage->text, force);
		meaning->is_incomplete = has_orders && !judge->amends && force >= FORCE_CONDITIONAL;
	}
	return is_explained;
}

static struct meaning read_once(const struct judge *judge, bool *is_legal)
{
	struct arena *arena = judge->arena;
	struct meaning meaning = {
		.has_order = arena_alloc(arena, judge->passages.count + 1),
		.sentences = sentences_read(arena, judge->vocabulary, judge->passages)};
	struct spelt_orders all = spell_all(judge, meaning.sentences), kept = {0};

	FOR_EACH (order, all)
		if (!is_only_talk(judge, order, all))
			PUSH(arena, kept, *order);
	*is_legal = take_orders(judge, kept, &meaning) || take_only_exact(judge, kept, &meaning);

	/* What only repeats an order is read all the same. */
	FOR_EACH (order, all)
		if (!order->mention->exact || order->force > FORCE_CERTAIN)
			meaning.has_order[order->mention->passage] |=
				meaning.orders.count &&
				(order->mention->exact ||
				 strings_contain(meaning.orders, order->order));

	const bool *is_explained = tell_of_the_rest(judge, &meaning);

	bool *says_something =
		arena_copy(arena, meaning.sentences.has_prose, judge->passages.count + 1);

	FOR_EACH (mention, meaning.sentences.mentions)
		says_something[mention->passage] = true;
	/* What is written like an order and is not understood goes to the game to be refused. */
	for (size_t i = 0; i < judge->passages.count; i++) {
		const struct passage *passage = &judge->passages.items[i];

		if (passage->order && says_something[i] && !meaning.has_order[i] &&
		    !is_explained[i]) {
			take(judge, &meaning, passage->order, i);
			meaning.sentences.has_prose[i] &=
				text_words(arena, passage->text).count > LONGEST_STRAY_ORDER;
			meaning.replaces_sheet |= !passage->adds;
			*is_legal = false;
		}
	}
	return meaning;
}

struct meaning meaning_of_passages(struct arena *arena, const struct vocabulary *vocabulary,
				   struct passages passages)
{
	struct judge judge = {arena, vocabulary, passages,
			      view_sheet(arena, vocabulary->views, vocabulary->view),
			      vocabulary->views->amends_sheet};
	bool is_legal, had_exact = false;
	struct meaning meaning = read_once(&judge, &is_legal);

	if (is_legal)
		return meaning;

	/* The game's own words may have been used as in a sentence: "move 2 to 1a from 1c". */
	judge.passages.items =
		arena_copy(arena, passages.items, passages.count * sizeof *passages.items);
	FOR_EACH (passage, judge.passages) {
		had_exact |= passage->is_exact;
		passage->is_exact &= strstr(passage->is_exact ? passage->order : "", ": ") != NULL;
	}
	if (!had_exact)
		return meaning;

	struct meaning loose = read_once(&judge, &is_legal);

	for (size_t i = 0; i < passages.count; i++)
		is_legal &= loose.has_order[i] || !meaning.has_order[i];
	loose.is_guess = true;
	return is_legal && loose.orders.count ? loose : meaning;
}
