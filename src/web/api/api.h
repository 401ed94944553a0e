/* The routes that programs use. */
#ifndef TURNPOST_WEB_API_API_H
#define TURNPOST_WEB_API_API_H

#include "store/people/api_tokens.h"
#include "web/http/exchange.h"

/* Under this path a token says who is asking, a cookie never does, and every answer is JSON. */
#define API_PATH "/api/"

/* api.c; doc/developers/api.md is its manual. */
struct response api_list_games(struct exchange *exchange);
struct response api_show_game(struct exchange *exchange);
struct response api_join_game(struct exchange *exchange);
struct response api_revoke_token(struct exchange *exchange);

/* Sets the transaction's time and the exchange's person and, if a part is needed, its table and
 * member.
 */
MUST_CHECK bool api_admit(struct exchange *exchange, const struct api_caller *caller,
			  bool needs_part, struct response *refusal);

/* orders.c */
struct response api_take_orders(struct exchange *exchange);
struct response api_take_post(struct exchange *exchange);

/* conversations.c */
struct response api_list_conversations(struct exchange *exchange);
struct response api_list_posts(struct exchange *exchange);

/* document_edits.c */
struct response api_take_sheet(struct exchange *exchange);
struct response api_take_report(struct exchange *exchange);
struct response api_take_folder(struct exchange *exchange);

/* monitoring.c */
struct response show_health(struct exchange *exchange);
struct response show_metrics(struct exchange *exchange);

#endif
