#include "mail/imap/pause.h"

#include <glib.h>

#include "base/log.h"
#include "mail/net/stop.h"

/* Providers lock an account whose login keeps failing. */
#define FIRST_LOGIN_PAUSE ((double)MINUTE)
#define LONGEST_LOGIN_PAUSE (30.0 * MINUTE)

void imap_pause_begin(struct imap_pause *pause, const struct imap *imap, double longest,
		      instant_t now)
{
	pause->began = steady_seconds();
	pause->began_at = now;
	pause->seconds = CLAMP(pause->seconds * 2, 1, longest);
	if (!imap_login_was_refused(imap))
		return;
	pause->seconds_for_login =
		CLAMP(pause->seconds_for_login * 2, FIRST_LOGIN_PAUSE, LONGEST_LOGIN_PAUSE);
	pause->seconds = pause->seconds_for_login;
	log_error("the IMAP login was refused; the next try is in %.0f min, or at a restart",
		  pause->seconds / MINUTE);
}

double imap_pause_left(const struct imap_pause *pause, instant_t now)
{
	/* The steady clock stands while the machine sleeps, and the other can be put back. */
	double steadily = steady_seconds() - pause->began;

	return pause->seconds - MAX(steadily, pause->began_at ? now - pause->began_at : 0);
}
