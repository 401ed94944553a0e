/* Judges a message against its sender's view. */
#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"
#include "games/mafia/orders/orders.h"

const struct order_word mf_order_words[] = {
	[VOTE] = {"vote", .seats = ALL_ARE_SEATS},
	[UNVOTE] = {"unvote", true},
	[USE] = {"use", .takes_text = true, .seats = ALL_ARE_SEATS, .has_paragraphs = true},
	[TALLY] = {"tally", true, .only_looks = true},
	[PASS] = {EMPTY_SHEET, true},
	[SLAY] = {"kill", .is_grave = true, .giver = GIVER_SEEING_MASTER, .seats = ALL_ARE_SEATS,
		  .is_lent = true},
	[REVIVE] = {"revive", .giver = GIVER_SEEING_MASTER, .seats = ALL_ARE_SEATS},
	[REVEAL] = {"reveal", .is_grave = true, .giver = GIVER_SEEING_MASTER,
		    .seats = ALL_ARE_SEATS},
	[OPEN_BALLOT] = {"ballot", .takes_text = true, .giver = GIVER_ANY_MASTER},
	[ANSWER] = {"answer", .takes_text = true, .giver = GIVER_SEEING_MASTER,
		    .seats = ALL_ARE_SEATS, .has_paragraphs = true},
	[HOLD] = {"hold", true, .giver = GIVER_SEEING_MASTER},
	[RELEASE] = {"release", true, .giver = GIVER_SEEING_MASTER},
	[NAME_WINNERS] = {"winners", .is_grave = true, .giver = GIVER_SEEING_MASTER,
			  .seats = ALL_ARE_SEATS},
	{0},
};

static int choice_in(struct arena *arena, const struct poll *poll, const char *words)
{
	for (size_t i = 0; i < poll->answers.count; i++)
		if (text_equal(mf_fold(arena, poll->answers.items[i]), words))
			return (int)i + 1;
	if (poll->answers.count)
		return text_starts(words, "for ") ? choice_in(arena, poll, words + strlen("for "))
						  : 0;
	return HAS(poll->choices, mf_target_in(words)) ? mf_target_in(words) : 0;
}

static const struct message *no_such_choice(struct arena *arena, const struct mf_view *view,
					    const struct poll *poll)
{
	struct messages choices = mf_choices_words(arena, view->shipped, poll, poll->choices);

	return MESSAGE(arena, "mafia.refusal.choice", WORDS("ballot", poll->name),
		       ARG_LIST("choices", choices));
}

static const struct message *which_ballot(struct arena *arena, const struct mf_view *view)
{
	struct strings names = {0};

	FOR_EACH (poll, view->open)
		if (mf_votes_in(view, poll))
			PUSH(arena, names, poll->name);
	return MESSAGE(arena,
		       names.count ? "mafia.refusal.which-ballot" : "mafia.refusal.no-ballot",
		       ARG_TEXT("names", strings_join(arena, names, ", ")));
}

static const struct message *read_vote(struct arena *arena, const struct mf_view *view,
				       const char *words, struct mf_order *order)
{
	const struct poll *meant = NULL, *named = NULL, *last = NULL;
	int ballots = 0, fitting = 0;

	FOR_EACH (poll, view->open) {
		if (!mf_votes_in(view, poll))
			continue;

		const char *rest = mf_after(arena, words, poll->name);
		int choice = rest ? choice_in(arena, poll, rest) : 0;

		ballots++;
		last = poll;
		named = rest ? poll : named;
		if (choice || choice_in(arena, poll, words)) {
			meant = poll;
			order->choice = choice ? choice : choice_in(arena, poll, words);
			fitting = choice ? 1 : fitting + 1;
		}
		if (choice)
			break;
	}
	if (fitting != 1)
		return named || ballots == 1 ? no_such_choice(arena, view, named ? named : last)
					     : which_ballot(arena, view);
	order->name = meant->name;
	order->spelling = mf_vote_spelling(arena, view, meant, order->choice);
	return NULL;
}

static const struct message *read_unvote(struct arena *arena, const struct mf_view *view,
					 const char *words, struct mf_order *order)
{
	FOR_EACH (poll, view->open) {
		if (!mf_votes_in(view, poll))
			continue;
		if (!*words)
			return NULL;
		/* On forums one writes whom the vote is taken from. */
		if (text_equal(words, mf_fold(arena, poll->name)) ||
		    (poll->votes[view->viewer] &&
		     choice_in(arena, poll, words) == poll->votes[view->viewer])) {
			order->name = poll->name;
			order->spelling = mf_vote_opening(arena, view, "unvote", poll);
			return NULL;
		}
	}
	return which_ballot(arena, view);
}

static const struct message *read_players(struct arena *arena, const struct mf_view *view,
					  const char *verb, const char *words,
					  struct mf_order *order)
{
	if (HAS(view->dead, view->viewer) &&
	    !(view->stage == LAST_WORDS && HAS(view->choosers, view->viewer)))
		return MESSAGE(arena, "mafia.refusal.dead");
	if (view->in_review)
		return MESSAGE(arena, "mafia.refusal.review");
	if (view->stage == LAST_WORDS && !HAS(view->choosers, view->viewer))
		return MESSAGE(arena, "mafia.refusal.last-words");
	if (order->verb == VOTE && HAS(view->silenced, view->viewer))
		return MESSAGE(arena, "mafia.refusal.silenced");
	switch (order->verb) {
	case VOTE:
		return read_vote(arena, view, words, order);
	case UNVOTE:
		return read_unvote(arena, view, words, order);
	case USE:
		return mf_read_use(arena, view, verb, words, order);
	default:
		return NULL;
	}
}

static const struct message *read_order(struct arena *arena, const struct mf_view *view,
					const char *typed, struct mf_order *order)
{
	size_t length = strcspn(typed, " :");
	const char *first = text_slice(arena, typed, length), *rest = typed + length;
	const struct order_word *word = mf_order_words;

	while (word->word && !text_equal(word->word, first))
		word++;

	const char *verb =
		(!word->word || word == &mf_order_words[SLAY]) && mf_is_own_verb(arena, view, first)
			? first
			: NULL;

	if (verb)
		word = &mf_order_words[USE];
	if (!word->word)
		return MESSAGE(arena, "mafia.refusal.unknown");
	*order = (struct mf_order){(enum verb)(word - mf_order_words), .spelling = word->word};

	const char *colon = word->takes_text ? strchr(rest, ':') : NULL;
	const char *words = mf_fold(arena, colon ? text_slice(arena, rest, colon - rest)
						 : rest + (*rest == ':'));
	struct strings text = text_words(arena, colon ? colon + 1 : "");

	order->text = text.count ? strings_join(arena, text, " ") : NULL;
	if (order->text && g_utf8_strlen(order->text, -1) > MAX_TEXT_LENGTH)
		return MESSAGE(arena, "mafia.too-long", ARG_NUMBER("max", MAX_TEXT_LENGTH));
	if (*words && word->stands_alone && order->verb != UNVOTE)
		return MESSAGE(arena, "mafia.refusal.form", ARG_ORDERS("usage", word->word));
	if (view->is_over)
		return MESSAGE(arena, "mafia.refusal.over");
	if (word->only_looks)
		return NULL;
	if (word->giver != GIVER_SEAT)
		return view->viewer == VIEWER_GM ? mf_read_moderators(arena, view, words, order)
						 : MESSAGE(arena, "mafia.refusal.moderators");
	return viewer_is_seat(view->viewer) ? read_players(arena, view, verb, words, order)
					    : MESSAGE(arena, "mafia.refusal.players");
}

/* What no single order shows. */
static const struct message *check_sequence(struct arena *arena, const struct mf_view *view,
					    struct orders before, const struct mf_order *order)
{
	int questions = view->questions + (order->verb == OPEN_BALLOT);

	FOR_EACH (earlier, before) {
		if (earlier->verb == RELEASE || earlier->verb == NAME_WINNERS)
			return MESSAGE(arena, "mafia.refusal.last",
				       ARG_ORDERS("order", earlier->spelling));
		questions += earlier->verb == OPEN_BALLOT;
	}
	if (questions > MAX_QUESTIONS)
		return MESSAGE(arena, "mafia.refusal.questions", ARG_NUMBER("max", MAX_QUESTIONS));
	return NULL;
}

bool mf_check(struct arena *arena, const struct mf_view *view, struct strings typed,
	      struct orders *orders, struct refusal *refusal)
{
	*orders = (struct orders){0};
	if (!typed.count)
		return orders_refuse(refusal, MESSAGE(arena, "mafia.refusal.unknown"), WHOLE_SHEET);
	for (size_t i = 0; i < typed.count; i++) {
		struct mf_order order = {0};
		const struct message *wrong = read_order(arena, view, typed.items[i], &order);

		if (wrong || (wrong = check_sequence(arena, view, *orders, &order)))
			return orders_refuse(refusal, wrong, i);
		PUSH(arena, *orders, order);
	}
	return true;
}
