/* An SMTP server that keeps, for each seat of the first games, only what a reply needs. */
#ifndef TURNPOST_TESTS_BENCH_SINK_H
#define TURNPOST_TESTS_BENCH_SINK_H

#include "base/text.h"

struct sink;

struct sink *sink_start(int games);
/* Call it once the daemon has hung up. */
void sink_stop(struct sink *sink);
int sink_port(const struct sink *sink);

/* Waits until the game's two players have had this many mails between them. */
void sink_await(struct sink *sink, int game, int mails);
/* The Reply-To of the seat's latest mail. */
const char *sink_way_back(struct arena *arena, struct sink *sink, int game, int seat);
/* How many mails it has had, for anyone. */
int sink_mails(struct sink *sink);
/* How many of the players' mails have held a PNG. */
int sink_pictures(struct sink *sink);

#endif
