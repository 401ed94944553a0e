#include "table/parse/forms/matching.h"

#include <glib.h>
#include <string.h>

#define LONGEST_PHRASE 8
#define LONGEST_NICK 8
#define MOST_SKIPPED 3
/* Optional parts multiply the ways to try. No real order takes a tenth of this. */
#define MOST_STEPS 20000

#define SMALL_WORDS (WORD_FILLER | WORD_SELF | WORD_ARTICLE)

/* What starts at one piece. */
struct lookup {
	struct form_phrases phrases[LONGEST_PHRASE]; /* by length, from 1 */
	size_t lengths;                              /* that are, or start, a phrase */
	const char *seat;
	size_t seat_length;
	bool is_seat_sought, is_seat_guessed;
};

/* How far one way of fitting has come. */
struct path {
	size_t part, at, skipped;
	const struct form_part *last; /* that was typed */
	bool has_word, has_value, has_link, has_seat_number, is_guess, has_paused;
};

struct search {
	struct matcher *matcher;
	struct pieces pieces;
	bool may_pause;
	const struct order_form *form;
	const char *said[MOST_FORM_PARTS]; /* by rank */
	size_t steps, least_skipped;
	struct form_match best;
};

static struct lookup *look_up(struct matcher *matcher, struct pieces pieces, size_t at)
{
	struct piece *first = &pieces.items[at];

	if (first->lookup)
		return first->lookup;

	struct lookup *lookup = first->lookup = NEW(matcher->arena, struct lookup);
	const char *text = first->text;

	for (bool goes_on = first->is_known; goes_on;) {
		struct form_phrases found =
			order_forms_phrases(matcher->vocabulary->views->forms, text, &goes_on);

		if (!found.count && !goes_on)
			break;
		lookup->phrases[lookup->lengths++] = found;

		const struct piece *next = first + lookup->lengths;

		/* The full stop of "St. Petersburg" is inside it, but no comma is. */
		goes_on &= lookup->lengths < MIN(LONGEST_PHRASE, pieces.count - at) &&
			   (!next->gap || (next->gap == GAP_PAUSE && *next[-1].end == '.'));
		text = goes_on ? text_format(matcher->arena, "%s %s", text, next->text) : text;
	}
	return lookup;
}

size_t match_phrase(struct matcher *matcher, struct pieces pieces, bool *is_value)
{
	const struct lookup *lookup = pieces.items->is_known ? look_up(matcher, pieces, 0) : NULL;
	size_t length = lookup ? lookup->lengths : 0;

	*is_value = false;
	while (length && !lookup->phrases[length - 1].count)
		length--;
	if (length)
		FOR_EACH (phrase, lookup->phrases[length - 1])
			*is_value |= phrase->is_value;
	return length;
}

/* A nickname may be several pieces with no space between, as "Mary-Ann" is. */
static const struct lookup *look_up_seat(struct matcher *matcher, struct pieces pieces, size_t at)
{
	struct arena *arena = matcher->arena;
	struct lookup *lookup = look_up(matcher, pieces, at);
	const struct piece *first = &pieces.items[at];
	seat_t seat = 0;

	if (lookup->is_seat_sought)
		return lookup;
	if (!matcher->seats.arena)
		matcher->seats = seat_names_of(arena, matcher->vocabulary->nicks,
					       matcher->vocabulary->seat_spellings);
	for (size_t i = 0; i < MIN(LONGEST_NICK, pieces.count - at); i++) {
		if (i && memchr(first[i - 1].end, ' ', first[i].start - first[i - 1].end))
			break;

		const char *word = text_fold(
			arena, text_slice(arena, first->start, first[i].end - first->start));
		seat_t named = seat_spelt(&matcher->seats, word);

		named = named ? named : vocabulary_seat(arena, matcher->vocabulary, word);
		if (!named && !first->kinds && !first->is_known)
			named = seat_inflected(&matcher->seats, first->language, word);
		seat = named ? named : seat;
		lookup->seat_length = named ? i + 1 : lookup->seat_length;
	}
	if (!seat && at && piece_is_unknown(first)) {
		seat = seat_guessed(&matcher->seats, first->text);
		lookup->is_seat_guessed = seat;
		lookup->seat_length = 1;
	}
	lookup->seat = seat ? text_format(arena, "%d", seat) : NULL;
	lookup->is_seat_sought = true;
	return lookup;
}

static bool opens_with_verb(const struct order_form *form)
{
	return form->parts.items->word && !form->parts.items->is_optional;
}

/* A comment in brackets is never taken in part: "A mun S A bur (par - pic next)". */
static bool ends_inside_brackets(struct pieces pieces, size_t end)
{
	size_t brackets = pieces.items[end - 1].brackets;

	return brackets && brackets != pieces.items->brackets && end < pieces.count &&
	       pieces.items[end].brackets == brackets;
}

static void consider(struct search *search, struct path path)
{
	struct form_match *best = &search->best;
	struct buffer order = {search->matcher->arena};

	if (!path.at || search->form->takes_text != search->matcher->wants_text ||
	    (path.skipped && !path.has_word) || path.at < best->length ||
	    (path.at == best->length && path.skipped >= search->least_skipped) ||
	    ends_inside_brackets(search->pieces, path.at))
		return;
	for (size_t rank = 0; rank < MOST_FORM_PARTS; rank++)
		if (search->said[rank])
			buffer_format(&order, "%s%s", order.length ? " " : "", search->said[rank]);
	search->least_skipped = path.skipped;
	best->length = path.at;
	best->order = buffer_text(&order);
	best->verb = opens_with_verb(search->form) ? search->said[0] : NULL;
	best->has_word = path.has_word;
	best->has_value = path.has_value;
	/* Either number of "gift 5 to 3" may be the seat. */
	best->is_guess = path.is_guess || (path.has_link && path.has_seat_number &&
					   search->matcher->vocabulary->views->forms->has_numbers);
	best->runs_over_a_pause = path.has_paused;
}

/* "Paris, to Burgundy" is one order, while "mun S bur, par - pic" and "No, draw" are not. */
static bool may_pause_between(const struct form_part *last, const struct form_part *next)
{
	if (!last || last->is_optional)
		return true;
	if (last->word)
		return !next->word || next->is_optional;
	return next->word || next->set <= SET_OF_SEATS || last->set <= SET_OF_SEATS;
}

static void step(struct search *search, struct path path);

/* NOLINTBEGIN(misc-no-recursion): it goes no deeper than a form is long. */
static void take(struct search *search, struct path path, const char *said, size_t length)
{
	const struct form_part *part = &search->form->parts.items[path.part];

	path.part++;
	path.at += length;
	path.last = part;
	path.has_word |= part->word && !part->is_optional;
	path.has_value |= !part->word && !part->is_optional;
	search->best.starts_with_verb |= opens_with_verb(search->form);
	if (!path.is_guess)
		search->best.reach = MAX(search->best.reach, path.at);
	search->said[part->rank] = said;
	step(search, path);
	search->said[part->rank] = NULL;
}

static void take_each_reading(struct search *search, struct path path)
{
	const struct form_part *part = &search->form->parts.items[path.part];
	const struct piece *piece = &search->pieces.items[path.at];

	if (part->set == SET_OF_NUMBERS) {
		if (piece->number)
			take(search, path, piece->number, 1);
		else if (path.at + 1 < search->pieces.count && *piece->text == '-' &&
			 piece[1].number && piece[1].start == piece->end)
			take(search, path,
			     text_format(search->matcher->arena, "-%s", piece[1].number), 2);
	} else if (part->set == SET_OF_SEATS) {
		const struct lookup *lookup =
			look_up_seat(search->matcher, search->pieces, path.at);

		path.is_guess |= lookup->is_seat_guessed;
		path.has_seat_number |= piece->number != NULL;
		if (lookup->seat)
			take(search, path, lookup->seat, lookup->seat_length);
	} else if (piece->is_known) {
		const struct lookup *lookup = look_up(search->matcher, search->pieces, path.at);

		for (size_t length = lookup->lengths; length; length--)
			FOR_EACH (phrase, lookup->phrases[length - 1])
				if (phrase->set == part->set)
					take(search, path,
					     phrase->stands_for ? phrase->stands_for : phrase->text,
					     length);
	}
}

/* Steps over a word that is no part of the order, if it can be done without. */
static bool skip(const struct search *search, struct path *path)
{
	const struct piece *piece = &search->pieces.items[path->at];
	bool follows_verb = opens_with_verb(search->form), is_value;

	if (!path->last)
		return false;
	if (follows_verb && piece_is_only(piece, WORD_LINK))
		path->has_link = true;
	else if (follows_verb && !path->is_guess && path->has_value && piece_is_unknown(piece))
		path->is_guess = true;
	/* Where "a" is a word of the game, it starts the next order. */
	else if (!piece_is_only(piece, SMALL_WORDS) ||
		 match_phrase(search->matcher, pieces_from(search->pieces, path->at), &is_value) ==
			 1)
		return false;
	path->at++;
	path->skipped++;
	return true;
}

static void step(struct search *search, struct path path)
{
	if (search->steps++ > MOST_STEPS)
		return;
	if (path.part == search->form->parts.count) {
		consider(search, path);
		return;
	}

	const struct form_part *part = &search->form->parts.items[path.part];
	struct path without = path;

	for (size_t i = 0; i <= MOST_SKIPPED && path.at < search->pieces.count; i++) {
		enum gap gap = path.at ? search->pieces.items[path.at].gap : GAP_NONE;

		if (gap &&
		    (gap == GAP_BREAK || !search->may_pause || !may_pause_between(path.last, part)))
			break;
		path.has_paused |= gap;
		take_each_reading(search, path);
		if (!skip(search, &path))
			break;
	}
	if (!part->is_optional && !part->is_implied)
		return;
	without.part++;
	search->said[part->rank] = part->is_implied ? part->word : NULL;
	step(search, without);
	search->said[part->rank] = NULL;
}
/* NOLINTEND(misc-no-recursion) */

static bool is_in_set(const struct order_forms *forms, const char *text, int set)
{
	bool goes_on;
	struct form_phrases phrases = order_forms_phrases(forms, text, &goes_on);

	FOR_EACH (phrase, phrases)
		if (phrase->set == set)
			return true;
	return false;
}

struct form_match match_longest(struct matcher *matcher, struct pieces pieces, const char *verb,
				bool may_pause)
{
	const struct game_views *views = matcher->vocabulary->views;
	struct search search = {matcher, pieces, may_pause};

	if (!pieces.count ||
	    (!verb && !pieces.items->is_known && !pieces.items->number && !views->names_seats))
		return search.best;
	FOR_EACH (form, views->forms->forms) {
		search.form = form;
		if (!verb && form->parts.count)
			step(&search, (struct path){0});
		else if (form->parts.count > 1 && opens_with_verb(form) &&
			 is_in_set(views->forms, verb, form->parts.items->set))
			take(&search, (struct path){0}, verb, 0);
	}
	return search.best;
}
