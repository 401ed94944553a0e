#include "table/play/game_options.h"

#include <string.h>

#include "games/api/outline.h"
#include "table/core/editions.h"
#include "table/engines/runs.h"
#include "table/letters/terms.h"
#include "table/play/chosen_position.h"
#include "table/play/deadlines.h"
#include "table/play/pace.h"

/* What a blind game master may set in mid-game: no rushing a seat, and no endless phase. */
#define SHORTEST_FAIR_PERIOD (12 * HOUR)
#define LONGEST_FAIR_WAIT (14 * DAY)

bool game_option_is_open(const struct table *table, const struct option_spec *spec)
{
	if (spec->kind == OPTION_FIXED)
		return false;
	if (table->row.stage != STAGE_RUNNING)
		return table->row.stage == STAGE_LOBBY || text_equal(spec->name, "entry");
	return spec == options_find(table_options, spec->name) &&
	       !strings_contain(text_words(table->arena, "seating blind seed " ANONYMOUS_SETTING),
				spec->name);
}

/* The seats are not known yet, but options that fit no number of them could never start. */
static const struct message *check_outline(struct arena *arena, const struct game *game,
					   struct facts options, const struct facts *settings)
{
	struct outline outline =
		game_outline(arena, game, &(struct game_setup){0, options, game->rules_version});

	return outline.misfit ? outline.misfit : pace_check(arena, &outline, settings);
}

static const struct message *check_anonymity(struct arena *arena, const struct game *game,
					     const struct facts *settings)
{
	if (!settings_are_anonymous(arena, game, settings))
		return NULL;
	if (game->views->is_adjudicated || game->rules->reseat)
		return MESSAGE(arena, "anonymous.not-this-game");
	return option_is(settings, "seating", "listed") ? MESSAGE(arena, "anonymous.listed") : NULL;
}

const struct message *game_options_read(struct arena *arena, const struct game *game,
					struct strings words, struct facts former,
					struct game_row *row)
{
	const struct option_spec *specs[] = {game->options, table_options, NULL};
	struct facts all, own = {0}, settings = {0};
	const struct message *wrong = options_read_over(arena, specs, words, former, &all);

	if (wrong)
		return wrong;

	int64_t seed = option_number(&all, "seed", -1);

	if (seed >= 0 && option_is(&all, "blind", "on"))
		return MESSAGE(arena, "lobby.blind-seed");
	/* The seed is a secret, and the options are not. */
	FOR_EACH (option, all) {
		struct facts *kept = options_find(table_options, option->key) ? &settings : &own;

		if (!text_equal(option->key, "seed"))
			PUSH(arena, *kept, *option);
	}
	if ((wrong = options_judge_new(arena, game->options, &own)) ||
	    (wrong = check_outline(arena, game, own, &settings)) ||
	    (wrong = check_anonymity(arena, game, &settings)))
		return wrong;
	row->options = facts_write(arena, &own);
	row->settings = facts_write(arena, &settings);
	row->seed = seed >= 0 ? seed_of_number(seed) : seed_random();
	row->seed_chosen = seed >= 0;
	return NULL;
}

struct facts game_options_except(const struct table *table, struct strings names)
{
	struct facts kept = {0};

	FOR_EACH (option, table->setup.options)
		PUSH(table->arena, kept, *option);
	FOR_EACH (option, table->settings)
		PUSH(table->arena, kept, *option);
	FOR_EACH (name, names)
		facts_unset(&kept, *name);
	return kept;
}

static const struct message *announce(struct table *table, const char *id, const char *name,
				      const char *value)
{
	const struct message *news =
		MESSAGE(table->arena, !value ? "event.option-unset" : id, ARG_TEXT("name", name),
			ARG_TEXT("value", value ? options_elide(table->arena, value) : ""));

	table_announce(table, AUDIENCE_ALL, news);
	return news;
}

const struct message *game_setting_put(struct table *table, const char *name, const char *value,
				       const char *by)
{
	struct game_clock *clock = &table->row.clock;

	if (value)
		facts_set(table->arena, &table->settings, name, value);
	else
		facts_unset(&table->settings, name);
	table->row.settings = facts_write(table->arena, &table->settings);
	if (table->row.stage == STAGE_RUNNING) {
		table_record(table, "option",
			     json_pack("{s:s, s:s*, s:s}", "name", name, "value", value, "by", by));
		/* A pool that begins now has not been running since the phase opened. */
		clock->pools_charged_at = table->transaction->now;
		if (text_equal(name, "remind") && clock->deadline && !clock->paused_at)
			clock_set_deadline(table, clock->deadline);
	}
	return announce(table,
			text_equal(by, "master") ? "event.option" : "event.option-by-players", name,
			value);
}

static const struct message *check_fair(const struct table *table, const struct facts *settings,
					const char *name)
{
	struct arena *arena = table->arena;
	int64_t before = option_seconds(&table->settings, name),
		after = option_seconds(settings, name);

	if (text_equal(name, PRESS_SETTING))
		return MESSAGE(arena, "press.not-for-blind");
	if (text_equal(name, "absence") && table->row.clock.resumed_by_players &&
	    option_is(settings, name, "pause"))
		return MESSAGE(arena, "refusal.resumed-by-players");
	if (options_find(table_options, name)->kind != OPTION_DURATION || after == before)
		return NULL;
	if (text_equal(name, "pool") || (after > before && after > LONGEST_FAIR_WAIT) ||
	    (text_equal(name, "period") && after < before && after < SHORTEST_FAIR_PERIOD))
		return MESSAGE(arena, "refusal.unfair-option",
			       ARG_LIST("least", duration_parts(arena, SHORTEST_FAIR_PERIOD)),
			       ARG_LIST("most", duration_parts(arena, LONGEST_FAIR_WAIT)));
	return NULL;
}

static const struct message *change_in_play(struct table *table, const struct member *master,
					    struct strings names, struct strings words,
					    struct messages *told)
{
	const struct option_spec *specs[] = {table_options, NULL};
	struct facts settings;
	const struct message *wrong = options_read_over(
		table->arena, specs, words, game_options_except(table, names), &settings);

	if (!wrong && (strings_contain(names, "at") || strings_contain(names, "period") ||
		       strings_contain(names, "weekdays"))) {
		struct outline outline = table_outline(table);

		wrong = pace_check(table->arena, &outline, &settings);
	}
	FOR_EACH (name, names) {
		if (!wrong && table_is_blind(table, master))
			wrong = check_fair(table, &settings, *name);
		if (!wrong)
			PUSH(table->arena, *told,
			     game_setting_put(table, *name, facts_get(&settings, *name), "master"));
	}
	return wrong;
}

static const struct message *change_in_lobby(struct table *table, const struct member *master,
					     struct strings names, struct strings words,
					     struct messages *told)
{
	struct arena *arena = table->arena;
	struct game_row *row = &table->row, fresh = *row;
	const struct message *wrong = game_options_read(arena, table->game, words,
							game_options_except(table, names), &fresh);

	if (wrong || (wrong = facts_read(arena, fresh.options, &table->setup.options)) ||
	    (wrong = facts_read(arena, fresh.settings, &table->settings)) ||
	    (wrong = engine_option_check(table->transaction, table->game, &table->setup.options)))
		return wrong;
	if (!strings_contain(names, "seed")) {
		fresh.seed = row->seed;
		fresh.seed_chosen = row->seed_chosen;
	}
	*row = fresh;
	if (table_is_blind(table, master) && (row->seed_chosen || position_is_chosen(table)))
		return MESSAGE(arena, row->seed_chosen ? "lobby.blind-seed" : "position.blind");
	game_save_setup(table->arena, table->transaction->db, table->game, row);
	FOR_EACH (name, names) {
		const char *value = facts_get(&table->setup.options, *name);

		if (text_equal(*name, "seed"))
			value = row->seed_chosen ? "…" : NULL;
		PUSH(arena, *told,
		     announce(table, "event.option", *name,
			      value ? value : facts_get(&table->settings, *name)));
	}
	return NULL;
}

const struct message *game_options_change(struct table *table, const struct member *master,
					  struct strings typed, struct messages *told)
{
	struct arena *arena = table->arena;
	struct strings changes = options_gather(arena, typed), names = {0}, words = {0};

	FOR_EACH (change, changes) {
		size_t length = strcspn(*change, "=");
		const char *name =
			text_lower(arena, text_trim(arena, text_slice(arena, *change, length)));
		const char *value =
			(*change)[length] ? text_trim(arena, *change + length + 1) : NULL;
		const struct option_spec *spec = options_find(table_options, name);

		if (!spec)
			spec = options_find(table->game->options, name);
		if (spec && spec->kind == OPTION_FIXED)
			spec = NULL;
		if (spec && !game_option_is_open(table, spec))
			return MESSAGE(arena, "option.fixed", ARG_TEXT("name", name));
		PUSH(arena, names, name);
		if (!spec || !value || (*value && !text_equal(text_lower(arena, value), "default")))
			PUSH(arena, words, *change);
	}
	return table->row.stage == STAGE_LOBBY ? change_in_lobby(table, master, names, words, told)
					       : change_in_play(table, master, names, words, told);
}
