#include "table/past.h"

#include "store/chronicle.h"
#include "table/letters.h"

#define AUDIENCE_SEATS (~(AUDIENCE_ALL | AUDIENCE_MASTERS))

static void add_event(struct arena *arena, struct report *report,
		      const struct chronicle_event *event)
{
	PUSH(arena, report->letter->news, event->message);
	PUSH(arena, report->is_private, !(event->audience & AUDIENCE_ALL));
}

void report_add_news(struct report *report, const struct table *table, const struct member *member)
{
	struct db *db = table->visit->db;
	/* The outcome of a phase is filed under that phase, so the news starts at least one back.
	 */
	int round = table->game->views->in_turns ? table->row.seats : 1;
	int64_t first = report->letter->shows_whole_past
				? 0
				: chronicle_phase_back(db, table->row.id, round);
	struct chronicle_events events = chronicle_events(
		db, table->row.id, first, table->row.phase_id, table_hearing(table, member));

	FOR_EACH (event, events)
		add_event(table->arena, report, event);
}

static const struct game_state *opening_state(const struct table *table, int64_t phase_id)
{
	const char *snapshot = chronicle_snapshot(table->visit->db, table->row.id, phase_id);
	const struct message *wrong = NULL;
	struct facts facts;

	if (!snapshot || facts_read(table->arena, snapshot, &facts))
		return NULL;
	return table->game->rules->read(table->arena, &table->setup, &facts, &wrong);
}

/* Talk stays with those it was for, and so do notes to the game masters, which hold addresses. */
static void add_revealed(struct arena *arena, struct report *report, struct chronicle_event event,
			 audience_t hearing)
{
	if (event.is_talk && !(event.audience & hearing))
		return;
	if (!event.is_talk && !(event.audience & AUDIENCE_ALL) && (event.audience & AUDIENCE_SEATS))
		event.message = MESSAGE(arena, "web.past.told",
					ARG_SEATS("seats", event.audience & AUDIENCE_SEATS),
					ARG_MESSAGE("event", event.message));
	add_event(arena, report, &event);
}

bool report_past_step(const struct table *table, const struct member *member,
		      struct past_step *step, struct report *report)
{
	struct arena *arena = table->arena;
	struct chronicle_phases phases = chronicle_phases(table->visit->db, table->row.id);

	step->count = (int64_t)phases.count;
	if (step->number < 1 || step->number > step->count)
		return false;

	const struct chronicle_phase *phase = &phases.items[step->number - 1];
	bool is_last = step->number == step->count;

	step->is_undone = phase->is_undone;
	step->is_revealed = table->row.stage == STAGE_OVER;

	/* `finish` or a correction ends a game in mid-phase, so no phase opens on its end. */
	const struct game_state *state =
		is_last && step->is_revealed ? table->state : opening_state(table, phase->id);
	struct letter *letter = letter_for(table, member, LETTER_TURN);
	struct letter_game *game = &letter->game;

	if (!state)
		return false;
	*report = (struct report){letter};
	letter->shows_position = true;
	game->phase_id = phase->id;
	game->deadline = 0;
	game->is_over = is_last && step->is_revealed;
	if (step->is_revealed)
		game->viewer = VIEWER_GM;
	game->view = table->game->views->facts(
		arena, table->game->rules->view(arena, state, game->viewer));

	audience_t hearing = table_hearing(table, member);
	struct chronicle_events events =
		chronicle_events(table->visit->db, table->row.id, step->number == 1 ? 0 : phase->id,
				 is_last ? INT64_MAX : phase[1].id - 1,
				 hearing | (step->is_revealed ? AUDIENCE_SEATS : 0));

	FOR_EACH (event, events) {
		if (step->is_revealed)
			add_revealed(arena, report, *event, hearing);
		else
			add_event(arena, report, event);
	}
	return true;
}
