/* A later release's games. Vorcept's rules have one more version, with a board one ring wider. */
#include "games/vorcept/vorcept.h"

static struct game next_vorcept;

#define vorcept next_vorcept
#include "games/registry.c" /* NOLINT(bugprone-suspicious-include) */
#undef vorcept

static const struct game_setup *widened(struct arena *arena, const struct game_setup *setup)
{
	if (setup->rules_version < next_vorcept.rules_version)
		return setup;

	struct game_setup *wider = NEW(arena, struct game_setup);
	int size = (int)option_number(&setup->options, "size", 0);

	*wider = (struct game_setup){setup->seats, .rules_version = vorcept.rules_version};
	FOR_EACH (option, setup->options)
		PUSH(arena, wider->options, *option);
	facts_set(arena, &wider->options, "size", text_format(arena, "%d", size + 1));
	return wider;
}

static struct game_state *start(struct arena *arena, const struct game_setup *setup,
				const struct chance *chance, struct events *events)
{
	return vorcept.rules->start(arena, widened(arena, setup), chance, events);
}

static struct game_state *read_state(struct arena *arena, const struct game_setup *setup,
				     const struct facts *facts, const struct message **wrong)
{
	return vorcept.rules->read(arena, widened(arena, setup), facts, wrong);
}

static const struct game_view *read_view(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *facts)
{
	return vorcept.views->read(arena, widened(arena, setup), viewer, facts);
}

__attribute__((constructor)) static void raise_version(void)
{
	static struct game_rules rules;
	static struct game_views views;

	rules = *vorcept.rules;
	rules.start = start;
	rules.read = read_state;
	views = *vorcept.views;
	views.read = read_view;
	next_vorcept = vorcept;
	next_vorcept.rules_version++;
	next_vorcept.rules = &rules;
	next_vorcept.views = &views;
}
