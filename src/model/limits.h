/* The operator's limits on what people send and are sent. */
#ifndef TURNPOST_MODEL_LIMITS_H
#define TURNPOST_MODEL_LIMITS_H

#include <stdint.h>

struct limits {
	int64_t message_bytes, body_bytes;
	int64_t typed_lines, talk_bytes;
	int64_t file_bytes, player_file_bytes, game_file_bytes, mailed_file_bytes;
	int64_t answers_per_hour;
	/*
	 * Mails a day to one unverified address, and to all of them together. Each inviter's
	 * invitations are counted apart.
	 */
	int64_t unverified_per_day, all_unverified_per_day;
};

#endif
