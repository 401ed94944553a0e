/* Every configuration key. doc/configuration.md leads to what explains each. */
#include "cli/config.h"

#include "base/clock.h"
#include "store/pruning.h"

#define MEGABYTE (1024 * 1024)

const struct config_key config_keys[] = {
	{"database url", CONFIG_TEXT, NULL,
	 "a PostgreSQL URL; without one, a private cluster in db/"},
	{"database programs", CONFIG_TEXT, NULL, "the folder of initdb and pg_ctl"},

	{"mail address", CONFIG_ADDRESS, "turnpost@localhost", "the service's mailbox"},
	{"mail plus_addresses", CONFIG_SWITCH, "on", "off if mail to NAME+TAG@ does not arrive"},
	{"mail trusted_host", CONFIG_TEXT, NULL, "whose Authentication-Results header counts"},
	{"mail keep", CONFIG_DURATION, "30d", "how long judged and sent mail is kept",
	 SHORTEST_KEEPING, 3650 * DAY},

	{"smtp url", CONFIG_TEXT, NULL, "where mail is sent; without one, to the Maildir mail/"},
	{"smtp user", CONFIG_TEXT, NULL, "the login, if it is not the service's address"},
	{"smtp password", CONFIG_TEXT, NULL, "the login's password"},
	{"smtp token_command", CONFIG_TEXT, NULL, "prints an OAuth token, in place of a password"},
	{"smtp starttls", CONFIG_TEXT, "auto",
	 "on, off, or auto: on unless on loopback with no login"},
	{"smtp ca_file", CONFIG_TEXT, NULL, "certificates to trust, in PEM form"},
	{"smtp connections", CONFIG_NUMBER, "2", "mails sent at one time", 1, 8},
	{"smtp paused", CONFIG_SWITCH, "off", "on keeps all mail in the queue"},
	{"smtp daily_quota", CONFIG_NUMBER, "0", "mails in any 24 hours; 0 for no limit", 0,
	 INT32_MAX},
	{"smtp give_up_after", CONFIG_DURATION, "4d", "how long a deferred mail is tried", 1,
	 365 * DAY},

	{"imap url", CONFIG_TEXT, NULL,
	 "the mailbox to poll; a path names a folder other than INBOX"},
	{"imap user", CONFIG_TEXT, NULL, "the login, if it is not the service's address"},
	{"imap password", CONFIG_TEXT, NULL, "the login's password"},
	{"imap token_command", CONFIG_TEXT, NULL, "prints an OAuth token, in place of a password"},
	{"imap starttls", CONFIG_TEXT, "auto", "off lets imap:// sign in without encryption"},
	{"imap ca_file", CONFIG_TEXT, NULL, "certificates to trust, in PEM form"},
	{"imap interval", CONFIG_DURATION, "10s", "between polls, unless a game falls due", 1, DAY},

	{"lmtp listen", CONFIG_TEXT, NULL,
	 "127.0.0.1:PORT or unix:PATH, for the mail server to deliver to"},
	{"lmtp connections", CONFIG_NUMBER, "32", "deliveries at one time", 1, 500},
	{"lmtp timeout", CONFIG_DURATION, "5m", "for one command, or one whole message", 1, HOUR},

	{"web listen", CONFIG_TEXT, "127.0.0.1", "the address that the web server binds"},
	{"web port", CONFIG_NUMBER, "8080", "0 takes any free port", 0, 65535},
	{"web public_url", CONFIG_TEXT, NULL,
	 "how players reach the web; without one, mail has no links"},
	{"web connections", CONFIG_NUMBER, "256", "connections open at one time", 1, 10000},
	{"web timeout", CONFIG_DURATION, "20s", "how long a connection may stay silent", 1, HOUR},
	{"web stay_signed_in", CONFIG_DURATION, "30d", "how long a sign-in lasts", MINUTE,
	 365 * DAY},
	{"web metrics_token", CONFIG_TEXT, NULL, "opens /metrics; without one, nothing does"},

	{"games creators", CONFIG_TEXT, "masters",
	 "who may create a game by mail: masters, anyone, nobody, addresses, @domains"},

	{"templates folder", CONFIG_TEXT, NULL, "its files replace the built-in templates"},

	{"limits message_bytes", CONFIG_NUMBER, "10485760", "one incoming mail", 1024,
	 200 * MEGABYTE},
	{"limits body_bytes", CONFIG_NUMBER, "262144", "one form or API request", 1024,
	 200 * MEGABYTE},
	{"limits typed_lines", CONFIG_NUMBER, "500", "lines and orders in one message", 1, 100000},
	{"limits talk_bytes", CONFIG_NUMBER, "20480", "one message between players", 1, MEGABYTE},
	{"limits answers_per_hour", CONFIG_NUMBER, "60", "answers to one seat", 1, INT32_MAX},
	{"limits unverified_per_day", CONFIG_NUMBER, "5", "mails to one unverified address", 0,
	 INT32_MAX},
	{"limits all_unverified_per_day", CONFIG_NUMBER, "100", "mails to all unverified addresses",
	 0, INT32_MAX},
	{0},
};
