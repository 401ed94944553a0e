/* A quiet game by mail, alone and beside a seat and a stranger who send all that they can. */
#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>

#include "figures.h"
#include "parts.h"
#include "replying.h"
#include "table/core/transaction.h"

enum {
	QUIET_GAME,
	NOISY_GAME,
	GAMES
};

#define ROUNDS 5
#define TURNS_A_ROUND 30
#define MOST_ACTIONS_A_TURN 4
#define PAUSE_SECONDS 0.05
#define FLOOD_WARM_SECONDS 1.0
#define CONNECTIONS_EACH 4

#define QUOTA 450
#define QUOTA_FLOOD_SECONDS 20
#define QUOTA_TURNS 20
#define LATE_SECONDS 5

struct scene {
	struct subject *subject;
	struct sink *sink;
	struct duel *duel;
	struct wire wire;
	atomic_bool floods;
	atomic_int flood_taken;
	struct flooder {
		struct scene *scene;
		bool has_seat;
		pthread_t thread;
	} flooders[2 * CONNECTIONS_EACH];
};

static void *flood(void *started)
{
	/* Each has an answer that no limit holds back, or mails the rest of the table. */
	static const char *const commands[] = {"away 1\r\nback", "pass", "go war", "status",
					       "say Hi"};
	const struct flooder *flooder = started;
	struct scene *scene = flooder->scene;
	struct wire wire = lmtp_greet(scene->subject);

	for (size_t count = 0; scene->floods; count++) {
		struct arena *arena = arena_new();

		scene->flood_taken +=
			flooder->has_seat
				? lmtp_reply(arena, &wire, "s1.g1@" BENCH_DOMAIN,
					     sink_way_back(arena, scene->sink, NOISY_GAME, 1),
					     commands[count % COUNT_OF(commands)])
				: lmtp_reply(arena, &wire,
					     text_format(arena, "nobody%d@elsewhere.test",
							 (int)scene->flood_taken),
					     BENCH_MAILBOX, "help");
		arena_free(arena);
	}
	wire_close(&wire);
	return NULL;
}

static void start_flood(struct scene *scene, double warm_seconds)
{
	scene->floods = true;
	for (size_t i = 0; i < COUNT_OF(scene->flooders); i++) {
		struct flooder *flooder = &scene->flooders[i];

		*flooder = (struct flooder){scene, i % 2};
		if (pthread_create(&flooder->thread, NULL, flood, flooder) != 0)
			rig_fail("cannot start a thread");
	}
	sleep_seconds(warm_seconds);
}

static void stop_flood(struct scene *scene)
{
	scene->floods = false;
	for (size_t i = 0; i < COUNT_OF(scene->flooders); i++)
		pthread_join(scene->flooders[i].thread, NULL);
	while (subject_count(scene->subject, "SELECT count(*) FROM inbox WHERE outcome IS NULL"))
		sleep_seconds(PAUSE_SECONDS);
}

static void open_scene(struct scene *scene, const struct rig *rig, int quota, int turns)
{
	scene->subject = subject_open(rig, quota ? "neighbour_quota" : "neighbour");
	scene->subject->daily_quota = quota;
	scene->subject->has_usual_limits = true;
	scene->sink = sink_start(GAMES);
	scene->duel = duel_add(scene->subject, &usual_duel, (size_t)turns * MOST_ACTIONS_A_TURN);

	struct transaction *transaction = transaction_begin(&scene->subject->service);

	subject_add_game(scene->subject, transaction, "lastjump", 9, "absence=pause away=365");
	subject_commit(transaction);
	subject_serve(scene->subject, sink_port(scene->sink));
	for (int game = 0; game < GAMES; game++)
		sink_await(scene->sink, game, 2);
	scene->wire = lmtp_greet(scene->subject);
}

static void close_scene(struct scene *scene)
{
	wire_close(&scene->wire);
	subject_close(scene->subject);
	sink_stop(scene->sink);
}

static void play(struct scene *scene, int turns, struct samples *waits)
{
	struct arena *arena = scene->subject->arena;

	for (int turn = 0; turn < turns; turn++) {
		sleep_seconds(PAUSE_SECONDS);

		double began_at = seconds_now();

		duel_mail_turn(arena, &scene->wire, scene->sink, scene->duel);
		PUSH(arena, *waits, seconds_now() - began_at);
	}
}

/* The two cases take turns, so that a slow spell of the machine falls on both. */
static void measure_waits(const struct rig *rig)
{
	struct scene scene = {0};
	struct samples alone = {0}, beside = {0};
	int turns = rig_scaled(rig, TURNS_A_ROUND), rounds = MIN(rig_scaled(rig, ROUNDS), ROUNDS);

	open_scene(&scene, rig, 0, 2 * rounds * turns);
	for (int round = 0; round < rounds; round++) {
		play(&scene, turns, &alone);
		start_flood(&scene, FLOOD_WARM_SECONDS * rig->scale);
		play(&scene, turns, &beside);
		stop_flood(&scene);
	}
	figure("neighbour_alone_ms", 1000 * samples_percentile(alone, 0.5));
	figure("neighbour_flooded_ms", 1000 * samples_percentile(beside, 0.5));
	figure("neighbour_alone_p95_ms", 1000 * samples_percentile(alone, 0.95));
	figure("neighbour_flooded_p95_ms", 1000 * samples_percentile(beside, 0.95));
	figure("neighbour_flood_mails", scene.flood_taken);
	close_scene(&scene);
}

static void measure_quota(const struct rig *rig)
{
	struct scene scene = {0};
	struct samples waits = {0};
	int turns = rig_scaled(rig, QUOTA_TURNS);

	open_scene(&scene, rig, QUOTA, turns);
	start_flood(&scene, QUOTA_FLOOD_SECONDS * rig->scale);
	play(&scene, turns, &waits);
	stop_flood(&scene);
	if (samples_percentile(waits, 1) > LATE_SECONDS)
		rig_fail("the quiet game's mail was late");
	subject_check(scene.subject, "SELECT count(*) FROM outage WHERE cause = 'sending'", 0);
	figure("neighbour_quota_turns", (double)waits.count);
	figure("neighbour_quota_longest_ms", 1000 * samples_percentile(waits, 1));
	figure("neighbour_quota_flood_mails", scene.flood_taken);
	figure("neighbour_quota_used",
	       (double)subject_count(scene.subject,
				     "SELECT count(*) FROM outbox WHERE outcome = 'sent'"));
	close_scene(&scene);
}

void measure_neighbour(const struct rig *rig)
{
	measure_waits(rig);
	measure_quota(rig);
}
