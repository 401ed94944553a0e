/* Judges a message against its sender's view. */
#include <glib.h>
#include <string.h>

#include "games/mafia/orders.h"
#include "games/orders.h"

const struct order_word mf_order_words[] = {
	[VOTE] = {"vote"},
	[UNVOTE] = {"unvote", true},
	[USE] = {"use", .takes_text = true},
	[TALLY] = {"tally", true, .only_looks = true},
	[PASS] = {EMPTY_SHEET, true},
	[SLAY] = {"kill", .is_grave = true, .giver = GIVER_SEEING_MASTER},
	[REVIVE] = {"revive", .giver = GIVER_SEEING_MASTER},
	[REVEAL] = {"reveal", .is_grave = true, .giver = GIVER_SEEING_MASTER},
	[OPEN_BALLOT] = {"ballot", .takes_text = true, .giver = GIVER_ANY_MASTER},
	[ANSWER] = {"answer", .takes_text = true, .giver = GIVER_SEEING_MASTER},
	[HOLD] = {"hold", true, .giver = GIVER_SEEING_MASTER},
	[RELEASE] = {"release", true, .giver = GIVER_SEEING_MASTER},
	[NAME_WINNERS] = {"winners", .is_grave = true, .giver = GIVER_SEEING_MASTER},
	{0},
};

/* The words that follow this name, or NULL if they do not start with it. */
static const char *after(struct arena *arena, const char *words, const char *name)
{
	const char *folded = mf_fold(arena, name), *rest = words;

	if (!text_starts(words, folded))
		return NULL;
	rest += strlen(folded);
	rest += *rest == ':';
	return *rest == ' ' ? rest + 1 : *rest ? NULL : rest;
}

/* A seat or NOBODY, as in "3", "for 3" and "on nobody"; else 0. */
static int target_in(const char *words)
{
	int64_t seat;

	if (text_starts(words, "for ") || text_starts(words, "on "))
		words = strchr(words, ' ') + 1;
	if (text_equal(words, "nobody") || text_equal(words, "none"))
		return NOBODY;
	return text_number(words, 1, MAX_SEATS, &seat) ? (int)seat : 0;
}

static int choice_in(struct arena *arena, const struct poll *poll, const char *words)
{
	for (size_t i = 0; i < poll->answers.count; i++)
		if (text_equal(mf_fold(arena, poll->answers.items[i]), words))
			return (int)i + 1;
	if (poll->answers.count)
		return text_starts(words, "for ") ? choice_in(arena, poll, words + strlen("for "))
						  : 0;
	return HAS(poll->choices, target_in(words)) ? target_in(words) : 0;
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
				       const char *words, struct order *order)
{
	const struct poll *meant = NULL, *named = NULL, *last = NULL;
	int ballots = 0, fitting = 0;

	FOR_EACH (poll, view->open) {
		if (!mf_votes_in(view, poll))
			continue;

		const char *rest = after(arena, words, poll->name);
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
					 const char *words, struct order *order)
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

/* Moves `words` past the name. One that is left out stands for the only ability of the phase. */
static const struct power *power_meant(struct arena *arena, const struct mf_view *view,
				       const char **words)
{
	const struct power *named = NULL, *ready = NULL;
	const char *shortest = *words;
	int ready_count = 0;

	FOR_EACH (power, view->powers) {
		const char *rest = after(arena, *words, power->name);

		if (rest && rest > shortest) {
			named = power;
			shortest = rest;
		}
		ready = power->is_ready || view->powers.count == 1 ? power : ready;
		ready_count += ready == power;
	}
	*words = shortest;
	if (named || ready_count != 1 || (**words && !target_in(*words)))
		return named;
	return ready;
}

static const struct message *read_use(struct arena *arena, const struct mf_view *view,
				      const char *words, struct order *order)
{
	const struct power *power = power_meant(arena, view, &words);
	struct strings names = {0};

	FOR_EACH (each, view->powers)
		PUSH(arena, names, each->name);
	if (!power)
		return MESSAGE(arena,
			       names.count ? "mafia.refusal.which-ability"
					   : "mafia.refusal.no-ability",
			       ARG_LIST("names", mf_name_words(arena, view, names)));

	struct argument ability = WORDS("ability", power->name);

	if (!power->is_ready)
		return MESSAGE(arena,
			       power->uses && power->spent >= power->uses ? "mafia.refusal.spent"
									  : "mafia.refusal.not-now",
			       ability);
	order->name = power->name;
	order->choice = target_in(words);
	if (order->choice != NOBODY || order->text) {
		if (power->effect == FREE_TEXT && (*words || !order->text))
			return MESSAGE(arena, "mafia.refusal.form",
				       ARG_ORDERS("usage", mf_use_spelling(arena, view, power->name,
									   0, "TEXT")));
		if (power->effect != FREE_TEXT &&
		    (order->text || !HAS(power->targets, order->choice)))
			return MESSAGE(arena, "mafia.refusal.target", ability,
				       ARG_SEATS("seats", power->targets));
	}
	order->spelling = mf_use_spelling(arena, view, power->name, order->choice, order->text);
	return NULL;
}

static const struct message *read_players(struct arena *arena, const struct mf_view *view,
					  const char *words, struct order *order)
{
	if (HAS(view->dead, view->viewer))
		return MESSAGE(arena, "mafia.refusal.dead");
	if (view->in_review)
		return MESSAGE(arena, "mafia.refusal.review");
	switch (order->verb) {
	case VOTE:
		return read_vote(arena, view, words, order);
	case UNVOTE:
		return read_unvote(arena, view, words, order);
	case USE:
		return read_use(arena, view, words, order);
	default:
		return NULL;
	}
}

static const struct message *read_order(struct arena *arena, const struct mf_view *view,
					const char *typed, struct order *order)
{
	size_t length = strcspn(typed, " :");
	const char *first = text_slice(arena, typed, length), *rest = typed + length;
	const struct order_word *word = order_word_find(&mf_views, first);

	if (!word)
		return MESSAGE(arena, "mafia.refusal.unknown");
	*order = (struct order){(enum verb)(word - mf_order_words), .spelling = word->word};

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
	return viewer_is_seat(view->viewer) ? read_players(arena, view, words, order)
					    : MESSAGE(arena, "mafia.refusal.players");
}

/* What no single order shows. */
static const struct message *check_sequence(struct arena *arena, const struct mf_view *view,
					    struct orders before, const struct order *order)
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
		struct order order = {0};
		const struct message *wrong = read_order(arena, view, typed.items[i], &order);

		if (wrong || (wrong = check_sequence(arena, view, *orders, &order)))
			return orders_refuse(refusal, wrong, i);
		PUSH(arena, *orders, order);
	}
	return true;
}
