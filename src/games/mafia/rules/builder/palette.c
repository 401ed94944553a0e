/* The library's teams and roles, and the modifiers, as things to pick. */
#include "games/mafia/rules/builder/builder.h"
#include "games/mafia/rules/setup/values.h"

/* A cast may have more, if it is typed. */
#define MOST_OFFERED 3

struct library mf_bare_library(struct arena *arena)
{
	struct ini *own = NEW(arena, struct ini);

	*own = mf_read_ini(arena, "");
	return mf_library_open(own, true, 0);
}

static struct source source_of(const struct library *library, enum part_kind kind, const char *name)
{
	return (struct source){library->own, mf_library_part(library, kind, name, 0)};
}

static struct cast_part named(struct arena *arena, const char *name)
{
	return (struct cast_part){name, mf_title_words(arena, true, name)};
}

/* Those who play alone have a role of their team's name. */
static struct cast_parts sides(struct arena *arena, const struct library *library)
{
	struct strings names = mf_library_names(library, TEAM);
	struct cast_parts sides = {0};

	PUSH(arena, sides, (struct cast_part){"", MESSAGE(arena, "mafia.builder.usual-team")});
	FOR_EACH (name, names)
		if (!mf_library_has(library, ROLE, *name))
			PUSH(arena, sides, named(arena, *name));
	return sides;
}

/* The word for what its first ability does. */
static const char *kind_of(const struct library *library, const char *role)
{
	struct strings abilities =
		mf_names(library->own->arena, source_of(library, ROLE, role).part, "abilities");

	if (!abilities.count)
		return "none";

	struct source ability = source_of(library, ABILITY, abilities.items[0]);

	if (mf_one_of(&ability, "when", mf_moments, AT_THE_END) == PASSIVE)
		return "passive";
	return mf_action_kinds[mf_action_kind(
		&(struct ability){.effects = mf_some_of(&ability, "does", mf_effects)})];
}

static void add_roles(struct arena *arena, const struct library *library, struct palette *palette)
{
	static const char *const kinds[] = {"none",    "investigation", "protection",
					    "killing", "blocking",      "redirection",
					    "passive", "other",         NULL};
	struct strings names = mf_library_names(library, ROLE);

	for (const char *const *kind = kinds; *kind; kind++)
		PUSH(arena, palette->groups,
		     (struct role_group){
			     MESSAGE(arena, text_format(arena, "mafia.builder.group.%s", *kind))});
	FOR_EACH (name, names) {
		int kind = mf_word_index(kinds, kind_of(library, *name));

		PUSH(arena, palette->groups.items[kind].roles, named(arena, *name));
	}
}

static struct cast_part explained(struct arena *arena, const char *name,
				  const struct message *about)
{
	return (struct cast_part){name, MESSAGE(arena, "mafia.builder.modifier",
						ARG_MESSAGE("name", named(arena, name).label),
						ARG_MESSAGE("about", about))};
}

static struct cast_parts modifiers(struct arena *arena)
{
	struct cast_parts modifiers = {0};

	for (int uses = 1; uses <= MOST_OFFERED; uses++)
		PUSH(arena, modifiers,
		     explained(arena, text_format(arena, "%d-shot", uses),
			       MESSAGE(arena, "mafia.builder.uses", ARG_NUMBER("n", uses))));
	for (int night = 1; night <= MOST_OFFERED; night++)
		PUSH(arena, modifiers,
		     explained(arena, text_format(arena, "Night-%d", night),
			       MESSAGE(arena, "mafia.modifier.night", ARG_NUMBER("round", night))));
	for (const char *const *name = mf_modifiers; *name; name++)
		PUSH(arena, modifiers,
		     explained(arena, *name, MESSAGE(arena, mf_id(arena, "modifier", *name))));
	return modifiers;
}

struct palette mf_palette(struct arena *arena)
{
	struct library library = mf_bare_library(arena);
	struct palette palette = {sides(arena, &library), .modifiers = modifiers(arena)};

	add_roles(arena, &library, &palette);
	return palette;
}
