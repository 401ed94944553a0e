#include "table/play/chosen_position.h"

#include <glib.h>
#include <string.h>

#include "store/games/chosen_positions.h"
#include "table/letters/failures.h"
#include "table/parse/typed.h"

struct overlay {
	struct strings unset; /* these go first */
	struct facts set;
};

static const struct message *read_overlay(struct arena *arena, const char *text,
					  struct overlay *overlay)
{
	struct strings lines = text_split(arena, text, '\n');

	*overlay = (struct overlay){0};
	for (size_t i = 0; i < lines.count; i++) {
		const char *line = strings_join(arena, text_words(arena, lines.items[i]), " ");
		struct fact fact;

		if (!*line || *line == '#')
			continue;
		if (fact_read(arena, line + (text_starts(line, "set ") ? strlen("set ") : 0),
			      &fact))
			facts_set(arena, &overlay->set, fact.key, fact.value);
		else if (text_starts(line, "unset "))
			PUSH(arena, overlay->unset, line + strlen("unset "));
		else
			return MESSAGE(arena, "position.malformed", ARG_NUMBER("number", i + 1),
				       ARG_TEXT("line", typed_quote(arena, line)));
	}
	return overlay->set.count || overlay->unset.count ? NULL : MESSAGE(arena, "position.empty");
}

/* Whether the rules can read these facts alone, and have nothing to add to them. */
static bool is_whole(const struct table *table, const struct game_setup *setup,
		     const struct facts *given)
{
	const struct game_rules *rules = table->game->rules;
	const struct message *wrong = NULL;
	const struct game_state *state = rules->read(table->arena, setup, given, &wrong);
	struct facts written = state ? rules->write(table->arena, state) : (struct facts){0};

	FOR_EACH (fact, written)
		if (!facts_get(given, fact->key))
			return false;
	return state != NULL;
}

static const struct message *lay_over(const struct table *table, const struct game_setup *setup,
				      struct overlay overlay, struct game_state **state,
				      struct strings *changes)
{
	struct arena *arena = table->arena;
	const struct game_rules *rules = table->game->rules;
	struct facts position = rules->write(arena, *state);
	const struct message *wrong = NULL;

	/* Of the fresh game, nothing must show through a whole position: not a piece it has lost.
	 */
	if (is_whole(table, setup, &overlay.set)) {
		overlay.unset = (struct strings){0};
		FOR_EACH (fact, position)
			if (!facts_get(&overlay.set, fact->key))
				PUSH(arena, overlay.unset, fact->key);
	}
	*changes = (struct strings){0};
	FOR_EACH (words, overlay.unset) {
		facts_unset(&position, *words);
		PUSH(arena, *changes, text_format(arena, "unset %s", *words));
	}
	FOR_EACH (fact, overlay.set) {
		facts_set(arena, &position, fact->key, fact->value);
		PUSH(arena, *changes, text_format(arena, "set %s = %s", fact->key, fact->value));
	}
	*state = rules->read(arena, setup, &position, &wrong);
	if (*state &&
	    (wrong = game_check_seating(arena, table->game, *state, setup->seats, AUDIENCE_NONE)))
		*state = NULL;
	if (*state && !rules->is_over(*state))
		return NULL;
	return MESSAGE(arena, "position.refused", ARG_NUMBER("n", setup->seats),
		       ARG_MESSAGE("reason", *state ? MESSAGE(arena, "roll.over") : wrong));
}

static const struct message *try_with(const struct table *table, int seats, struct overlay overlay)
{
	struct game_setup setup = {seats, table->setup.options, table->setup.rules_version};
	const struct message *wrong = game_check_setup(table->arena, table->game, &setup);
	struct chance chance = {table->row.seed, table->row.phase_id};
	struct events unheard = {0};
	struct game_failure failure;
	struct strings changes;

	if (wrong)
		return wrong;
	game_failure_drop();

	struct game_state *state =
		table->game->rules->start(table->arena, &setup, &chance, &unheard);

	if (game_failure_take(table->arena, &failure))
		return failure_for_master(table, NULL, failure);
	return lay_over(table, &setup, overlay, &state, &changes);
}

const struct message *position_choose(struct table *table, const char *typed, int likely_seats)
{
	struct arena *arena = table->arena;
	const struct game *game = table->game;
	const char *text = game_fold_facts(arena, game, text_clean(arena, typed, strlen(typed)));
	struct overlay overlay;

	if (table_is_blind(table, table_first_master(table)))
		return MESSAGE(arena, "position.blind");

	const struct message *wrong = read_overlay(arena, text, &overlay);

	if (wrong)
		return wrong;
	wrong = try_with(table, CLAMP(likely_seats, game->min_seats, game->max_seats), overlay);
	for (int seats = game->min_seats; wrong && seats <= game->max_seats; seats++)
		if (!try_with(table, seats, overlay))
			wrong = NULL;
	if (!wrong)
		chosen_position_add(table->transaction->db, table->row.id, text);
	return wrong;
}

bool position_is_chosen(const struct table *table)
{
	return chosen_position_load(table->transaction->db, table->row.id) != NULL;
}

const struct message *position_lay(struct table *table, struct strings *changes)
{
	const char *text = chosen_position_load(table->transaction->db, table->row.id);
	struct game_state *state = table->state;
	struct overlay overlay;

	*changes = (struct strings){0};
	if (!text)
		return NULL;

	const struct message *wrong = read_overlay(table->arena, text, &overlay);

	if (!wrong)
		wrong = lay_over(table, &table->setup, overlay, &state, changes);
	if (!wrong)
		table_take_state(table, state);
	return wrong;
}
