#include "referee/check/coverage.h"

#include "i18n/format.h"
#include "table/core/editions.h"

#define MOST_TYPOS 2

bool inspect_clashes(struct check *check)
{
	struct arena *arena = check->arena;
	struct strings referees = text_words(arena, "players seed rules_version");
	const struct message *clash = edition_clash(arena, check->game);

	for (const struct option_spec *spec = check->game->options; spec->name; spec++)
		if (strings_contain(referees, spec->name))
			clash = MESSAGE(arena, "script.clash.option", ARG_TEXT("name", spec->name));
	if (!clash)
		return true;

	const char *word = clash->arguments.items[0].text;

	finding_add(
		check, WEIGHT_FAULT, "clash",
		place_of_text(check, arena, word ? text_format(arena, "\"%s", word) : "settings"),
		clash);
	return false;
}

void cover_position(struct trial *trial)
{
	struct arena *arena = trial->match.arena;
	struct check *check = trial->check;
	const struct facts *facts = &trial_state(trial)->position.facts;

	FOR_EACH (fact, *facts) {
		const char *part = part_of_key(arena, fact->key);

		if (!strings_contain(check->parts, part))
			PUSH(check->arena, check->parts, text_copy(check->arena, part));
	}
	FOR_EACH (showing, check->script->shown) {
		const char *key = strings_join(arena, showing->key, " ");

		for (size_t i = 0; i < facts->count && !tally_of(check, "shown", key); i++)
			if (showing_covers(showing, facts->items[i].key))
				tally_add(check, "shown", key);
	}
}

static bool is_in_shown(const struct script *script, const char *part)
{
	FOR_EACH (showing, script->shown)
		if (text_equal(showing->key.items[0], part))
			return true;
	return false;
}

/* The part of the state that this may be a slip for, or NULL. */
static const char *part_like(const struct check *check, const char *name, bool only_unshown)
{
	FOR_EACH (part, check->parts)
		if (text_distance(*part, name) <= MOST_TYPOS && !text_equal(*part, "phase") &&
		    !text_equal(*part, "turn") &&
		    !(only_unshown && is_in_shown(check->script, *part)))
			return *part;
	return NULL;
}

static const struct message *suggestion(struct arena *arena, const char *part)
{
	return part ? MESSAGE(arena, "checker.perhaps", ARG_TEXT("part", part))
		    : MESSAGE(arena, "script.as-is", ARG_TEXT("it", ""));
}

static void note_unreached(struct check *check, const struct message *what)
{
	struct arena *arena = check->arena;

	finding_add_item(check,
			 finding_add(check, WEIGHT_NOTE, "unreached", NULL,
				     MESSAGE(arena, "checker.unreached")),
			 message_words(arena, what, NULL));
}

static void inspect_shown(struct check *check, bool was_thorough, struct strings hosts_names)
{
	struct arena *arena = check->arena;

	FOR_EACH (showing, check->script->shown) {
		const char *key = strings_join(arena, showing->key, " ");
		const char *like = part_like(check, showing->key.items[0], true);

		if (tally_of(check, "shown", key) ||
		    strings_contain(hosts_names, showing->key.items[0]))
			continue;
		if (was_thorough || like)
			finding_add(check, WEIGHT_FAULT, text_format(arena, "shown %s", key),
				    place_of_showing(check, arena, showing),
				    MESSAGE(arena, "checker.shown-fits-nothing",
					    ARG_TEXT("key", key),
					    ARG_MESSAGE("hint", suggestion(arena, like))));
		else
			note_unreached(check, MESSAGE(arena, "checker.unreached-key",
						      ARG_TEXT("key", key)));
	}
}

static void inspect_orders(struct check *check, bool was_thorough)
{
	struct arena *arena = check->arena;

	FOR_EACH (order, check->orders) {
		if (tally_of(check, "legal", order->key) || tally_of(check, "broken", "menus"))
			continue;
		if (was_thorough)
			finding_add(check, WEIGHT_FAULT, text_format(arena, "legal %s", order->key),
				    place_of_text(check, arena,
						  text_format(arena, "\"%s\"", order->value)),
				    MESSAGE(arena, "checker.never-legal",
					    ARG_TEXT("usage", order->key)));
		else
			note_unreached(check, MESSAGE(arena, "checker.unreached-order",
						      ARG_TEXT("usage", order->key)));
	}
}

void inspect_coverage(struct check *check, bool was_thorough)
{
	struct arena *arena = check->arena;
	struct strings hosts_names =
		text_words(arena, "seat seats options sheet draft awaited out turn winners");

	inspect_shown(check, was_thorough, hosts_names);
	inspect_orders(check, was_thorough);
	FOR_EACH (read, check->missed)
		if (!strings_contain(check->parts, read->key) &&
		    !strings_contain(hosts_names, read->key))
			finding_add(
				check, WEIGHT_NOTE, text_format(arena, "read %s", read->key),
				read->value,
				MESSAGE(arena, "checker.read-nothing", ARG_TEXT("part", read->key),
					ARG_MESSAGE("hint",
						    suggestion(arena, part_like(check, read->key,
										false)))));
}
