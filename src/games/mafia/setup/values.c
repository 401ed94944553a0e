#include "games/mafia/setup/values.h"

#include <string.h>

#include "base/clock.h"

#define LONGEST_PERIOD (365 * DAY)

void mf_wants(const struct source *source, const char *key, const char *takes)
{
	const char *value = mf_text(source, key);

	FAULT(source->outline, mf_line(source->part, key),
	      value ? "mafia.setup.wrong" : "mafia.setup.missing", ARG_TEXT("key", key),
	      ARG_TEXT("value",
		       text_shorten(source->outline->arena, value ? value : "", MAX_NAME_LENGTH)),
	      ARG_TEXT("takes", takes));
}

const char *mf_text(const struct source *source, const char *key)
{
	const struct setting *setting = mf_setting(source->part, key);

	return setting ? setting->value : NULL;
}

int mf_one_of(const struct source *source, const char *key, const char *const *words, int usual)
{
	struct arena *arena = source->outline->arena;
	const char *value = mf_text(source, key);
	int found = value ? mf_word_index(words, mf_fold(arena, value)) : usual;
	struct strings known = {0};

	if (found >= 0)
		return found;
	while (*words)
		PUSH(arena, known, *words++);
	mf_wants(source, key, strings_join(arena, known, " | "));
	return 0;
}

bool mf_flag(const struct source *source, const char *key, bool usual)
{
	return mf_one_of(source, key, mf_flags, usual);
}

int mf_amount(const struct source *source, const char *key, int most, int usual)
{
	int64_t number = usual;

	if (mf_text(source, key) && !text_number(mf_text(source, key), 1, most, &number))
		mf_wants(source, key, text_format(source->outline->arena, "1…%d", most));
	return (int)number;
}

/* "2 days" and "1 day 12 hours" are "2d" and "1d12h". */
static const char *short_units(struct arena *arena, const char *text)
{
	struct strings words = text_words(arena, text_lower(arena, text));
	struct strings units =
		text_words(arena, "second seconds minute minutes hour hours day days week weeks");

	FOR_EACH (word, words)
		if (strings_contain(units, *word))
			*word = text_slice(arena, *word, 1);
	return strings_join(arena, words, "");
}

int64_t mf_period(const struct source *source, const char *key)
{
	const char *value = mf_text(source, key);
	int64_t seconds = 0;

	if (value && (!duration_read(short_units(source->outline->arena, value), &seconds) ||
		      seconds < 1 || seconds > LONGEST_PERIOD))
		mf_wants(source, key, "90m | 12h | 2 days | 1w");
	return seconds;
}

set_t mf_parts(const struct source *source, const char *key, enum part_kind kind)
{
	struct strings names = mf_list(source->outline->arena, mf_text(source, key), ',');
	set_t parts = 0;

	FOR_EACH (name, names)
		parts |= ONLY(
			mf_need_part(source->outline, kind, *name, mf_line(source->part, key)));
	return parts;
}

static set_t roles_of_team(const struct source *source, const char *name)
{
	int team = mf_find_part(source->outline, TEAM, name);
	set_t roles = 0;

	for (int role = 0; role < source->plan->role_count; role++)
		if (source->plan->roles[role].team == team)
			roles |= ONLY(role);
	return roles;
}

static set_t role_alone(const struct source *source, const char *name)
{
	int role = mf_find_part(source->outline, ROLE, name);

	return role < 0 ? 0 : ONLY(role);
}

static set_t roles_named(const struct source *source, const char *name, int line)
{
	const char *folded = mf_fold(source->outline->arena, name);
	set_t team = roles_of_team(source, name), role = role_alone(source, name);

	if (text_equal(folded, "everyone"))
		return EVERY_ROLE;
	if (team && role && team != role)
		FAULT(source->outline, line, "mafia.setup.ambiguous", ARG_TEXT("name", name));
	if (!team && !role && text_starts(folded, "team "))
		team = roles_of_team(source, folded + strlen("team "));
	if (!team && !role && text_starts(folded, "role "))
		role = role_alone(source, folded + strlen("role "));
	if (!team && !role)
		FAULT(source->outline, line, "mafia.setup.no-role",
		      ARG_TEXT("name",
			       text_shorten(source->outline->arena, name, MAX_NAME_LENGTH)));
	return team | role;
}

set_t mf_roles(const struct source *source, const char *key, const char *list)
{
	struct strings names = mf_list(source->outline->arena, list, ',');
	set_t roles = 0;

	FOR_EACH (name, names)
		roles |= roles_named(source, *name, mf_line(source->part, key));
	return roles;
}
