/* Replaying who joined and left a running game, by the rules of table/entry/newcomers.c. */
#include "referee/verify/step.h"

void step_reseat(const struct replay_step *step)
{
	const struct match_setup *match_setup = &step->match->match_setup;

	if (match_setup->game->rules->reseat && !step->replay->is_over)
		match_setup->game->rules->reseat(step->arena, step->match->state,
						 match_setup->setup.seats, step->replay->left);
}

static const struct message *check_room(const struct replay_step *step)
{
	const struct match_setup *match_setup = &step->match->match_setup;
	int players = match_setup->setup.seats - audience_size(step->replay->left);

	return players <= match_setup->game->max_seats ? NULL : MESSAGE(step->arena, "verify.join");
}

const struct message *step_join(struct replay_step *step)
{
	struct match_setup *match_setup = &step->match->match_setup;
	const char *nick = json_text_at(step->entry, "nick");

	if (!match_setup->game->rules->reseat || !nick || match_setup->setup.seats == LAST_SEAT ||
	    json_number_at(step->entry, "seat") != match_setup->setup.seats + 1)
		return MESSAGE(step->arena, "verify.join");
	match_setup->setup.seats++;
	PUSH(step->arena, step->replay->nicks, nick);
	step_reseat(step);
	return check_room(step);
}

const struct message *step_set_left(struct replay_step *step, bool has_left)
{
	(has_left ? audience_add : audience_remove)(&step->replay->left, step->seat);
	step_reseat(step);
	return check_room(step);
}
