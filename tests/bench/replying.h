/* Playing by mail, over LMTP. */
#ifndef TURNPOST_TESTS_BENCH_REPLYING_H
#define TURNPOST_TESTS_BENCH_REPLYING_H

#include "duel.h"
#include "sink.h"
#include "wire.h"

struct wire lmtp_greet(const struct subject *subject);
/* Sends a reply that quotes a turn mail. Returns false if it is told to try again later. */
MUST_CHECK bool lmtp_reply(struct arena *arena, struct wire *wire, const char *from, const char *to,
			   const char *typed);

/* Mails the duel's next turn, and waits for the receipt and the opponent's mail. */
void duel_mail_turn(struct arena *arena, struct wire *wire, struct sink *sink, struct duel *duel);

#endif
