#include "games/mafia/rules/setup/setup.h"

#include <glib.h>
#include <string.h>

#include "games/mafia/rules/setup/ballots.h"
#include "games/mafia/rules/setup/expand.h"
#include "games/mafia/rules/setup/roles.h"

#define USUAL_ROUNDS 30

static void read_order(const struct source *source)
{
	struct arena *arena = source->ini->arena;
	const char *usual = "block, protect, investigate, kill", *text = mf_text(source, "order");
	struct strings words = text_words(arena, mf_fold(arena, text ? text : usual));
	set_t named = 0;

	for (size_t i = 0; i < STEPS && words.count == STEPS; i++) {
		int effect = mf_word_index(mf_effects, words.items[i]);

		source->setup->order[i] = MAX(effect, 0);
		named |= effect < 0 || effect > FREE_TEXT ? 0 : ONLY(effect);
	}
	if (mf_size(named) != STEPS)
		mf_wants(source, "order", text_format(arena, "natural | %s", usual));
}

static void read_game(const struct source *source, int index)
{
	static const char *const listings[] = {"closed", "open", NULL};
	static const char *const deals[] = {"drawn", "listed", NULL};
	struct mf_setup *setup = source->setup;
	enum exposure on_death = mf_one_of(source, "on death", mf_exposures, SHOWS_ROLE);

	(void)index;
	setup->title = mf_text(source, "title");
	setup->text = mf_text(source, "text");
	setup->lists_roles = mf_one_of(source, "roles", listings, true) && setup->has_roles;
	setup->rounds = mf_amount(source, "rounds", MAX_ROUNDS, USUAL_ROUNDS);
	for (int role = 0; role < setup->role_count && setup->has_roles; role++)
		setup->roles[role].on_death = on_death;
	setup->deals_as_listed = mf_one_of(source, "deal", deals, false);
	if (mf_text(source, "start"))
		setup->first_phase = mf_need_part(source->ini, PHASE, mf_text(source, "start"),
						  mf_line(source->part, "start"));
	if (!setup->is_natural)
		read_order(source);
}

static void read_channel(const struct source *source, int index)
{
	set_t members = mf_roles(source, "members", mf_text(source, "members"));
	set_t phases = mf_parts(source, "phase", PHASE);

	source->setup->channels[index] =
		(struct channel_spec){source->part->name, members, phases ? phases : FULL_SET,
				      mf_one_of(source, "shows", mf_exposures, SHOWS_NOTHING)};
	if (!members)
		mf_wants(source, "members", "Mafia");
}

/* A fixed order leaves it to the set-up's author to keep the players guessing. */
static bool hides_its_roles(const struct mf_setup *setup)
{
	return setup->is_natural && setup->has_roles && !setup->lists_roles;
}

static void read_phase(const struct source *source, int index)
{
	struct phase *phase = &source->setup->phases[index];

	phase->name = source->part->name;
	phase->text = mf_text(source, "text");
	phase->period = mf_period(source, "period");
	phase->reviewed = mf_flag(source, "review", false);
	phase->discreet = mf_flag(source, "discreet", false) || hides_its_roles(source->setup);
	phase->bars_talk = !mf_flag(source, "talk", true);
	phase->bars_whispers = !mf_flag(source, "whispers", true);
	source->setup->needs_moderator |= phase->reviewed;
}

/* The stage that such an ability adds to a phase would tell everyone that it is in the game. */
static void check_ability_can_hide(const struct source *source, int index)
{
	const struct mf_setup *setup = source->setup;
	const struct ability *ability = &setup->abilities[index];
	bool shows = ability->moment == BEFORE_DAWN;

	for (int role = 0; role < setup->role_count; role++)
		shows |= mf_is_for_the_dying(ability) && setup->roles[role].on_death != SHOWS_ROLE;
	if (shows && hides_its_roles(setup))
		FAULT(source->ini, mf_line(source->ini->parts[GAME].items, "roles"),
		      ability->moment == BEFORE_DAWN ? "mafia.setup.closed-dawn"
						     : "mafia.setup.closed-last-words",
		      ARG_TEXT("name", ability->name));
}

/* Each pass may rely on those before it. */
static const struct pass {
	enum part_kind kind;
	void (*read)(const struct source *source, int index);
} passes[] = {
	{GAME, read_game},
	{PHASE, read_phase},
	{ABILITY, mf_read_ability},
	{ROLE, mf_read_role},
	{ROLE, mf_read_knowledge},
	{TEAM, mf_read_team},
	{CHANNEL, read_channel},
	{ABILITY, mf_check_ability_is_held},
	{ABILITY, check_ability_can_hide},
	{BALLOT, mf_read_ballot},
};

static bool all_variants_fit(struct arena *arena, const struct mf_setup *setup, int seats)
{
	int deck[MAX_SEATS];

	FOR_EACH (variant, setup->variants)
		if (mf_fill_deck(arena, variant, seats, deck))
			return false;
	return true;
}

static void check_some_size_fits(struct ini *ini, const struct mf_setup *setup)
{
	for (int seats = MIN_PLAYERS; seats <= MAX_SEATS; seats++)
		if (all_variants_fit(ini->arena, setup, seats))
			return;
	FAULT(ini, setup->variants.items[setup->variants.count - 1].line, "mafia.setup.no-size",
	      ARG_NUMBER("min", MIN_PLAYERS), ARG_NUMBER("max", MAX_SEATS));
}

static void override(struct ini *ini, const char *key, const char *value)
{
	struct part *game = ini->parts[GAME].items;

	if (!value)
		return;
	FOR_EACH (setting, game->settings) {
		if (text_equal(setting->key, key)) {
			*setting = (struct setting){key, value};
			return;
		}
	}
	PUSH(ini->arena, game->settings, (struct setting){key, value});
}

const struct message *mf_setup_read(struct arena *arena, const char *text,
				    struct overrides overrides, struct mf_setup *setup)
{
	struct ini ini = mf_read_ini(arena, text);

	/* With no roles, all players have the same one, which is never shown. */
	*setup = (struct mf_setup){.teams = {{"players"}}, .roles = {{"player", .votes = 1}}};
	setup->rules_version = overrides.rules_version;
	override(&ini, "cast", overrides.cast);
	override(&ini, "start", overrides.start);
	override(&ini, "deal", overrides.deal);
	override(&ini, "roles", overrides.roles);
	override(&ini, "on death", overrides.on_death);
	if (overrides.cast)
		ini.parts[VARIANT].count = 0;
	if (!ini.fault)
		mf_expand(&ini, setup);
	setup->has_roles = ini.parts[ROLE].count > 0;
	setup->team_count = MAX((int)ini.parts[TEAM].count, 1);
	setup->role_count = MAX((int)ini.parts[ROLE].count, 1);
	setup->channel_count = (int)ini.parts[CHANNEL].count;
	setup->ability_count = (int)ini.parts[ABILITY].count;
	setup->phase_count = (int)ini.parts[PHASE].count;
	setup->ballot_count = (int)ini.parts[BALLOT].count;
	if (!setup->variants.count)
		PUSH(arena, setup->variants, (struct variant){0});
	if (!setup->has_roles)
		PUSH(arena, setup->variants.items[0].shares, (struct share){0});
	if (!setup->phase_count)
		FAULT(&ini, (int)text_split(arena, text_trim(arena, text), '\n').count,
		      "mafia.setup.no-phase");
	for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes); pass++)
		for (size_t i = 0; i < ini.parts[pass->kind].count && !ini.fault; i++)
			pass->read(&(struct source){&ini, &ini.parts[pass->kind].items[i], setup},
				   (int)i);
	if (!ini.fault)
		check_some_size_fits(&ini, setup);
	setup->doubt = ini.doubt;
	return ini.fault;
}

static int size_of_share(const struct share *share, int seats)
{
	return share->per ? MAX(share->count * seats / share->per, 1) : share->count;
}

const struct message *mf_fill_deck(struct arena *arena, const struct variant *variant, int seats,
				   int deck[MAX_SEATS])
{
	int dealt = 0, cards = 0;
	bool has_rest = false;

	FOR_EACH (share, variant->shares) {
		dealt += size_of_share(share, seats);
		has_rest |= !share->count;
	}
	if (dealt > seats || (!has_rest && dealt < seats))
		return MESSAGE(arena, "mafia.setup.seats", ARG_NUMBER("roles", dealt),
			       ARG_NUMBER("seats", seats));
	FOR_EACH (share, variant->shares)
		for (int left = share->count ? size_of_share(share, seats) : seats - dealt; left;
		     left--)
			deck[cards++] = share->role;
	return NULL;
}
