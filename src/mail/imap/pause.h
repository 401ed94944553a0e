/* How long to leave an IMAP server alone after a failure. Times are the service's. */
#ifndef TURNPOST_MAIL_IMAP_PAUSE_H
#define TURNPOST_MAIL_IMAP_PAUSE_H

#include "i18n/time_text.h"
#include "mail/imap/wire.h"

/* Zero it after a success. */
struct imap_pause {
	double seconds;
	double seconds_for_login; /* after the latest refusal */
	double began;             /* by steady_seconds */
	instant_t began_at;
};

/* Begins a longer pause than the last. A refused login is logged, with the length. */
void imap_pause_begin(struct imap_pause *pause, const struct imap *imap, double longest,
		      instant_t now);

/* The seconds left, which are not above 0 once it is over. */
double imap_pause_left(const struct imap_pause *pause, instant_t now);

#endif
