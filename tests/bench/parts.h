/* The parts of the benchmark. Each prints its figures; see doc/developers/benchmark.md. */
#ifndef TURNPOST_TESTS_BENCH_PARTS_H
#define TURNPOST_TESTS_BENCH_PARTS_H

#include "rig.h"

/* As long as the peer's own driver takes by default. */
#define WARM_SECONDS 3
#define RUN_SECONDS 12

#define COUNT_ORDERS "SELECT count(*) FROM record WHERE entry::jsonb ->> 'kind' = 'orders'"

/* baselines.c */
void measure_floor(const struct rig *rig);
void measure_peer(const struct rig *rig);

/* orders.c */
void measure_api(const struct rig *rig);
void measure_soak(const struct rig *rig);

/* growth.c */
void measure_games(const struct rig *rig);
void measure_history(const struct rig *rig);

/* scripts.c */
void measure_diplomacy(const struct rig *rig);
void measure_scripts(const struct rig *rig);

/* engine.c */
void measure_engine(const struct rig *rig);
void measure_engine_age(const struct rig *rig);

/* Each in the file of its name. */
void measure_turns(const struct rig *rig);
void measure_burst(const struct rig *rig);
void measure_neighbour(const struct rig *rig);
void measure_talk(const struct rig *rig);
void measure_posts(const struct rig *rig);
void measure_phases(const struct rig *rig);
void measure_moves(const struct rig *rig);

#endif
