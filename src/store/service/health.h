/* How the service as a whole is doing, for its operator. */
#ifndef TURNPOST_STORE_SERVICE_HEALTH_H
#define TURNPOST_STORE_SERVICE_HEALTH_H

#include "store/db/db.h"

/* Ages and lags are in seconds, and 0 while nothing waits. */
struct health {
	double inbox_waiting, inbox_age;
	double outbox_waiting, outbox_age, outbox_failing;
	double outbox_set_aside; /* in the last day */
	double scheduler_lag, bots_lag, heartbeat_age;
	double outages;
	double games_in_lobby, games_running, games_over;
};

struct health health_load(struct db *db);

enum mail_trouble {
	MAIL_NOT_SENT,
	MAIL_NOT_READ,
	MAIL_TURNS_STUCK,
	MAIL_PROVIDER_LIMIT,
	MAIL_QUOTA_SPENT,
	MAIL_QUOTA_SHORT,
	MAIL_TROUBLE_COUNT
};

struct mail_trouble_name {
	const char *label, *sentence;
};

extern const struct mail_trouble_name mail_trouble_names[MAIL_TROUBLE_COUNT];

/* `has` may be shown to anyone. The figures would show when secret mail is sent. */
struct mail_health {
	bool has[MAIL_TROUBLE_COUNT];
	int64_t quota, sent; /* both 0 if there is no quota */
};

struct mail_health health_of_mail(struct db *db);

/* Whether any daemon's scheduler has been at work lately. */
bool health_heart_beats(struct db *db);

#endif
