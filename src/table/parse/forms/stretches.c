#include "table/parse/forms/stretches.h"

#include <glib.h>
#include <string.h>

#include "model/mail_markers.h"
#include "table/parse/forms/headings.h"
#include "table/parse/forms/slips.h"

/* Fewer words after a dash may be the end of the order before it. */
#define SHORTEST_COMMENT 3
/* In pieces, between an order and the rest of it. */
#define LONGEST_ASIDE 6
/* In words: "F bre - Mdi Atlantc Ocaen" */
#define LONGEST_GARBLED_NAME 3

#define HARMLESS_WORDS                                                                             \
	(WORD_FILLER | WORD_SELF | WORD_ARTICLE | WORD_LINK | WORD_FROM | WORD_COURTESY | WORD_ALSO)
#define SECOND_THOUGHTS (WORD_CORRECTION | WORD_RETRACTION | WORD_NO)

/* An order that has been found, before the words round it are weighed. */
struct found {
	struct stretch stretch;
	struct form_match match;
};

struct finder {
	struct matcher *matcher;
	struct pieces pieces;
	struct stretches stretches;
	bool is_listing;  /* only listed orders have come since the start, or since a colon */
	bool has_doubted; /* a word such as "actually" has come */
	const char *verb; /* of the order before */
};

/* What a clause holds besides its orders. */
struct leftovers {
	size_t first; /* the first piece that is the game's, or SIZE_MAX */
	size_t own, values, unknown;
	bool has_strange_lead, has_telling_word, has_mark;
};

static bool is_dash(const struct piece *piece)
{
	return piece->is_mark && *piece->text == '-';
}

static bool is_joiner(const struct piece *piece)
{
	return (piece->kinds & (WORD_JOINER | WORD_CONTRAST | WORD_REASON)) &&
	       (!piece->is_known || (!g_unichar_isupper(g_utf8_get_char(piece->start)) &&
				     !(piece->kinds & WORD_ARTICLE)));
}

/* Whether a clause ends before this piece. */
static bool is_boundary(struct pieces pieces, size_t at)
{
	return !at || at == pieces.count || pieces.items[at].gap ||
	       pieces.items[at].brackets != pieces.items[at - 1].brackets ||
	       is_joiner(&pieces.items[at]) || is_joiner(&pieces.items[at - 1]);
}

/* "Bid 5 for salt and 3 for silk" has its verb only once. */
static struct form_match match_at(struct finder *finder, size_t at)
{
	struct pieces rest = pieces_from(finder->pieces, at);
	struct form_match match = match_longest(finder->matcher, rest, NULL, true);

	if (match.runs_over_a_pause && !is_boundary(rest, match.length)) {
		struct form_match shorter = match_longest(finder->matcher, rest, NULL, false);

		match = shorter.length ? shorter : match;
	}
	if (!finder->verb || match.starts_with_verb)
		return match;

	struct form_match carried = match_longest(finder->matcher, rest, finder->verb, false);

	return carried.length && carried.length >= match.length ? carried : match;
}

static struct found order_at(struct finder *finder, size_t at, bool opens_clause)
{
	struct pieces rest = pieces_from(finder->pieces, at);
	struct form_match match = match_at(finder, at);
	struct found found = {{STRETCH_ORDER, at, .order = match.order}, match};
	struct correction correction = {0};

	if ((opens_clause || match.reach) && (!match.length || !is_boundary(rest, match.length)))
		correction = slip_correct(finder->matcher, rest, match);
	if (correction.orders.count) {
		found.match = correction.match;
		found.stretch.order = NULL;
		found.stretch.corrections = correction.orders;
		found.stretch.is_guess = !correction.is_sure;
		found.stretch.is_faint =
			!correction.is_sure &&
			(correction.is_first_word || !is_boundary(rest, correction.match.length));
	}
	found.stretch.end = at + found.match.length;
	found.stretch.is_guess |= found.match.is_guess;
	found.stretch.has_value = found.match.has_value;
	return found;
}

/* Whether the dash after an order opens a comment, and so cannot be more of that order. */
static bool opens_comment(const struct finder *finder, struct found *found)
{
	struct pieces rest = pieces_from(finder->pieces, found->stretch.end);
	size_t words = 1;
	bool is_value;

	if (!rest.count || !is_dash(rest.items))
		return false;
	if (rest.count == 1)
		return found->match.reach == found->match.length;
	if (match_phrase(finder->matcher, pieces_from(rest, 1), &is_value) && is_value)
		return false;
	if (found->match.reach == found->match.length ||
	    (rest.items[1].kinds && !piece_is_only(&rest.items[1], WORD_ARTICLE)))
		return true;
	while (words < SHORTEST_COMMENT && !is_boundary(rest, words + 1))
		words++;
	found->stretch.is_guess |= words == SHORTEST_COMMENT;
	return words == SHORTEST_COMMENT;
}

/* Counts the phrase or the word at this piece, and returns its length. */
static size_t count_leftover(struct finder *finder, size_t at, struct leftovers *left)
{
	const struct piece *piece = &finder->pieces.items[at];
	bool is_value, has_begun = left->first != SIZE_MAX;
	size_t length = match_phrase(finder->matcher, pieces_from(finder->pieces, at), &is_value);

	if (!length && piece->number && finder->matcher->vocabulary->views->forms->has_numbers) {
		length = 1;
		is_value = true;
	}
	finder->has_doubted |= piece->kinds & SECOND_THOUGHTS;
	if (length && (has_begun || !piece->is_mark) &&
	    (!piece->kinds || (is_value && !(piece->kinds & ~WORD_FILLER)))) {
		left->first = MIN(left->first, at);
		left->own++;
		left->values += is_value;
		left->has_mark |= piece->is_mark;
		return length;
	}
	if (!piece->kinds && !(piece->is_mark && !has_begun)) {
		left->unknown++;
		left->has_strange_lead |= !has_begun;
	}
	left->has_telling_word |=
		has_begun && piece->kinds && !piece_is_only(piece, HARMLESS_WORDS);
	return 1;
}

static void add(struct finder *finder, struct stretch stretch, size_t clause, size_t clause_end)
{
	const struct piece *first = &finder->pieces.items[stretch.first];
	const struct piece *last = &finder->pieces.items[stretch.end - 1];
	struct strings words = {0};

	for (const struct piece *piece = first; piece <= last && !stretch.order; piece++)
		PUSH(finder->matcher->arena, words, piece->text);
	if (!stretch.order)
		stretch.order = strings_join(finder->matcher->arena, words, " ");
	stretch.start = first->start;
	stretch.stop = last->end + (last->brackets != first->brackets && *last->end == ')');
	stretch.is_comment =
		first->brackets && finder->stretches.count &&
		finder->stretches.items[finder->stretches.count - 1].sort != STRETCH_HEADING &&
		!finder->pieces.items->brackets;
	stretch.is_listed = finder->is_listing && !stretch.is_comment && stretch.first == clause &&
			    stretch.end == clause_end;
	PUSH(finder->matcher->arena, finder->stretches, stretch);
}

/* An order that was meant, if the clause starts as a form does and has little else in it. */
static bool add_broken(struct finder *finder, size_t first, size_t end, struct leftovers left,
		       size_t orders)
{
	size_t most_unknown = left.has_mark && left.values && !orders ? LONGEST_GARBLED_NAME : 1;

	if (left.first == SIZE_MAX || left.unknown > most_unknown || left.has_strange_lead ||
	    left.has_telling_word)
		return false;

	size_t start =
		left.first - (left.first > first && finder->pieces.items[left.first - 1].is_known &&
			      match_at(finder, left.first - 1).reach > 1);
	struct form_match match = match_at(finder, start);
	bool has_value = left.values || orders;
	bool is_cut_short = match.reach > match.length && match.reach > left.first - start + 1 &&
			    start + match.reach <= end;

	if (!match.reach ||
	    (has_value ? !is_cut_short && left.own + orders < 2 : !match.starts_with_verb))
		return false;
	/* "Hold on" and "Pass the salt" */
	if (match.starts_with_verb && !match.has_value && (!has_value || match.length) &&
	    start + 1 < end &&
	    is_everyday_word(finder->matcher->arena, finder->pieces.items[start + 1].text))
		return false;

	/* "London - United Kingdom" under a signature must not have the orders above it refused. */
	bool is_surely_meant = has_value && left.own + orders > 1 && left.unknown <= 1;

	add(finder,
	    (struct stretch){is_surely_meant ? STRETCH_BROKEN : STRETCH_HINT, start, end,
			     .has_value = has_value},
	    first, end);
	return true;
}

/* With no word of its own, as "Spain Portugal" has none, an order must be all of its clause. */
static bool stands_in_chat(const struct finder *finder, const struct found *found, size_t clause)
{
	return !found->match.has_word && !strpbrk(found->match.order, "0123456789") &&
	       (found->stretch.first > clause || !is_boundary(finder->pieces, found->stretch.end));
}

static void add_correction(struct finder *finder, size_t first, size_t end, struct leftovers left)
{
	struct pieces rest = pieces_from(finder->pieces, left.first);
	bool is_value;
	size_t length = match_phrase(finder->matcher, rest, &is_value);

	add(finder,
	    (struct stretch){STRETCH_VALUE, left.first, left.first + MAX(length, 1),
			     .order = length ? NULL : rest.items->number, .has_value = true},
	    first, end);
}

/* "F nth S A hol (Germany) - bel" must not be taken for a support to hold. */
static void try_longer(struct finder *finder, size_t at, size_t length)
{
	struct arena *arena = finder->matcher->arena;
	struct stretch *last = finder->stretches.count
				       ? &finder->stretches.items[finder->stretches.count - 1]
				       : NULL;
	const struct piece *value = &finder->pieces.items[at];

	if (!last || last->sort != STRETCH_ORDER || last->longer ||
	    at > last->end + LONGEST_ASIDE ||
	    !(value->gap == GAP_BREAK || value[-1].is_mark || (value[-1].kinds & WORD_LINK)))
		return;

	const char *words = text_slice(arena, value->start, value[length - 1].end - value->start);

	for (int has_link = 0; has_link < 2 && !last->longer; has_link++)
		last->longer = stretch_whole(arena, finder->matcher->vocabulary,
					     text_format(arena, "%s %s %s", last->order,
							 has_link ? value[-1].text : "", words),
					     false);
}

/* Returns where the next clause starts. */
static size_t read_clause(struct finder *finder, size_t first)
{
	struct leftovers left = {SIZE_MAX};
	LIST_OF(struct found) orders = {0};
	size_t at = first, before = finder->stretches.count, covered = 0;
	bool has_comment = false, is_cut_short = false;

	do {
		struct found found = order_at(
			finder, at, at == first || (left.first == SIZE_MAX && !left.unknown));

		finder->verb = NULL;
		if (!found.match.length || stands_in_chat(finder, &found, first)) {
			size_t values = left.values, length = count_leftover(finder, at, &left);

			if (left.values > values && !orders.count)
				try_longer(finder, at, length);
			at += length;
			continue;
		}
		left.first = MIN(left.first, at);
		left.unknown += found.stretch.corrections.count > 0;
		covered += found.match.length;
		at = found.stretch.end;
		has_comment = opens_comment(finder, &found);
		is_cut_short |= found.match.reach > found.match.length && !has_comment &&
				!is_boundary(finder->pieces, at);
		PUSH(finder->matcher->arena, orders, found);
	} while (!has_comment && !is_boundary(finder->pieces, at));

	if (left.own == 1 && left.values && !left.unknown && !orders.count && finder->has_doubted) {
		add_correction(finder, first, at, left);
	} else if (!((left.own || is_cut_short) &&
		     add_broken(finder, first, at, left, orders.count))) {
		FOR_EACH (found, orders) {
			bool is_whole = covered == at - first;

			found->stretch.is_partial = left.own > 0;
			add(finder, found->stretch, is_whole ? found->stretch.first : first,
			    is_whole ? found->stretch.end : at);
			finder->verb = found->stretch.end == at && found->match.has_value
					       ? found->match.verb
					       : NULL;
		}
	}
	if (!finder->pieces.items[first].brackets)
		finder->is_listing = finder->stretches.count > before &&
				     finder->stretches.items[before].is_listed;
	return at + has_comment;
}

/* A line such as "b2" or "5 for salt" may be an order without its verb. A bare word is hardly. */
static bool add_without_verb(struct finder *finder, const char *text)
{
	struct matcher *matcher = finder->matcher;
	struct pieces pieces = finder->pieces;
	struct stretch stretch = {STRETCH_ORDER,    0,
				  pieces.count,     .is_guess = true,
				  .is_faint = true, .has_value = true};

	if (!pieces.count || !strpbrk(text, "0123456789") ||
	    match_longest(matcher, pieces, NULL, true).length)
		return false;
	for (const struct order_word *verb = matcher->vocabulary->views->order_words; verb->word;
	     verb++) {
		struct form_match match = match_longest(matcher, pieces, verb->word, true);

		if (match.length == pieces.count && !match.is_guess)
			PUSH(matcher->arena, stretch.corrections, match.order);
	}
	if (stretch.corrections.count)
		add(finder, stretch, 0, pieces.count);
	return stretch.corrections.count;
}

struct stretches stretches_find(struct matcher *matcher, const char *text)
{
	struct finder finder = {matcher,
				pieces_of(matcher->arena, matcher->vocabulary->views->forms, text)};
	struct pieces pieces = finder.pieces;
	size_t at =
		add_without_verb(&finder, text) ? pieces.count : heading_length(matcher, pieces);

	if (at && !finder.stretches.count)
		PUSH(matcher->arena, finder.stretches,
		     (struct stretch){STRETCH_HEADING, 0, at, pieces.items->start,
				      pieces.items[at - 1].end});
	finder.is_listing = true;
	while (at < pieces.count) {
		const struct piece *piece = &pieces.items[at];

		finder.is_listing |= piece->gap == GAP_COLON;
		if (is_joiner(piece) || (is_dash(piece) && finder.is_listing))
			at++;
		else
			at = read_clause(&finder, at);
		finder.is_listing &= !(piece->kinds & (WORD_CONTRAST | WORD_REASON));
	}
	FOR_EACH (stretch, finder.stretches)
		stretch->is_copied = text_starts(text, NOT_AN_ORDER);
	return finder.stretches;
}

const struct stretch *stretch_listed(struct arena *arena, const struct vocabulary *vocabulary,
				     const char *text)
{
	struct stretches stretches = stretches_find(&(struct matcher){arena, vocabulary}, text);

	FOR_EACH (stretch, stretches)
		if (stretch->sort != STRETCH_HEADING)
			return stretch->is_listed && !stretch->is_faint ? stretch : NULL;
	return NULL;
}

bool stretches_list_an_order(struct arena *arena, const struct vocabulary *vocabulary,
			     const char *text)
{
	struct stretches stretches = stretches_find(&(struct matcher){arena, vocabulary}, text);
	struct pieces pieces = pieces_of(arena, vocabulary->views->forms, text);

	/* What follows "Your orders:" is in doubt anyway. */
	if (pieces.count && (pieces.items->kinds & WORD_OTHERS) && !pieces.items->is_known)
		return false;
	FOR_EACH (stretch, stretches)
		if (stretch->sort == STRETCH_ORDER && stretch->is_listed)
			return true;
	return false;
}

const char *stretch_whole(struct arena *arena, const struct vocabulary *vocabulary,
			  const char *text, bool before_colon)
{
	struct matcher matcher = {arena, vocabulary, .wants_text = before_colon};
	struct pieces pieces = pieces_of(arena, vocabulary->views->forms, text);
	struct form_match match = match_longest(&matcher, pieces, NULL, true);

	return match.length == pieces.count && !match.is_guess ? match.order : NULL;
}
