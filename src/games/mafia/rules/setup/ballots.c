#include "games/mafia/rules/setup/ballots.h"

#include <string.h>

struct ballot mf_plain_ballot(const char *name)
{
	struct ballot ballot = {.name = name,
				.phases = FULL_SET,
				.voters = EVERY_ROLE,
				.among = EVERY_ROLE,
				.allows_nobody = true};

	for (int role = 0; role < MAX_PARTS; role++)
		ballot.weights[role] = 1;
	return ballot;
}

set_t mf_read_phases(const struct source *source)
{
	set_t phases = mf_parts(source, "phase", PHASE);

	if (!phases && source->setup->phase_count > 1)
		mf_wants(source, "phase", source->setup->phases[0].name);
	return phases ? phases : ONLY(0);
}

static void read_weights(const struct source *source, struct ballot *ballot)
{
	struct arena *arena = source->ini->arena;
	struct strings items = mf_list(arena, mf_text(source, "weights"), ',');

	FOR_EACH (item, items) {
		const char *last = strrchr(*item, ' ');
		int64_t weight;

		if (!last || !text_number(last + 1, 0, MAX_WEIGHT, &weight)) {
			mf_wants(source, "weights", "Mayor 2, Ghost 0");
			return;
		}

		set_t roles = mf_roles(source, "weights", text_slice(arena, *item, last - *item));

		for (int role = 0; role < MAX_PARTS; role++)
			if (HAS(roles, role))
				ballot->weights[role] = (int)weight;
	}
}

static void clash(const struct source *source, const char *key, const char *cause)
{
	FAULT(source->ini, mf_line(source->part, key), cause, ARG_TEXT("key", key));
}

static void read_choices(const struct source *source, struct ballot *ballot)
{
	struct arena *arena = source->ini->arena;
	const char *answers = mf_text(source, "answers"), *among = mf_text(source, "among");

	ballot->allows_nobody = mf_flag(source, "nobody", !answers);
	if (among && text_equal(mf_fold(arena, among), "non-voters"))
		ballot->among = ~ballot->voters;
	else if (among)
		ballot->among = mf_roles(source, "among", among);
	if (!ballot->among)
		clash(source, "among", "mafia.setup.no-candidates");
	if (!answers)
		return;
	ballot->answers = mf_list(arena, answers, strchr(answers, '|') ? '|' : ',');
	mf_fault(source->ini, mf_line(source->part, "answers"),
		 mf_check_answers(arena, ballot->answers));
	if (among || ballot->allows_nobody)
		clash(source, among ? "among" : "nobody", "mafia.setup.not-players");
	if (ballot->result != DOES_NOTHING && ballot->result != ENDS_GAME)
		clash(source, "result", "mafia.setup.not-players");
}

static void read_decisive(const struct source *source, struct ballot *ballot)
{
	struct arena *arena = source->ini->arena;
	const char *text = mf_text(source, "if");
	struct strings named = mf_list(arena, text, text && strchr(text, '|') ? '|' : ',');

	for (size_t i = 0; i < ballot->answers.count && i < MAX_ANSWERS; i++)
		FOR_EACH (name, named)
			if (text_equal(mf_fold(arena, *name),
				       mf_fold(arena, ballot->answers.items[i])))
				ballot->decisive |= ONLY(i + 1);
	if (text && (!ballot->decisive || mf_size(ballot->decisive) != (int)named.count ||
		     ballot->result == DOES_NOTHING))
		clash(source, "if", "mafia.setup.not-an-answer");
}

void mf_read_ballot(const struct source *source, int index)
{
	static const char *const kinds[] = {"open", "secret", NULL};
	static const char *const needs[] = {"plurality", "majority", NULL};
	struct mf_setup *setup = source->setup;
	struct ballot *ballot = &setup->ballots[index];

	*ballot = mf_plain_ballot(source->part->name);
	ballot->question = mf_text(source, "question");
	ballot->phases = mf_read_phases(source);
	if (mf_text(source, "voters"))
		ballot->voters = mf_roles(source, "voters", mf_text(source, "voters"));
	ballot->secret = mf_one_of(source, "votes", kinds, 0);
	ballot->needs_majority = mf_one_of(source, "needs", needs, 0);
	ballot->tie = mf_one_of(source, "tie", mf_ties, TIE_NOBODY);
	ballot->ends_phase = mf_flag(source, "ends phase", false);
	ballot->result = mf_one_of(source, "result", mf_results, DOES_NOTHING);
	read_choices(source, ballot);
	read_decisive(source, ballot);
	read_weights(source, ballot);
	setup->needs_moderator |= ballot->tie == TIE_MODERATOR;
	if (ballot->voters == EVERY_ROLE)
		return;
	if (ballot->ends_phase)
		clash(source, "ends phase", "mafia.setup.private-end");
	FOR_EACH_IN (phase, ballot->phases)
		setup->phases[phase].discreet = true;
}
