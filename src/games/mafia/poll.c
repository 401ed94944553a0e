#include "games/mafia/poll.h"

#include <string.h>

#define MAX_ROUND 1000

void mf_poll_add_up(struct poll *poll)
{
	memset(poll->totals, 0, sizeof poll->totals);
	FOR_EACH_IN (seat, poll->voters)
		if (poll->votes[seat])
			poll->totals[poll->votes[seat]] += poll->weights[seat];
}

int mf_poll_majority(const struct poll *poll)
{
	int weight = 0;

	FOR_EACH_IN (seat, poll->voters)
		weight += poll->weights[seat];
	return weight / 2 + 1;
}

int mf_poll_ranking(const struct poll *poll, int ranking[SET_SIZE])
{
	int count = 0;

	FOR_EACH_IN (choice, poll->choices) {
		if (!poll->totals[choice] && !mf_poll_backers(poll, choice))
			continue;

		int place = count++;

		for (; place && poll->totals[ranking[place - 1]] < poll->totals[choice]; place--)
			ranking[place] = ranking[place - 1];
		ranking[place] = choice;
	}
	return count;
}

set_t mf_poll_leaders(const struct poll *poll)
{
	set_t leaders = 0;
	int most = 1;

	FOR_EACH_IN (choice, poll->choices) {
		if (poll->totals[choice] > most)
			leaders = 0;
		if (poll->totals[choice] >= most) {
			leaders |= ONLY(choice);
			most = poll->totals[choice];
		}
	}
	return leaders;
}

set_t mf_poll_backers(const struct poll *poll, int choice)
{
	set_t backers = 0;

	FOR_EACH_IN (seat, poll->secret ? 0 : poll->voters)
		if (poll->votes[seat] == choice)
			backers |= ONLY(seat);
	return backers;
}

static void write_poll(struct ledger *ledger, const char *key, const struct poll *poll)
{
	struct arena *arena = ledger->arena;

	mf_put(ledger, poll->name, "%s name", key);
	mf_put(ledger, poll->question, "%s question", key);
	mf_put(ledger, poll->phase, "%s phase", key);
	mf_put(ledger, mf_number_text(arena, poll->round), "%s round", key);
	mf_put(ledger, poll->answers.count ? strings_join(arena, poll->answers, " | ") : NULL,
	       "%s answers", key);
	mf_put(ledger, mf_set_text(arena, poll->voters), "%s voters", key);
	mf_put(ledger, mf_set_text(arena, poll->choices), "%s choices", key);
	mf_put(ledger, mf_flag_text(poll->is_private), "%s private", key);
	mf_put(ledger, mf_flag_text(poll->secret), "%s secret", key);
	mf_put(ledger, mf_flag_text(poll->needs_majority), "%s majority", key);
	mf_put(ledger, mf_flag_text(poll->ends_phase), "%s ends phase", key);
	mf_put(ledger, poll->tie ? mf_ties[poll->tie] : NULL, "%s tie", key);
	mf_put(ledger, poll->result ? mf_results[poll->result] : NULL, "%s result", key);
	mf_put(ledger, mf_pairs_text(arena, poll->weights, false), "%s weights", key);
	mf_put(ledger, mf_pairs_text(arena, poll->votes, true), "%s votes", key);
	mf_put(ledger, mf_pairs_text(arena, poll->totals, false), "%s totals", key);
	mf_put(ledger, mf_set_text(arena, poll->chosen), "%s chosen", key);
}

void mf_polls_write(struct ledger *ledger, const char *kind, struct polls polls)
{
	for (size_t i = 0; i < polls.count; i++)
		write_poll(ledger, text_format(ledger->arena, "%s %zu", kind, i + 1),
			   &polls.items[i]);
}

static struct poll read_poll(struct ledger *ledger, const char *key, int seats)
{
	const struct fact *answers = mf_get(ledger, "%s answers", key);
	struct poll poll = {
		.name = mf_value(mf_get(ledger, "%s name", key)),
		.question = mf_value(mf_get(ledger, "%s question", key)),
		.phase = mf_value(mf_get(ledger, "%s phase", key)),
		.round = mf_number_in(ledger, mf_get(ledger, "%s round", key), MAX_ROUND),
		.answers = mf_list(ledger->arena, mf_value(answers), '|'),
		.voters = mf_set_in(ledger, mf_get(ledger, "%s voters", key), mf_first(seats)),
		.is_private = mf_flag_in(ledger, mf_get(ledger, "%s private", key)),
		.secret = mf_flag_in(ledger, mf_get(ledger, "%s secret", key)),
		.needs_majority = mf_flag_in(ledger, mf_get(ledger, "%s majority", key)),
		.ends_phase = mf_flag_in(ledger, mf_get(ledger, "%s ends phase", key)),
		.tie = mf_word_in(ledger, mf_get(ledger, "%s tie", key), mf_ties),
		.result = mf_word_in(ledger, mf_get(ledger, "%s result", key), mf_results),
	};

	if (poll.answers.count > MAX_ANSWERS) {
		mf_reject(ledger, answers);
		return poll;
	}
	poll.choices = mf_set_in(ledger, mf_get(ledger, "%s choices", key),
				 poll.answers.count ? mf_first((int)poll.answers.count)
						    : mf_first(seats) | ONLY(NOBODY));
	poll.chosen = mf_set_in(ledger, mf_get(ledger, "%s chosen", key), poll.choices);
	mf_pairs_in(ledger, mf_get(ledger, "%s weights", key), poll.voters, 0, poll.weights);
	mf_pairs_in(ledger, mf_get(ledger, "%s votes", key), poll.choices ? poll.voters : 0,
		    poll.choices, poll.votes);
	mf_pairs_in(ledger, mf_get(ledger, "%s totals", key), poll.choices, 0, poll.totals);
	return poll;
}

struct polls mf_polls_read(struct ledger *ledger, const char *kind, int seats)
{
	struct polls polls = {0};

	while (mf_value(mf_get(ledger, "%s %zu name", kind, polls.count + 1)))
		PUSH(ledger->arena, polls,
		     read_poll(ledger, text_format(ledger->arena, "%s %zu", kind, polls.count + 1),
			       seats));
	return polls;
}

const struct message *mf_choice_words(struct arena *arena, bool shipped, const struct poll *poll,
				      int choice)
{
	if (choice == NOBODY)
		return MESSAGE(arena, "mafia.nobody");
	if (poll->answers.count)
		return MESSAGE(arena, "mafia.quoted",
			       ARG_MESSAGE("text", mf_words(arena, shipped,
							    poll->answers.items[choice - 1])));
	return MESSAGE(arena, "mafia.seats", ARG_SEAT("seats", choice));
}

struct messages mf_choices_words(struct arena *arena, bool shipped, const struct poll *poll,
				 set_t choices)
{
	struct messages words = {0};

	FOR_EACH_IN (choice, choices)
		PUSH(arena, words, mf_choice_words(arena, shipped, poll, choice));
	return words;
}

static struct messages total_words(struct arena *arena, bool shipped, const struct poll *poll)
{
	int ranking[SET_SIZE], count = mf_poll_ranking(poll, ranking);
	struct messages totals = {0};

	for (int i = 0; i < count; i++)
		PUSH(arena, totals,
		     MESSAGE(arena, "mafia.total", ARG_NUMBER("n", poll->totals[ranking[i]]),
			     ARG_MESSAGE("choice",
					 mf_choice_words(arena, shipped, poll, ranking[i]))));
	return totals;
}

const struct message *mf_count_words(struct arena *arena, bool shipped, const struct poll *poll)
{
	struct messages totals = total_words(arena, shipped, poll);
	struct messages chosen = mf_choices_words(arena, shipped, poll, poll->chosen);

	return MESSAGE(arena,
		       !totals.count  ? "mafia.count.empty"
		       : chosen.count ? "mafia.count.decided"
				      : "mafia.count.undecided",
		       ARG_MESSAGE("ballot", mf_words(arena, shipped, poll->name)),
		       ARG_LIST("totals", totals), ARG_LIST("chosen", chosen));
}
