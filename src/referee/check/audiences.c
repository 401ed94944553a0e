#include "referee/check/audiences.h"

#include "games/lua/redeal.h"
#include "referee/check/twins.h"

#define CHANGED_FOR_AUDIENCES 3

static bool has_word(struct arena *arena, const struct fact *fact, const char *word)
{
	return text_equal(fact->value, word) ||
	       strings_contain(strings_from(text_words(arena, fact->key), 1), word);
}

/* The referee's lines that show the viewer's facts, make the twin, and show them again. */
static const char *twin_lines(struct arena *arena, const struct script_state *real,
			      const struct script_state *twin, viewer_t viewer)
{
	const char *look = text_format(arena, "facts %s", viewer_spelling(arena, viewer));
	struct buffer lines = {arena};

	buffer_format(&lines, "%s\n", look);
	for (size_t i = 0; i < real->position.facts.count; i++) {
		struct fact was = real->position.facts.items[i], is = twin->position.facts.items[i];

		if (!text_equal(was.key, is.key))
			buffer_format(&lines, "unset %s\n", was.key);
		if (!text_equal(was.key, is.key) || !text_equal(was.value, is.value))
			buffer_format(&lines, "set %s = %s\n", is.key, is.value);
	}
	buffer_add(&lines, look);
	return buffer_text(&lines);
}

static const char *place_of_audience(const struct check *check, struct arena *arena,
				     const char *key)
{
	FOR_EACH (showing, check->script->shown)
		if (showing->is_function && showing_covers(showing, key))
			return place_of_showing(check, arena, showing);
	return NULL;
}

static void compare_audiences(struct trial *trial, viewer_t viewer, size_t secret)
{
	struct arena *arena = trial->match.arena;
	const struct script_state *real = trial_state(trial);
	const struct fact *fact = &real->position.facts.items[secret];
	const char *own = viewer_spelling(arena, viewer), *seen;
	struct facts others = secret_alternatives(trial, real, secret);
	struct script_state twin;

	/* Whoever is shown a card because "holder 5 = SEAT" is meant to know that they hold it. */
	FOR_EACH (other, others) {
		if (has_word(arena, fact, own) || has_word(arena, other, own) ||
		    !redeal_replace(arena, real, secret, *other, viewer, &twin))
			continue;
		tally_add(trial->check, "made", "twins");
		if (!(seen = seen_difference(arena, real, &twin, viewer)))
			continue;
		trial_report(trial, WEIGHT_FAULT,
			     text_format(arena, "audience %s %s", part_of_key(arena, seen),
					 part_of_key(arena, fact->key)),
			     place_of_audience(trial->check, arena, seen),
			     MESSAGE(arena, "checker.audience", ARG_TEXT("seen", seen),
				     ARG_TEXT("secret", fact->key),
				     ARG_TEXT("part", part_of_key(arena, fact->key)),
				     ARG_MESSAGE("viewer", viewer_words(arena, viewer))),
			     twin_lines(arena, real, &twin, viewer));
		return;
	}
}

void inspect_audiences(struct trial *trial, viewer_t viewer)
{
	bool has_function = false;
	size_t secret;

	FOR_EACH (showing, trial->check->script->shown)
		has_function |= showing->is_function;
	for (int i = 0; has_function && i < CHANGED_FOR_AUDIENCES; i++)
		if (secret_pick(trial, trial_state(trial), viewer, "", &secret))
			compare_audiences(trial, viewer, secret);
}
