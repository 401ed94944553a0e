/*
 * The other side of parser_client.h. The fork server starts up once, never sees a message, and
 * forks a worker for each. So a message finds nothing of an earlier one, and leaves nothing for a
 * later.
 */
#ifndef TURNPOST_MAIL_PARSE_PROCESS_FORK_SERVER_H
#define TURNPOST_MAIL_PARSE_PROCESS_FORK_SERVER_H

#include "base/text.h"

/*
 * Runs until the socket on standard input closes or a worker fails, and returns an exit status of
 * protocol.h. `order_words` are as for parse_mail.
 */
int fork_server_run(struct arena *arena, struct strings order_words);

#endif
