#include "games/mafia/model/poll.h"

#include <string.h>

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

const struct message *mf_vote_words(struct arena *arena, bool shipped, const struct poll *poll,
				    seat_t voter)
{
	if (poll->votes[voter] == voter && !poll->answers.count)
		return MESSAGE(arena, "mafia.voter", ARG_SEAT("seat", voter));
	return mf_choice_words(arena, shipped, poll, poll->votes[voter]);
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
