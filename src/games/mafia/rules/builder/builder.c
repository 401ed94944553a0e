/* A set-up as its author sees it before there is a game, in deals made for show. */
#include "games/mafia/rules/builder/builder.h"

#include "games/mafia/rules/setup/options.h"
#include "games/mafia/rules/state.h"

/* As listed, so that it says nothing of how a real game would be dealt. */
static const struct mf_state *deal_for_show(struct arena *arena, const struct mf_setup *setup,
					    const struct variant *variant, int seats)
{
	struct mf_state *state = mf_deal(arena, setup, variant, seats, NULL);

	mf_draw_marks(state, &(struct chance){seed_of_number(0)});
	return state;
}

static struct messages explain(struct arena *arena, const char *side, const char *role)
{
	const char *cast = mf_edit_cast(arena, "", (struct cast_edit){CAST_ADD, 0, side, role});
	struct overrides overrides = {.cast = text_format(arena, "%s, rest Townie", cast)};
	struct mf_setup *setup = NEW(arena, struct mf_setup);
	struct messages sentences = {0};

	if (*cast && !mf_setup_read(arena, "", overrides, setup))
		mf_describe_role(
			arena,
			mf_view_for(arena,
				    deal_for_show(arena, setup, setup->variants.items, MIN_PLAYERS),
				    1),
			&sentences);
	return sentences;
}

/* The variant's cast, if the file has nothing but casts and a title. */
static const char *lone_cast(const struct ini *file, size_t variant)
{
	const struct part *game = file->parts[GAME].items;

	for (int kind = GAME + 1; kind < PART_KINDS; kind++)
		if (kind != VARIANT && file->parts[kind].count)
			return NULL;
	FOR_EACH (setting, game->settings)
		if (!text_equal(setting->key, "title") && !text_equal(setting->key, "cast"))
			return NULL;

	const struct setting *cast = mf_setting(
		variant < file->parts[VARIANT].count ? &file->parts[VARIANT].items[variant] : game,
		"cast");

	return cast ? cast->value : NULL;
}

/* Adds a sample of each role that has none yet. `counts` gets the players with each role. */
static struct lineup show_deal(struct arena *arena, const struct mf_state *state, set_t *sampled,
			       int counts[MAX_PARTS], struct setup_preview *preview)
{
	struct lineup lineup = {0};

	FOR_EACH_SEAT (seat, state->seats) {
		int role = state->hands[seat].role;
		const struct message *label = state->setup->has_roles
						      ? mf_role_label(arena, state->setup, role)
						      : MESSAGE(arena, "mafia.builder.everyone");

		if (counts[role])
			continue;
		counts[role] = mf_size(mf_holders(state, ONLY(role)));
		PUSH_MESSAGE(arena, lineup.roles, "mafia.copies", ARG_NUMBER("count", counts[role]),
			     ARG_MESSAGE("role", label));
		if (!HAS(*sampled, role))
			PUSH(arena, preview->samples,
			     (struct role_sample){
				     label, seat,
				     (const struct game_view *)mf_view_for(arena, state, seat)});
		*sampled |= ONLY(role);
	}
	return lineup;
}

static bool can_be_won_without_moderator(const struct mf_setup *setup)
{
	for (int team = 0; team < setup->team_count; team++)
		FOR_EACH (condition, setup->teams[team].goal)
			if (condition->goal != BY_MODERATOR)
				return true;
	return false;
}

static struct setup_preview preview(struct arena *arena, const struct game_setup *game_setup)
{
	struct ini file =
		mf_read_ini(arena, options_document(arena, mf_options, &game_setup->options));
	bool has_own_cast = facts_get(&game_setup->options, "cast");
	struct setup_preview preview = {0};
	struct mf_setup *setup;
	set_t sampled = 0;

	if (mf_read_options(arena, game_setup, &setup))
		return preview;
	FOR_EACH (variant, setup->variants) {
		int counts[MAX_PARTS] = {0};
		struct lineup lineup =
			show_deal(arena, deal_for_show(arena, setup, variant, game_setup->seats),
				  &sampled, counts, &preview);

		lineup.name = variant->name ? mf_words(arena, false, variant->name) : NULL;
		if (has_own_cast)
			preview.hints = mf_cast_hints(arena, setup, counts);
		else
			lineup.cast = lone_cast(&file, (size_t)(variant - setup->variants.items));
		if (setup->has_roles)
			PUSH(arena, preview.lineups, lineup);
	}
	preview.story = setup->text ? mf_words(arena, setup->shipped, setup->text) : NULL;
	preview.bot_limits = mf_bot_limits(arena, setup);
	preview.suits_bots = can_be_won_without_moderator(setup);
	return preview;
}

static const struct message *side_words(struct arena *arena, const struct game_setup *game_setup,
					const char *side)
{
	struct mf_setup *setup;

	return mf_words(arena, !mf_read_options(arena, game_setup, &setup) && setup->shipped, side);
}

const struct game_builder mf_builder = {
	.cast_option = "cast",
	.palette = mf_palette,
	.explain = explain,
	.rows = mf_cast_rows,
	.edit = mf_edit_cast,
	.preview = preview,
	.side_words = side_words,
};
