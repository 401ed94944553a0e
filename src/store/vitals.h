/* How the service as a whole is doing, for its operator. */
#ifndef TURNPOST_STORE_VITALS_H
#define TURNPOST_STORE_VITALS_H

#include "store/db.h"

/* Ages and lags are in seconds, and 0 while nothing waits. */
struct vitals {
	double inbox_waiting, inbox_age;
	double outbox_waiting, outbox_age, outbox_failing;
	double scheduler_lag, bots_lag, heartbeat_age;
	double outages;
	double games_in_lobby, games_running, games_over;
};

struct vitals vitals_load(struct db *db);

/* Whether any daemon's scheduler has been at work lately. */
bool vitals_heart_beats(struct db *db);

#endif
