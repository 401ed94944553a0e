#include "games/mafia/rules/setup/expand.h"

#include <stdlib.h>
#include <string.h>

#include "games/mafia/rules/setup/cast.h"
#include "games/mafia/rules/setup/values.h"

struct expansion {
	struct library library;
	struct ini *own, whole;
	int line; /* on which the library's settings count as standing */
};

static void import(struct expansion *expansion, enum part_kind kind, const char *name, int line)
{
	int most = kind == ABILITY ? MAX_ABILITIES : MAX_PARTS;
	const struct part *part;

	if (mf_find_part(&expansion->whole, kind, name) >= 0 ||
	    !(part = mf_library_part(&expansion->library, kind, name, line)))
		return;
	if ((int)expansion->whole.parts[kind].count == most)
		FAULT(expansion->own, line, "mafia.setup.too-many", ARG_NUMBER("max", most));
	else
		PUSH(expansion->own->arena, expansion->whole.parts[kind], *part);
}

static void import_own(struct expansion *expansion, enum part_kind kind)
{
	FOR_EACH (part, expansion->own->parts[kind])
		import(expansion, kind, part->name, part->line);
}

static void import_abilities(struct expansion *expansion, const struct part *holder)
{
	struct strings names = mf_names(expansion->own->arena, holder, "abilities");

	FOR_EACH (name, names)
		import(expansion, ABILITY, *name, mf_line(holder, "abilities"));
}

/* The teams keep the order of their sections, which decides between two that have won. */
static void import_teams(struct expansion *expansion)
{
	struct arena *arena = expansion->own->arena;
	struct strings names = mf_library_names(&expansion->library, TEAM), wanted = {0};

	FOR_EACH (role, expansion->whole.parts[ROLE])
		if (mf_setting(role, "team"))
			PUSH(arena, wanted, mf_fold(arena, mf_setting(role, "team")->value));
	FOR_EACH (name, names)
		if (!mf_library_has(&expansion->library, TEAM, *name) &&
		    strings_contain(wanted, mf_fold(arena, *name)))
			import(expansion, TEAM, *name, expansion->line);
	FOR_EACH (section, expansion->library.sections)
		if (section->kind == TEAM &&
		    strings_contain(wanted, text_lower(arena, section->name)))
			import(expansion, TEAM, section->name, expansion->line);
}

/* One of the library's is there if a role of the game is its member. */
static void import_channels(struct expansion *expansion)
{
	struct arena *arena = expansion->own->arena;

	import_own(expansion, CHANNEL);
	FOR_EACH (section, expansion->library.sections) {
		const struct part *channel =
			section->kind == CHANNEL ? mf_library_part(&expansion->library, CHANNEL,
								   section->name, expansion->line)
						 : NULL;
		const struct setting *members = channel ? mf_setting(channel, "members") : NULL;
		const char *member = members ? mf_fold(arena, members->value) : NULL;

		FOR_EACH (role, expansion->whole.parts[ROLE])
			if (member && (role->title || mf_setting(role, "like")) &&
			    strings_contain(role->aliases, member))
				import(expansion, CHANNEL, section->name, expansion->line);
	}
}

/* A single section of a standard phase only changes it. Any others are the game's phases. */
static void import_phases(struct expansion *expansion)
{
	const struct ini *own = expansion->own;
	const struct part *game = own->parts[GAME].items;
	struct strings listed = mf_names(own->arena, game, "phases");
	size_t count = own->parts[PHASE].count;

	if (listed.count) {
		FOR_EACH (name, listed)
			import(expansion, PHASE, *name, mf_line(game, "phases"));
	} else if (expansion->library.amends &&
		   (!count || (count == 1 && mf_library_has(&expansion->library, PHASE,
							    own->parts[PHASE].items->name)))) {
		FOR_EACH (section, expansion->library.sections)
			if (section->kind == PHASE)
				import(expansion, PHASE, section->name, expansion->line);
	}
	import_own(expansion, PHASE);
}

/* A cast has the standard vote, unless the set-up has another that eliminates. */
static void import_ballots(struct expansion *expansion)
{
	import_own(expansion, BALLOT);
	FOR_EACH (ballot, expansion->whole.parts[BALLOT])
		if (mf_setting(ballot, "result") &&
		    text_equal(mf_fold(expansion->own->arena, mf_setting(ballot, "result")->value),
			       mf_results[ELIMINATES]))
			return;
	FOR_EACH (section, expansion->library.sections)
		if (section->kind == BALLOT && expansion->library.amends)
			import(expansion, BALLOT, section->name, expansion->line);
}

static void read_casts(struct expansion *expansion, struct mf_setup *setup)
{
	struct ini *own = expansion->own;
	const struct setting *cast = mf_setting(own->parts[GAME].items, "cast");

	FOR_EACH (role, own->parts[ROLE])
		if (mf_setting(role, "count"))
			FAULT(own, mf_line(role, "count"), "mafia.cast.count");
	if (cast && own->parts[VARIANT].count)
		FAULT(own, cast->line, "mafia.cast.and-variants");
	if (cast)
		PUSH(own->arena, setup->variants,
		     mf_read_cast(&expansion->library, cast, &expansion->whole));
	FOR_EACH (part, own->parts[VARIANT]) {
		if (!(cast = mf_setting(part, "cast"))) {
			mf_wants(&(struct source){own, part}, "cast",
				 "2 Mafia Goon, 5 Vanilla Townie");
			return;
		}
		PUSH(own->arena, setup->variants,
		     mf_read_cast(&expansion->library, cast, &expansion->whole));
		setup->variants.items[setup->variants.count - 1].name = part->name;
	}
}

static int by_name(const void *one, const void *other)
{
	return strcmp(((const struct part *)one)->folded, ((const struct part *)other)->folded);
}

static void import_all(struct expansion *expansion, struct mf_setup *setup)
{
	if (expansion->library.amends) {
		read_casts(expansion, setup);
	} else {
		import_own(expansion, ROLE);
		import_own(expansion, TEAM);
		import_own(expansion, ABILITY);
	}
	import_teams(expansion);
	FOR_EACH (role, expansion->whole.parts[ROLE]) {
		import_abilities(expansion, role);
		FOR_EACH (component, role->components)
			import_abilities(expansion, component->part);
	}
	FOR_EACH (team, expansion->whole.parts[TEAM])
		import_abilities(expansion, team);
	/* Players see their abilities in this order, and a cast's may be that of the seats. */
	if (expansion->library.amends && expansion->whole.parts[ABILITY].count)
		qsort(expansion->whole.parts[ABILITY].items, expansion->whole.parts[ABILITY].count,
		      sizeof(struct part), by_name);
	import_channels(expansion);
	import_phases(expansion);
	import_ballots(expansion);
}

void mf_expand(struct ini *ini, struct mf_setup *setup)
{
	const struct part *game = ini->parts[GAME].items;
	const struct setting *order = mf_setting(game, "order"), *cast = mf_setting(game, "cast");
	bool has_cast = cast || ini->parts[VARIANT].count;

	setup->is_natural =
		order ? text_equal(mf_fold(ini->arena, order->value), "natural") : has_cast;
	if (!setup->is_natural) {
		if (has_cast)
			mf_wants(&(struct source){ini, game}, "order", "natural");
		mf_refuse_natural_settings(ini);
		return;
	}

	struct expansion expansion = {mf_library_open(ini, has_cast, setup->rules_version),
				      ini,
				      {ini->arena},
				      mf_line(game, cast ? "cast" : "order")};

	import_all(&expansion, setup);
	setup->shipped = has_cast;
	for (int kind = GAME + 1; kind < PART_KINDS; kind++)
		ini->parts[kind] = expansion.whole.parts[kind];
}
