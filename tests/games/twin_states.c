#include "games/twin_states.h"

#include "unit/unit.h"

static void (*inspect_with_twins)(const struct played_position *position);
static struct counts {
	int with_secrets;         /* positions, of a game with no `redeal` */
	int twins[2], changed[2]; /* by enum redeal */
} counts;

viewer_t any_viewer(const struct played_position *position)
{
	return (viewer_t)stream_below(position->bot_random, position->setup->seats + 1);
}

struct game_state *twin_of(const struct played_position *position, viewer_t viewer,
			   enum redeal what)
{
	struct game_state *twin = copy_state(position, position->state);

	position->game->rules->redeal(position->arena, twin, viewer, what, position->bot_random);
	counts.twins[what]++;
	counts.changed[what] +=
		!text_equal(state_text(position, twin), state_text(position, position->state));
	return twin;
}

static bool views_differ(const struct played_position *position)
{
	const char *whole = view_text(position, position->state, VIEWER_GM);

	for (viewer_t viewer = BEFORE_ALL_VIEWERS; next_viewer(position, &viewer);)
		if (!text_equal(view_text(position, position->state, viewer), whole))
			return true;
	return false;
}

static void inspect_position(const struct played_position *position)
{
	if (!position->game->rules->redeal)
		counts.with_secrets += views_differ(position);
	else if (!position->game->rules->is_over(position->state))
		inspect_with_twins(position);
}

static bool changes_too_little(enum redeal what)
{
	return 3 * counts.changed[what] < counts.twins[what];
}

const char *play_with_twins(const struct game *game, int times,
			    void (*inspect)(const struct played_position *position))
{
	counts = (struct counts){0};
	inspect_with_twins = inspect;
	if (!play_game_at_random(game, times, inspect_position))
		return "it has no line in game_setups.inc";
	if (!game->rules->redeal)
		return counts.with_secrets ? "its views differ, but it has no redeal" : NULL;
	if (!counts.twins[REDEAL_ALL] && !counts.twins[REDEAL_QUIET])
		return "no twin was made";
	if (changes_too_little(REDEAL_ALL))
		return "its redeal seldom changes anything";
	/* A script's resolution may bring all its secrets to light. */
	if (!game->script && changes_too_little(REDEAL_QUIET))
		return "its quiet redeal seldom changes anything";
	return NULL;
}

void assert_played_with_twins(const struct game *game, int times,
			      void (*inspect)(const struct played_position *position))
{
	const char *fault = play_with_twins(game, times, inspect);

	if (fault)
		fail_msg("%s: %s", game->id, fault);
	if (game->rules->redeal)
		print_message("%s: %d of %d twins differ, and %d of %d quiet ones\n", game->id,
			      counts.changed[REDEAL_ALL], counts.twins[REDEAL_ALL],
			      counts.changed[REDEAL_QUIET], counts.twins[REDEAL_QUIET]);
}

const char *heard_text(const struct played_position *position, struct events events,
		       viewer_t viewer)
{
	struct buffer heard = {position->arena};

	FOR_EACH (event, events) {
		if (!audience_reaches(event->audience, viewer))
			continue;
		buffer_add(&heard, message_write(heard.arena, event->message));
		buffer_format(&heard, " %d\n", (int)event->urgency);
	}
	return buffer_text(&heard);
}

struct game *game_with(struct arena *arena, const struct game *game,
		       void (*plant)(struct game_rules *rules))
{
	struct game *copy = arena_copy(arena, game, sizeof *copy);
	struct game_rules *rules = arena_copy(arena, game->rules, sizeof *rules);

	if (plant)
		plant(rules);
	copy->rules = rules;
	return copy;
}

bool secret_bit(struct arena *arena, const struct game_rules *rules, const struct game_state *state)
{
	struct facts facts = rules->write(arena, state);
	uint8_t digest[crypto_generichash_BYTES];
	const char *text = facts_write(arena, &facts);

	crypto_generichash(digest, sizeof digest, (const uint8_t *)text, strlen(text), NULL, 0);
	return digest[0] & 1;
}
