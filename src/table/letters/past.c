#include "table/letters/past.h"

#include "store/games/phase_history.h"
#include "table/core/reading.h"
#include "table/letters/brevity.h"
#include "table/letters/letters.h"

/* Players can make as much of either as they like. */
#define MOST_POSTS 50
#define MOST_NEWS 200

static void add_event(struct arena *arena, struct report *report,
		      const struct phase_history_event *event)
{
	PUSH(arena, report->letter->news, event->message);
	PUSH(arena, report->is_private, !audience_is_public(event->audience));
}

/* It asks for one too many of each kind, which shows that there is more. */
static struct phase_history_search search_for(const struct table *table,
					      const struct member *member, int64_t first_phase,
					      int64_t last_phase)
{
	return (struct phase_history_search){
		table->row.id,
		first_phase,
		last_phase,
		.talk_hearing = table_hearing(table, member),
		.news_hearing = table_hearing(table, member),
		.most_posts = MOST_POSTS + 1,
		.most_news = MOST_NEWS + 1,
		.posts_after = member->role == ROLE_WATCHER ? member->came_after_event : 0,
	};
}

static struct phase_history_events find_events(const struct table *table, struct report *report,
					       struct phase_history_search search)
{
	struct phase_history_events found = phase_history_events(table->transaction->db, search);
	struct phase_history_events kept = {0};
	int64_t room_for_posts = search.most_posts, room_for_news = search.most_news;

	FOR_EACH (event, found)
		--*(event->is_talk ? &room_for_posts : &room_for_news);
	FOR_EACH (event, found) {
		bool is_surplus = (event->is_talk ? room_for_posts++ : room_for_news++) == 0;

		report->is_cut |= is_surplus;
		if (!is_surplus)
			PUSH(table->arena, kept, *event);
	}
	return kept;
}

void report_add_news(struct report *report, const struct table *table, const struct member *member,
		     bool with_talk)
{
	/* A phase's outcome is filed under that phase, so the news starts at least one back. */
	int round = table->game->views->in_turns ? table->row.seats : 1;
	struct phase_history_search search = search_for(table, member, 0, table->row.phase_id);

	if (report->letter->shows_whole_past)
		search.most_posts = search.most_news = INT64_MAX;
	else
		search.first_phase =
			phase_history_phase_back(table->transaction->db, table->row.id, round);
	if (!with_talk)
		search.talk_hearing = AUDIENCE_NONE;

	struct phase_history_events events = find_events(table, report, search);

	FOR_EACH (event, events)
		add_event(table->arena, report, event);
}

void report_shorten(struct report *report, const struct table *table, const struct member *member)
{
	struct messages *news = &report->letter->news;
	size_t kept = 0;

	news_summarise(table, member->seat, *news);
	for (size_t i = 0; i < news->count; i++) {
		news->items[kept] = news->items[i];
		report->is_private.items[kept] = report->is_private.items[i];
		kept += news->items[i] != NULL;
	}
	news->count = report->is_private.count = kept;
}

const struct message *past_phase_title(const struct table *table, int64_t phase_id)
{
	bool is_open = phase_id == table->row.phase_id && table->row.stage == STAGE_RUNNING;
	const struct game_state *state =
		is_open ? table->state : table_opening_state(table, phase_id);

	if (!state)
		return MESSAGE(table->arena,
			       phase_id ? "web.chat.earlier-phase" : "web.chat.lobby");
	return table->game->views
		->describe(table->arena,
			   table->game->rules->view(table->arena, state, VIEWER_PUBLIC),
			   DEPTH_RECENT)
		.title;
}

static void add_revealed(struct arena *arena, struct report *report,
			 struct phase_history_event event)
{
	if (!event.is_talk && !audience_is_public(event.audience) &&
	    !audience_is_empty(audience_seats(event.audience)))
		event.message = MESSAGE(arena, "web.past.told",
					ARG_SEATS("seats", audience_seats(event.audience)),
					ARG_MESSAGE("event", event.message));
	add_event(arena, report, &event);
}

bool report_past_step(const struct table *table, const struct member *member,
		      struct past_step *step, struct report *report)
{
	struct arena *arena = table->arena;
	struct phase_history_phase phase;

	if (step->number < 1 ||
	    !phase_history_find(table->transaction->db, table->row.id, step->number, &phase))
		return false;

	bool is_last = !phase.later_phases, is_end = is_last && table->row.stage == STAGE_OVER;

	step->count = step->number + phase.later_phases;
	step->is_undone = phase.is_undone;
	step->is_revealed = table_reveals_all(table);

	/* `finish` or a correction ends a game in mid-phase, so no phase opens on its end. */
	const struct game_state *state =
		is_end ? table->state : table_opening_state(table, phase.id);
	struct letter *letter = letter_for(table, member, LETTER_TURN);
	struct letter_game *game = &letter->game;

	if (!state)
		return false;
	*report = (struct report){letter};
	letter->shows_position = true;
	game->phase_id = phase.id;
	game->deadline = 0;
	game->is_over = is_end;
	if (step->is_revealed)
		game->viewer = VIEWER_GM;
	game->view = table->game->views->facts(
		arena, table->game->rules->view(arena, state, game->viewer));

	const struct game_state *next =
		is_last || phase.is_undone ? NULL : table_opening_state(table, phase.next_id);

	if (next)
		step->outcome = table->game->views->facts(
			arena, table->game->rules->view(arena, next, game->viewer));

	struct phase_history_search search =
		search_for(table, member, step->number == 1 ? 0 : phase.id,
			   is_last ? INT64_MAX : phase.next_id - 1);

	search.most_news = INT64_MAX;
	/* Talk stays with those it was for, and so do notices to the masters, which hold addresses.
	 */
	if (step->is_revealed)
		search.news_hearing = audience_union(search.news_hearing, AUDIENCE_SEATS);

	struct phase_history_events events = find_events(table, report, search);

	FOR_EACH (event, events)
		if (step->is_revealed)
			add_revealed(arena, report, *event);
		else
			add_event(arena, report, event);
	return true;
}
