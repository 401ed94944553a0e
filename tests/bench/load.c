#include "load.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LOOK_SECONDS 0.25

static struct wire connect_to_web(const struct subject *subject)
{
	return wire_connect(subject->web_port);
}

static void post_action(struct arena *arena, struct lane *lane)
{
	struct duel *duel = lane->duel;
	const struct action *action = &duel->actions.items[duel->played++];
	const char *body = text_format(
		arena, "{\"phase_id\": %" PRId64 ", \"orders\": \"%s\", \"request_id\": \"%zu\"}",
		action->phase_id, action->order, duel->played);
	const char *answer = http_call(arena, &lane->wire,
				       text_format(arena, "/api/games/g%d/orders", duel->number),
				       duel->tokens[action->seat], body);

	if (!strstr(answer, "[[receipt:"))
		rig_fail("an answer has no receipt: %s", answer);
}

const struct way by_api = {connect_to_web, post_action};

struct load *load_new(struct subject *subject, struct way way, int game_count, size_t actions)
{
	struct load *load = NEW(subject->arena, struct load);

	load->subject = subject;
	load->way = way;
	while (game_count--)
		PUSH(subject->arena, load->lanes,
		     (struct lane){load, duel_add(subject, way.terms ? way.terms : &usual_duel,
						  actions)});
	return load;
}

static void *drive(void *started)
{
	struct lane *lane = started;
	struct load *load = lane->load;
	const struct duel *duel = lane->duel;

	while (duel->played < load->through && duel->played < duel->actions.count) {
		struct arena *arena = arena_new();
		double sent_at = seconds_now();

		load->way.step(arena, lane);
		lane->answered_at = seconds_now();
		PUSH(lane->arena, lane->waits, lane->answered_at - sent_at);
		arena_free(arena);
		if (load->stops)
			break;
		sleep_seconds(load->pause);
	}
	load->running--;
	return NULL;
}

void load_start(struct load *load, size_t through)
{
	FOR_EACH (lane, load->lanes)
		*lane = (struct lane){load, lane->duel, load->way.connect(load->subject),
				      .arena = arena_new()};
	load->through = through == NO_LIMIT ? SIZE_MAX : through;
	load->stops = false;
	load->running = (int)load->lanes.count;
	load->before = subject_usage(load->subject);
	load->began_at = seconds_now();
	FOR_EACH (lane, load->lanes)
		if (pthread_create(&lane->thread, NULL, drive, lane) != 0)
			rig_fail("cannot start a thread");
}

struct result load_stop(struct load *load)
{
	struct arena *arena = load->subject->arena;
	struct samples waits = {0};
	double ended_at = load->began_at;

	load->stops = true;
	FOR_EACH (lane, load->lanes) {
		pthread_join(lane->thread, NULL);
		ended_at = fmax(ended_at, lane->answered_at);
		FOR_EACH (wait, lane->waits)
			PUSH(arena, waits, *wait);
		arena_free(lane->arena);
	}

	struct usage before = load->before, after = subject_usage(load->subject);
	double steps = (double)waits.count;

	FOR_EACH (lane, load->lanes)
		wire_close(&lane->wire);
	return (struct result){
		.per_second = steps / (ended_at - load->began_at),
		.p50_ms = 1000 * samples_percentile(waits, 0.5),
		.p99_ms = 1000 * samples_percentile(waits, 0.99),
		.each = {(after.daemon_seconds - before.daemon_seconds) / steps,
			 (after.database_seconds - before.database_seconds) / steps,
			 (after.round_trips - before.round_trips) / steps},
	};
}

struct result load_run(struct load *load, size_t through, double seconds)
{
	struct samples megabytes = {0};
	bool goes_on;

	load_start(load, through);
	do {
		sleep_seconds(LOOK_SECONDS);
		PUSH(load->subject->arena, megabytes, family_pss_megabytes(load->subject->daemon));
		goes_on = seconds == NO_LIMIT ? load->running > 0
					      : load->running == (int)load->lanes.count &&
							seconds_now() < load->began_at + seconds;
	} while (goes_on);

	struct result result = load_stop(load);

	result.megabytes = megabytes;
	return result;
}

int64_t load_played(const struct load *load)
{
	size_t played = 0;

	FOR_EACH (lane, load->lanes)
		played += lane->duel->played;
	return (int64_t)played;
}
