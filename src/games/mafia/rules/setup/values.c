#include "games/mafia/rules/setup/values.h"

#include <glib.h>
#include <string.h>

#include "i18n/time_text.h"
#include "i18n/typed_time.h"

#define LONGEST_PERIOD (365 * DAY)

void mf_wants(const struct source *source, const char *key, const char *takes)
{
	const char *value = mf_text(source, key);

	FAULT(source->ini, mf_line(source->part, key),
	      value ? "mafia.setup.wrong" : "mafia.setup.missing", ARG_TEXT("key", key),
	      ARG_TEXT("value",
		       text_shorten(source->ini->arena, value ? value : "", MAX_NAME_LENGTH)),
	      ARG_TEXT("takes", takes));
}

const char *mf_text(const struct source *source, const char *key)
{
	const struct setting *setting = mf_setting(source->part, key);

	return setting ? setting->value : NULL;
}

static void wants_word(const struct source *source, const char *key, const char *const *words)
{
	struct strings known = {0};

	while (*words)
		PUSH(source->ini->arena, known, *words++);
	mf_wants(source, key, strings_join(source->ini->arena, known, " | "));
}

int mf_one_of(const struct source *source, const char *key, const char *const *words, int usual)
{
	const char *value = mf_text(source, key);
	int found = value ? mf_word_index(words, mf_fold(source->ini->arena, value)) : usual;

	if (found < 0)
		wants_word(source, key, words);
	return MAX(found, 0);
}

struct strings mf_names(struct arena *arena, const struct part *part, const char *key)
{
	const struct setting *setting = mf_setting(part, key);

	if (!setting || text_equal(text_lower(arena, setting->value), "none"))
		return (struct strings){0};
	return mf_list(arena, setting->value, ',');
}

set_t mf_some_of(const struct source *source, const char *key, const char *const *words)
{
	struct strings names = mf_names(source->ini->arena, source->part, key);
	set_t set = 0;

	FOR_EACH (name, names) {
		int found = mf_word_index(words, mf_fold(source->ini->arena, *name));

		if (found < 0)
			wants_word(source, key, words);
		else
			set |= ONLY(found);
	}
	return set;
}

bool mf_flag(const struct source *source, const char *key, bool usual)
{
	return mf_one_of(source, key, mf_flags, usual);
}

int mf_amount(const struct source *source, const char *key, int most, int usual)
{
	int64_t number = usual;

	if (mf_text(source, key) && !text_number(mf_text(source, key), 1, most, &number))
		mf_wants(source, key, text_format(source->ini->arena, "1…%d", most));
	return (int)number;
}

int64_t mf_period(const struct source *source, const char *key)
{
	struct arena *arena = source->ini->arena;
	const char *value = mf_text(source, key);
	int64_t seconds = 0;

	/* A game that has begun with "1 2h" keeps its twelve hours. */
	if (value && !duration_read(value, &seconds) &&
	    duration_read(strings_join(arena, text_words(arena, value), ""), &seconds))
		mf_doubt(source->ini, mf_line(source->part, key),
			 MESSAGE(arena, "refusal.duration"));
	if (value && (seconds < 1 || seconds > LONGEST_PERIOD))
		mf_wants(source, key, "90m | 12h | 2 days | 1w");
	return seconds;
}

set_t mf_parts(const struct source *source, const char *key, enum part_kind kind)
{
	struct strings names = mf_list(source->ini->arena, mf_text(source, key), ',');
	set_t parts = 0;

	FOR_EACH (name, names)
		parts |= ONLY(mf_need_part(source->ini, kind, *name, mf_line(source->part, key)));
	return parts;
}

static set_t roles_of_team(const struct source *source, const char *name)
{
	int team = mf_find_part(source->ini, TEAM, name);
	set_t roles = 0;

	for (int role = 0; role < source->setup->role_count; role++)
		if (source->setup->roles[role].team == team)
			roles |= ONLY(role);
	return roles;
}

static set_t role_alone(const struct source *source, const char *name)
{
	const char *folded = mf_fold(source->ini->arena, name);
	set_t roles = 0;

	FOR_EACH (part, source->ini->parts[ROLE])
		if (text_equal(part->folded, folded) || strings_contain(part->aliases, folded))
			roles |= ONLY(part - source->ini->parts[ROLE].items);
	return roles;
}

static set_t roles_named(const struct source *source, const char *name, int line)
{
	const char *folded = mf_fold(source->ini->arena, name);
	set_t team = roles_of_team(source, name), role = role_alone(source, name);

	if (text_equal(folded, "everyone"))
		return EVERY_ROLE;
	if (team && role && team != role)
		FAULT(source->ini, line, "mafia.setup.ambiguous", ARG_TEXT("name", name));
	if (!team && !role && text_starts(folded, "team "))
		team = roles_of_team(source, folded + strlen("team "));
	if (!team && !role && text_starts(folded, "role "))
		role = role_alone(source, folded + strlen("role "));
	if (!team && !role)
		FAULT(source->ini, line, "mafia.setup.no-role",
		      ARG_TEXT("name", text_shorten(source->ini->arena, name, MAX_NAME_LENGTH)));
	return team | role;
}

set_t mf_roles(const struct source *source, const char *key, const char *list)
{
	struct strings names = mf_list(source->ini->arena, list, ',');
	set_t roles = 0;

	FOR_EACH (name, names)
		roles |= roles_named(source, *name, mf_line(source->part, key));
	return roles;
}
