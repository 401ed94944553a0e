/* What Turnpost is compared with, on the same PostgreSQL. */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "load.h"
#include "parts.h"

static const char *postgres_program(struct arena *arena, const char *name)
{
	const char *path = text_format(arena, PG_BINDIR "/%s", name);

	return access(path, X_OK) == 0 ? path : name;
}

void measure_floor(const struct rig *rig)
{
	struct arena *arena = rig->arena;
	const char *url = rig_add_database(rig, "floor");
	const char *schema = text_format(arena, "%s/floor-schema.sql", rig->baselines);
	const char *move = text_format(arena, "%s/floor-move.sql", rig->baselines);
	const char *const set_up[] = {postgres_program(arena, "psql"),
				      "-Xq",
				      "-vON_ERROR_STOP=1",
				      "-cSET client_min_messages = warning",
				      "-f",
				      schema,
				      url,
				      NULL};
	const char *const run[] = {postgres_program(arena, "pgbench"),
				   "-n",
				   "-Mprepared",
				   "-j2",
				   text_format(arena, "-c%d", GAMES_AT_ONCE),
				   text_format(arena, "-T%d", rig_scaled(rig, RUN_SECONDS)),
				   "-f",
				   move,
				   url,
				   NULL};

	child_run(arena, set_up, (struct facts){0});

	const char *rate = strstr(child_run(arena, run, (struct facts){0}), "\ntps = ");

	if (!rate)
		rig_fail("pgbench gave no rate");
	figure("floor_per_second", g_ascii_strtod(rate + strlen("\ntps = "), NULL));
	rig_drop_database(rig, "floor");
}

static void install_peer(const struct rig *rig)
{
	const char *const install[] = {"npm",
				       "install",
				       "--prefix",
				       rig->modules,
				       "--ignore-scripts",
				       "--no-audit",
				       "--no-fund",
				       "--loglevel=error",
				       "--save-exact",
				       "boardgame.io@0.50.2",
				       "bgio-postgres@1.0.16",
				       NULL};

	/* npm writes this once all is in place. */
	if (access(text_format(rig->arena, "%s/package-lock.json", rig->modules), F_OK) != 0)
		child_run(rig->arena, install, (struct facts){0});
}

static double number_at(const json_t *object, const char *key)
{
	return json_number_value(json_object_get(object, key));
}

void measure_peer(const struct rig *rig)
{
	struct arena *arena = rig->arena;
	struct fact path = {"NODE_PATH", text_format(arena, "%s/node_modules", rig->modules)};

	install_peer(rig);

	const char *const run[] = {"node",
				   text_format(arena, "%s/boardgameio.js", rig->baselines),
				   text_format(arena, "pg=%s", rig_add_database(rig, "peer")),
				   text_format(arena, "port=%d", reserve_port()),
				   text_format(arena, "matches=%d", GAMES_AT_ONCE),
				   text_format(arena, "warm=%g", WARM_SECONDS * rig->scale),
				   text_format(arena, "secs=%d", rig_scaled(rig, RUN_SECONDS)),
				   NULL};
	const char *output = child_run(arena, run, (struct facts){&path, 1});
	const json_t *report = json_read(arena, strrchr(output, '{'));

	if (!number_at(report, "movesPerSec") ||
	    number_at(report, "acked") != number_at(report, "stored"))
		rig_fail("boardgame.io did not store its moves: %s", output);
	figure("peer_per_second", number_at(report, "movesPerSec"));
	figure("peer_p99_ms", number_at(report, "p99ms"));
	figure("peer_memory_mb", number_at(report, "rssMB"));
	rig_drop_database(rig, "peer");
}
