#include "games/mafia/setup/plan.h"

#include <glib.h>
#include <string.h>

#include "games/mafia/setup/ballots.h"

#define USUAL_ROUNDS 30
#define MAX_USES 100

static void read_order(const struct source *source)
{
	struct arena *arena = source->outline->arena;
	const char *usual = "block, protect, investigate, kill", *text = mf_text(source, "order");
	struct strings words = text_words(arena, mf_fold(arena, text ? text : usual));
	set_t named = 0;

	for (size_t i = 0; i < STEPS && words.count == STEPS; i++) {
		int effect = mf_word_index(mf_effects, words.items[i]);

		source->plan->order[i] = MAX(effect, 0);
		named |= effect < 0 ? 0 : ONLY(effect);
	}
	if (mf_size(named) != STEPS)
		mf_wants(source, "order", usual);
}

static void read_game(const struct source *source, int index)
{
	static const char *const listings[] = {"closed", "open", NULL};
	struct plan *plan = source->plan;
	enum exposure on_death = mf_one_of(source, "on death", mf_exposures, SHOWS_ROLE);

	(void)index;
	plan->title = mf_text(source, "title");
	plan->text = mf_text(source, "text");
	plan->lists_roles = mf_one_of(source, "roles", listings, true) && plan->has_roles;
	plan->rounds = mf_amount(source, "rounds", MAX_ROUNDS, USUAL_ROUNDS);
	for (int role = 0; role < plan->role_count && plan->has_roles; role++)
		plan->roles[role].on_death = on_death;
	read_order(source);
}

static void read_count(const struct source *source, struct role *role)
{
	struct arena *arena = source->outline->arena;
	const char *text = mf_text(source, "count");
	struct strings words = text_words(arena, text_lower(arena, text ? text : "1"));
	bool is_share = words.count == 3 && text_equal(words.items[1], "per");
	int64_t count = 0, per = 0;

	role->line = mf_line(source->part, "count");
	if (words.count == 1 && text_equal(words.items[0], "rest")) {
		for (const struct role *other = source->plan->roles; other < role; other++)
			if (!other->count)
				FAULT(source->outline, role->line, "mafia.setup.two-rests");
	} else if ((words.count != 1 && !is_share) ||
		   !text_number(words.items[0], 1, MAX_SEATS, &count) ||
		   (is_share && !text_number(words.items[2], 1, MAX_SEATS, &per))) {
		mf_wants(source, "count", "2 | 1 per 4 | rest");
	}
	role->count = (int)count;
	role->per = (int)per;
}

static void read_role(const struct source *source, int index)
{
	struct role *role = &source->plan->roles[index];
	const struct setting *team = mf_setting(source->part, "team"),
			     *seems = mf_setting(source->part, "seems");

	role->name = source->part->name;
	role->text = mf_text(source, "text");
	if (team)
		role->team = mf_need_part(source->outline, TEAM, team->value, team->line);
	else
		mf_wants(source, "team", "Town");
	role->seems =
		seems ? mf_need_part(source->outline, ROLE, seems->value, seems->line) : index;
	role->abilities = mf_parts(source, "abilities", ABILITY);
	role->on_death = mf_one_of(source, "on death", mf_exposures, role->on_death);
	read_count(source, role);
}

static void read_knowledge(const struct source *source, int index)
{
	source->plan->roles[index].knows = mf_roles(source, "knows", mf_text(source, "knows"));
}

static void read_team(const struct source *source, int index)
{
	struct arena *arena = source->outline->arena;
	struct team *team = &source->plan->teams[index];
	const char *wins = mf_text(source, "wins") ? mf_text(source, "wins") : "";
	int goal = mf_word_index(mf_goals, mf_fold(arena, wins));
	bool has_roles = false;

	team->name = source->part->name;
	if (g_ascii_strncasecmp(wins, "without ", strlen("without ")) == 0) {
		goal = WITHOUT;
		team->rivals = mf_roles(source, "wins", strchr(wins, ' '));
		team->rival_names = mf_list(arena, strchr(wins, ' '), ',');
	}
	if (goal < 0 || (goal == WITHOUT && !team->rivals))
		mf_wants(source, "wins",
			 "alone | parity | without Mafia | voted out | survival | moderator");
	team->goal = MAX(goal, 0);
	source->plan->needs_moderator |= goal == BY_MODERATOR;
	for (int role = 0; role < source->plan->role_count; role++)
		has_roles |= source->plan->has_roles && source->plan->roles[role].team == index;
	if (!has_roles)
		FAULT(source->outline, source->part->line, "mafia.setup.unused",
		      ARG_TEXT("name", team->name), ARG_TEXT("key", "team"));
}

static void read_channel(const struct source *source, int index)
{
	set_t members = mf_roles(source, "members", mf_text(source, "members"));

	source->plan->channels[index] = (struct talk_channel){source->part->name, members};
	if (!members)
		mf_wants(source, "members", "Mafia");
}

static void read_phase(const struct source *source, int index)
{
	struct phase *phase = &source->plan->phases[index];

	phase->name = source->part->name;
	phase->text = mf_text(source, "text");
	phase->period = mf_period(source, "period");
	phase->reviewed = mf_flag(source, "review", false);
	phase->discreet = mf_flag(source, "discreet", false);
	source->plan->needs_moderator |= phase->reviewed;
}

static void read_ability(const struct source *source, int index)
{
	static const char *const findings[] = {"team", "role", NULL};
	struct plan *plan = source->plan;
	struct ability *ability = &plan->abilities[index];
	set_t held = 0;

	ability->name = source->part->name;
	ability->text = mf_text(source, "text");
	ability->effect = mf_one_of(source, "does", mf_effects, -1);
	ability->phases = mf_read_phases(source);
	ability->uses = mf_amount(source, "uses", MAX_USES, 0);
	ability->on_self = mf_flag(source, "self", false);
	ability->learns = SHOWS_TEAM + mf_one_of(source, "learns", findings, 0);
	plan->needs_moderator |= ability->effect == FREE_TEXT;
	FOR_EACH_IN (phase, ability->phases)
		plan->phases[phase].discreet = true;
	for (int role = 0; role < plan->role_count; role++)
		held |= plan->roles[role].abilities;
	if (!HAS(held, index))
		FAULT(source->outline, source->part->line, "mafia.setup.unused",
		      ARG_TEXT("name", ability->name), ARG_TEXT("key", "abilities"));
}

/* Each pass may rely on those before it. */
static const struct pass {
	enum part_kind kind;
	void (*read)(const struct source *source, int index);
} passes[] = {
	{GAME, read_game},       {ROLE, read_role},        {ROLE, read_knowledge},
	{TEAM, read_team},       {CHANNEL, read_channel},  {PHASE, read_phase},
	{ABILITY, read_ability}, {BALLOT, mf_read_ballot},
};

static void check_some_size_fits(struct outline *outline, const struct plan *plan)
{
	int counts[MAX_PARTS];

	for (int seats = MIN_PLAYERS; seats <= MAX_SEATS; seats++)
		if (!mf_plan_counts(outline->arena, plan, seats, counts))
			return;
	FAULT(outline, plan->roles[plan->role_count - 1].line, "mafia.setup.no-size",
	      ARG_NUMBER("min", MIN_PLAYERS), ARG_NUMBER("max", MAX_SEATS));
}

const struct message *mf_plan_read(struct arena *arena, const char *text, struct plan *plan)
{
	struct outline outline = mf_outline(arena, text);

	/* With no roles, all players have the same one, which is never shown. */
	*plan = (struct plan){
		.has_roles = outline.parts[ROLE].count > 0,
		.team_count = MAX((int)outline.parts[TEAM].count, 1),
		.role_count = MAX((int)outline.parts[ROLE].count, 1),
		.channel_count = (int)outline.parts[CHANNEL].count,
		.ability_count = (int)outline.parts[ABILITY].count,
		.phase_count = (int)outline.parts[PHASE].count,
		.ballot_count = (int)outline.parts[BALLOT].count,
		.teams = {{"players"}},
		.roles = {{"player"}},
	};
	if (!plan->phase_count)
		FAULT(&outline, (int)text_split(arena, text_trim(arena, text), '\n').count,
		      "mafia.setup.no-phase");
	for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes); pass++)
		for (size_t i = 0; i < outline.parts[pass->kind].count && !outline.fault; i++)
			pass->read(&(struct source){&outline, &outline.parts[pass->kind].items[i],
						    plan},
				   (int)i);
	if (!outline.fault)
		check_some_size_fits(&outline, plan);
	return outline.fault;
}

const struct message *mf_plan_counts(struct arena *arena, const struct plan *plan, int seats,
				     int counts[MAX_PARTS])
{
	int dealt = 0, rest = -1;

	for (int i = 0; i < plan->role_count; i++) {
		const struct role *role = &plan->roles[i];

		counts[i] = role->per ? MAX(role->count * seats / role->per, 1) : role->count;
		dealt += counts[i];
		rest = role->count ? rest : i;
	}
	if (dealt > seats || (rest < 0 && dealt < seats))
		return MESSAGE(arena, "mafia.setup.seats", ARG_NUMBER("roles", dealt),
			       ARG_NUMBER("seats", seats));
	if (rest >= 0)
		counts[rest] = seats - dealt;
	return NULL;
}
